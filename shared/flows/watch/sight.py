"""What a round knows: the stored state, and as little market data as its conditions need."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from sqlalchemy import Connection

from shared import clock
from shared.flows import market
from shared.flows.audience import main_chat, voice_for
from shared.flows.ledger.following import LAST_DIGEST, LAST_QUESTION
from shared.market.history import YEAR
from shared.market.hours import is_stale, market_day
from shared.messages.voice import Voice
from shared.portfolio.positions import AssetClass
from shared.store import ledger, markers, portfolio, prefs
from shared.thesis import schedule, watching
from shared.thesis.checks import watched_forms
from shared.thesis.conditions import PRICED_FORMS, Form
from shared.thesis.episodes import Episode, Status
from shared.thesis.holdings import Holding, holdings_of
from shared.thesis.watching import Sight

_EARNINGS_FOR_THE_LARGEST = 40  # each is a request to Yahoo


@dataclass(frozen=True)
class Survey:
    voice: Voice
    benchmark: str
    holdings: dict[str, Holding]
    episodes: list[Episode]
    last_written_at: datetime | None
    last_question_at: datetime | None
    last_digest_at: datetime | None

    @property
    def digest_is_due(self) -> bool:
        return self.last_digest_at is None or self.voice.now - self.last_digest_at >= schedule.WEEK


def survey(db: Connection) -> Survey:
    return Survey(
        voice_for(db, main_chat()),
        prefs.load(db).benchmark,
        holdings_of(portfolio.load(db)),
        ledger.current(db),
        ledger.last_written_at(db),
        markers.get_time(db, LAST_QUESTION),
        markers.get_time(db, LAST_DIGEST),
    )


def _unpriced(episodes: Sequence[Episode], holdings: Mapping[str, Holding], now: datetime) -> list[str]:
    return [
        episode.symbol
        for episode in episodes
        if watched_forms(episode) & PRICED_FORMS and watching.brokers_price(holdings.get(episode.symbol), now) is None
    ]


def _benchmarks_since(episodes: Sequence[Episode], now: datetime) -> dict[str, date]:
    since: dict[str, date] = {}
    for condition in (condition for episode in episodes for condition in episode.conditions):
        if (rule := condition.watched_rule) and rule.benchmark:
            day = market_day(condition.reference_at or now)
            since[rule.benchmark] = min(day, since.get(rule.benchmark, day))
    return since


def look(seen: Survey) -> Sight:
    """Never inside a transaction. With no conditions and no digest due, it asks Yahoo for nothing."""
    now = seen.voice.now
    watched = [episode for episode in seen.episodes if episode.status is Status.OPEN and episode.conditions]
    wanted = [episode.symbol for episode in watched if Form.PE in watched_forms(episode)]
    if seen.digest_is_due:
        stocks = [symbol for symbol, held in seen.holdings.items() if held.instrument.asset_class is AssetClass.STOCK]
        wanted += stocks[:_EARNINGS_FOR_THE_LARGEST]
    unpriced, benchmarks = _unpriced(watched, seen.holdings, now), _benchmarks_since(watched, now)
    sight = Sight(
        quotes=market.quotes(unpriced) if unpriced else {},
        fundamentals=market.fundamentals(wanted) if wanted else {},
        histories=market.histories(benchmarks) if benchmarks else {},
    )
    # Before anyone is told, rule out a split, and see what the whole market did.
    alarming = [
        e.symbol for e in watched if watching.is_alarming(e, seen.holdings.get(e.symbol), sight, seen.voice.now)
    ]
    if not alarming:
        return sight
    return replace(
        sight,
        quotes=sight.quotes | market.quotes([seen.benchmark, *benchmarks], fresh_price=True),
        histories=market.histories(dict.fromkeys(alarming, now.date() - YEAR)) | sight.histories,
    )


def fetch_for_receipt(episodes: Sequence[Episode]) -> bool:
    """Caches what the last entry's conditions need and the broker did not give. False if they need nothing."""
    now, unpriced, unrated, lagging = clock.now(), [], [], []
    for episode in episodes:
        entry = episode.entries[-1]
        forms = {c.rule.form for c in episode.conditions if c.rule and c.entry_id == entry.id}
        if forms & PRICED_FORMS and (entry.facts.price_at is None or is_stale(entry.facts.price_at, now)):
            unpriced.append(episode.symbol)
        if Form.PE in forms:
            unrated.append(episode.symbol)
        if Form.LAG in forms and episode.held:
            lagging.append(episode)
    return any(
        [
            unpriced and market.quotes(unpriced),
            unrated and market.fundamentals(unrated),
            lagging and market.histories(_benchmarks_since(lagging, now)),
        ]
    )
