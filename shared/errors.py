"""Every error the product raises on purpose. The text names the cause and the next step."""


class PmError(Exception):
    exit_code = 1


class BadInput(PmError):
    exit_code = 2


class UnknownSymbol(BadInput):
    pass


class WorkersUnavailable(PmError):
    pass


class NewerDatabase(PmError):
    pass


class LeaseLost(PmError):
    """The sweep gave this work to someone else, so our result must not be committed."""


class DeadlineExceeded(PmError):
    pass


class MarketUnavailable(PmError):
    pass


class SchwabError(PmError):
    pass


class SchwabNotLinked(SchwabError):
    pass


class SchwabLoginExpired(SchwabError):
    pass


class SchwabUnavailable(SchwabError):
    """An outage or an unreadable reply. The login may be perfectly good."""


class RequestRefused(SchwabError):
    """The read-only transport stopped a request before it left."""


class NoCommentary(PmError):
    """The model's words cannot be used. `reason` is the short name that is logged and counted."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason = reason
        self.detail = detail


class JudgmentValidationError(NoCommentary):
    pass


class ModelUnavailable(NoCommentary):
    pass
