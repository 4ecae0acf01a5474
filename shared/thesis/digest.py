"""What a week leaves to say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from shared.market.data import Fundamentals
from shared.market.hours import market_day
from shared.portfolio.changes import TRADES, Change
from shared.thesis.episodes import Episode
from shared.thesis.schedule import to_recheck

_AHEAD = timedelta(days=7)
_JUST_ASKED = timedelta(minutes=10)  # the comment that asks may still be on its way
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


def _uncommented(newest_first: Sequence[Change]) -> list[Change]:
    """A comment runs from the position last reported, so it has told of the small trades that led up to it."""
    quiet, commented = [], {}
    for change in newest_first:
        low, high = sorted((change.quantity_before, change.quantity_after))
        if change.flagged:
            commented[change.symbol] = (low, high)
        elif not (
            change.kind in TRADES and (span := commented.get(change.symbol)) and span[0] <= low <= high <= span[1]
        ):
            quiet.append(change)
    return quiet[::-1]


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
        _uncommented(newest_first),
        {symbol: fundamentals[symbol] for _, symbol in ahead},
        [episode for episode in owing if not (episode.asked_at and now - episode.asked_at < _JUST_ASKED)],
        to_recheck(current, now)[:_MOST_RECHECKS],
    )
