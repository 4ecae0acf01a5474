"""Tells the owner once when the watcher stops seeing the account, and once when it sees again."""

import logging
from datetime import timedelta

from sqlalchemy import Connection

from shared import clock
from shared.deadline import within
from shared.errors import SchwabError, SchwabLoginExpired, SchwabNotLinked
from shared.flows.audience import owner_chat, voice_for
from shared.logs import new_trace
from shared.messages import health
from shared.messages.message import Message
from shared.services.schwab.token import LOGIN_LIFE, login_status
from shared.settings import settings
from shared.store import markers, outbox
from shared.store.database import reading, writing

FAILURES_BEFORE_NOTICE = 3  # Schwab's short outages are routine
LONGEST_GAP = timedelta(hours=3)  # between hourly syncs
LOGIN_WARNING = timedelta(hours=36)  # always includes a whole waking day
HEARTBEAT_SECONDS = 5

LAST_GOOD, LAST_TRY, LAST_ERROR = "sync.last_good", "sync.last_try", "sync.last_error"
_FAILURES, _ALARM = "sync.failures", "sync.alarm"

log = logging.getLogger(__name__)


def _tell_owner(db: Connection, message: Message, trace: str, key: str | None = None) -> None:
    outbox.post(db, message, chat=owner_chat(), trace=trace, key=key)


def _raise_alarm(db: Connection, name: str, message: Message, trace: str) -> None:
    if markers.get(db, _ALARM) != name:
        markers.put(db, _ALARM, name)
        _tell_owner(db, message, trace)


def _warn_before_login_ends(db: Connection, trace: str) -> None:
    login = login_status()
    if login.expires_at and not login.expired and login.expires_at - clock.now() <= LOGIN_WARNING:
        warning = health.login_expiring(login.expires_at, voice_for(db, owner_chat()))
        _tell_owner(db, warning, trace, key=f"login-ends:{login.expires_at:%Y%m%dT%H%M}")


def note_good_sync(db: Connection, trace: str, *, through_api: bool) -> None:
    markers.put(db, LAST_GOOD, clock.now())
    if not through_api:
        return
    markers.put(db, LAST_TRY, clock.now())
    if markers.get(db, _ALARM):
        _tell_owner(db, health.syncs_recovered(voice_for(db, owner_chat())), trace)
    for key in (_ALARM, _FAILURES, LAST_ERROR):
        markers.clear(db, key)
    _warn_before_login_ends(db, trace)


def note_failed_sync(db: Connection, trace: str, error: SchwabError) -> None:
    log.warning("The sync failed: %s", error)
    if isinstance(error, SchwabNotLinked) and markers.get(db, LAST_TRY) is None:
        return  # never linked, so nobody is counting on us
    failures = (markers.get(db, _FAILURES) or 0) + 1
    for key, value in ((_FAILURES, failures), (LAST_TRY, clock.now()), (LAST_ERROR, str(error))):
        markers.put(db, key, value)
    voice = voice_for(db, owner_chat())
    if isinstance(error, SchwabLoginExpired):
        _raise_alarm(db, "expired", health.login_expired(voice), trace)
    elif failures >= FAILURES_BEFORE_NOTICE and markers.get(db, _ALARM) != "expired":
        _raise_alarm(db, "failing", health.syncs_failing(markers.get_time(db, LAST_GOOD), voice), trace)
    _warn_before_login_ends(db, trace)


def _syncs_have_stopped(db: Connection) -> Message | None:
    if markers.get(db, _ALARM) or (login_ends := login_status().expires_at) is None:
        return None
    last_try = markers.get_time(db, LAST_TRY) or login_ends - LOGIN_LIFE
    if clock.now() - last_try < LONGEST_GAP:
        return None
    return health.syncs_missing(last_try, voice_for(db, owner_chat()))


def notice_missing_syncs() -> None:
    """Only a running worker can notice that cron has gone quiet."""
    with reading() as db:
        notice = _syncs_have_stopped(db)
    if notice:
        with writing() as db:
            _raise_alarm(db, "missing", notice, new_trace())


def call_heartbeat() -> None:
    if (url := settings().heartbeat_url) is None:
        return
    import httpx2

    try:
        within(HEARTBEAT_SECONDS, lambda: httpx2.get(url, timeout=HEARTBEAT_SECONDS).raise_for_status())
    except Exception as error:
        log.warning("The heartbeat URL failed: %s", type(error).__name__)  # the URL itself is a secret
