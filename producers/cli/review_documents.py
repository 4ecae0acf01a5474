"""A review under `--json`."""

from decimal import Decimal

from shared.messages.review.text import question
from shared.messages.voice import Voice
from shared.thesis.review.episode import Review, Trade
from shared.thesis.review.returns import Performance


def _rounded(value: Decimal | None, places: int = 2) -> Decimal | None:
    return None if value is None else Decimal(f"{value:z.{places}f}")


def _trade(trade: Trade) -> dict[str, object]:
    move = trade.move
    return {
        "at": move.at,
        "quantity": round(move.quantity / move.split_since, 8).normalize(),
        "fill_price": move.fill_price and round(move.fill_price, 6).normalize(),
        "split_since": round(move.split_since, 8).normalize(),
        "position_change_pct": _rounded(trade.change_pct),
    }


def _returns(result: Performance) -> dict[str, object]:
    return {
        "basis": result.basis,
        "since": result.since,
        "until": result.until,
        "invested": _rounded(result.invested),
        "gain": _rounded(result.gain),
        "return_pct": _rounded(result.return_pct),
        "benchmark_return_pct": _rounded(result.benchmark_return_pct),
        "with_dividends": result.with_dividends,
        "estimated": result.estimated,
    }


def review_document(review: Review, voice: Voice) -> dict[str, object]:
    episode, after = review.episode, review.afterwards
    return {
        "symbol": episode.symbol,
        "status": episode.status,
        "outcome": episode.verdict and episode.verdict.outcome,
        "entries": [
            {"at": entry.at, "kind": entry.kind, "text": entry.text, "after_the_fact": entry.after_the_fact}
            for entry in episode.standing
        ],
        "conditions": [
            {"text": one.text, "state": one.state, "level": _rounded(one.level, 4), "trips": one.trips}
            for one in episode.conditions
        ],
        "horizon": episode.horizon,
        "horizon_used_pct": _rounded(review.horizon_used_pct),
        "trades": [_trade(trade) for trade in review.trades],
        "price": review.price,
        "benchmark": review.benchmark_symbol,
        "returns": review.performance and _returns(review.performance),
        "on_cost_pct": _rounded(review.on_cost_pct),
        "since_closing_pct": _rounded(after.change_pct if after else None),
        "benchmark_since_closing_pct": _rounded(after.benchmark_change_pct if after else None),
        "missing": review.gaps,
        "question": question(review, voice),
    }
