"""Runs every check at once, each under a deadline, and skips those whose foundations are broken."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from shared.deadline import within
from shared.errors import DeadlineExceeded, PmError
from shared.flows.doctor import installation, outside, work
from shared.flows.doctor.finding import Finding, Status

CHECK_SECONDS = 20  # the openclaw command alone can take ten to start

# A name, its check, and the earlier check that it depends on.
_CHECKS: tuple[tuple[str, Callable[[], Finding], str | None], ...] = (
    ("settings", installation.check_settings, None),
    ("file modes", installation.check_file_modes, None),
    ("disk", installation.check_disk, None),
    ("database", installation.check_database, "settings"),
    ("redis", work.check_redis, "settings"),
    ("workers", work.check_workers, "redis"),
    ("last sync", work.check_last_sync, "database"),
    ("schwab token", outside.check_login, "settings"),
    ("model", outside.check_model, "settings"),
    ("yahoo", outside.check_yahoo, "database"),
    ("gateway", outside.check_gateway, "settings"),
    ("outbox", work.check_outbox, "database"),
    ("parked", work.check_parked, "database"),
    ("last backup", installation.check_backup, "database"),
)


def _run(check: Callable[[], Finding]) -> Finding:
    try:
        return within(CHECK_SECONDS, check)
    except DeadlineExceeded:
        return Finding(
            Status.PROBLEM, f"No answer within {CHECK_SECONDS} s.", "Check that it is running and reachable."
        )
    except PmError as error:
        cause, _, next_step = str(error).rpartition(". ")
        return Finding(Status.PROBLEM, f"{cause}." if cause else next_step, next_step)
    except OSError as error:
        return Finding(Status.PROBLEM, f"{error}.", "Check PM_HOME, its permissions and the free disk space.")
    except Exception as error:
        # Its text may quote a setting, and so a password.
        return Finding(Status.PROBLEM, f"The check failed ({type(error).__name__}).", "Check this part's settings.")


def examine() -> dict[str, Finding]:
    running: dict[str, Future[Finding]] = {}

    def run_after(foundation: str | None, check: Callable[[], Finding]) -> Finding:
        if foundation and running[foundation].result().status in (Status.PROBLEM, Status.SKIPPED):
            return Finding(Status.SKIPPED, f"Depends on: {foundation}.")
        return _run(check)

    with ThreadPoolExecutor(len(_CHECKS)) as pool:
        for name, check, foundation in _CHECKS:
            running[name] = pool.submit(run_after, foundation, check)
    return {name: finding.result() for name, finding in running.items()}
