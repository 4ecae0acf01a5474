"""What a week leaves to say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from shared.market.data import Fundamentals
from shared.market.hours import market_day
from shared.portfolio.changes import Change
from shared.thesis.episodes import Episode
from shared.thesis.schedule import to_recheck

_AHEAD = timedelta(days=7)
_MOST_RECHECKS = 3  # the others come up in the following weeks


@dataclass(frozen=True)
class Week:
    quiet: Sequence[Change]  # oldest first
    earnings: dict[str, Fundamentals]  # soonest first
    owing: Sequence[Episode]
    rechecks: Sequence[Episode]

    @property
    def has_news(self) -> bool:
        """What is owed only rides along: on its own it would be one more reminder every week."""
        return bool(self.quiet or self.earnings or self.rechecks)


def week_in_brief(
    newest_first: Sequence[Change],
    owing: Sequence[Episode],
    current: Sequence[Episode],
    fundamentals: Mapping[str, Fundamentals],
    now: datetime,
) -> Week:
    today = market_day(now)
    ahead = sorted(
        (facts.next_earnings, symbol)
        for symbol, facts in fundamentals.items()
        if facts.next_earnings and today <= facts.next_earnings < today + _AHEAD
    )
    return Week(
        [change for change in reversed(newest_first) if not change.flagged],
        {symbol: fundamentals[symbol] for _, symbol in ahead},
        owing,
        to_recheck(current, now)[:_MOST_RECHECKS],
    )
