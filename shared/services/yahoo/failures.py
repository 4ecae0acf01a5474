from shared.errors import MarketUnavailable


class RateLimited(MarketUnavailable):
    pass


class Unresponsive(MarketUnavailable):
    """A failure that took seconds, which is not worth paying for again straight away."""


class NotFound(Exception):
    """Yahoo itself says that it has no such thing. Any other 404 is an outage."""
