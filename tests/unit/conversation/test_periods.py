from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from shared.conversation.periods import parse_period
from shared.errors import BadInput

ZONE = ZoneInfo("America/Argentina/Buenos_Aires")
THURSDAY_NIGHT = datetime(2026, 3, 13, 1, 30, tzinfo=UTC)  # still the 12th in Buenos Aires


def local(text):
    return text and datetime.fromisoformat(text).replace(tzinfo=ZONE)


@pytest.mark.parametrize(
    ("text", "since", "until"),
    [
        ("2026-01-05", "2026-01-05", None),
        ("2026-01-05T15:00:00Z", "2026-01-05 12:00", None),
        ("7d", "2026-03-05 22:30", None),
        ("24h", "2026-03-11 22:30", None),
        ("2 weeks", "2026-02-26 22:30", None),
        ("en los últimos tres días", "2026-03-09 22:30", None),
        ("la última semana", "2026-03-05 22:30", None),
        ("hace dos semanas", "2026-02-23 10:30", None),
        ("a week ago", "2026-03-02 10:30", None),
        ("La semana pasada", "2026-03-02", None),
        ("last week", "2026-03-02", None),
        ("el mes pasado", "2026-02-01", None),
        ("el año pasado", "2025-01-01", None),
        ("esta semana", "2026-03-09", None),
        ("this year", "2026-01-01", None),
        ("hoy", "2026-03-12", None),
        ("ayer", "2026-03-11", "2026-03-12"),
        ("since yesterday", "2026-03-11", None),
        ("el lunes", "2026-03-09", "2026-03-10"),
        ("last Thursday", "2026-03-05", "2026-03-06"),
        ("en diciembre", "2025-12-01", "2026-01-01"),
        ("in March", "2026-03-01", None),
    ],
)
def test_a_period_is_read_in_the_users_own_time_zone(text, since, until):
    assert parse_period(text, THURSDAY_NIGHT, ZONE) == (local(since), local(until))


@pytest.mark.parametrize("text", ["", "soon", "semana", "2026-13-01", "9999y", "many days", "-7d"])
def test_anything_else_is_refused_with_examples(text):
    with pytest.raises(BadInput, match="7d"):
        parse_period(text, THURSDAY_NIGHT, ZONE)
