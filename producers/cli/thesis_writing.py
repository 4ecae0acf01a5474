"""The verbs that add to the ledger."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

import typer

from producers.cli import output
from producers.cli.options import Deliver, Json, typed_text
from shared.errors import BadInput
from shared.flows.audience import TERMINAL, voice_for
from shared.portfolio.symbols import parse_symbol
from shared.store.database import writing
from shared.thesis.documents import in_full
from shared.thesis.entries import Outcome
from shared.thesis.writes import Verb, Write

Symbols = Annotated[list[str], typer.Argument(metavar="SYMBOL...", show_default=False)]
SomeSymbols = Annotated[list[str] | None, typer.Argument(metavar="[SYMBOL]...", show_default=False)]
Text = Annotated[str, typer.Option("--text", help="Your words, kept verbatim. `-` reads standard input.")]
BreaksIf = Annotated[
    list[str] | None,
    typer.Option("--breaks-if", help='What would change your mind, such as "price < 150". Repeatable.'),
]
Horizon = Annotated[str | None, typer.Option("--horizon", help='How long you give it, such as "2 years".')]


def _write(
    verb: Verb,
    symbols: list[str] | None,
    text: str = "",
    breaks_if: list[str] | None = None,
    horizon: str | None = None,
) -> Write:
    if [text, *(breaks_if or ()), horizon].count("-") > 1:
        raise BadInput("Only one option can read standard input. Give the others on the command line.")
    named = [parse_symbol(part) for typed in symbols or () for part in typed.strip(",").split(",")]
    conditions = tuple(map(typed_text, breaks_if or ()))
    write = Write(verb, tuple(named), typed_text(text), conditions, horizon and typed_text(horizon))
    write.require_valid()
    return write


def _carry_out(write: Write, *, as_json: bool, deliver: bool) -> None:
    if deliver:
        from producers.proposals import propose

        propose(replace(write, from_chat=True), as_json=as_json)
        return
    from shared.flows import ledger, watch

    with writing() as db:
        voice = voice_for(db, TERMINAL)
        receipt = ledger.apply(db, write, voice)
    with output.progress("Saved. Looking up what your conditions need"):
        fetched = watch.fetch_for_receipt(receipt.episodes)
    if fetched:
        with writing() as db:
            receipt = ledger.reword(db, write, receipt, voice)
    if as_json:
        output.show_json({"message": receipt.message.text, "episodes": [in_full(e) for e in receipt.episodes]})
    else:
        output.show(receipt.message.text)


def _stating(verb: Verb, summary: str) -> Callable[..., None]:
    def command(
        symbols: Symbols,
        text: Text = "",
        breaks_if: BreaksIf = None,
        horizon: Horizon = None,
        as_json: Json = False,
        deliver: Deliver = False,
    ) -> None:
        _carry_out(_write(verb, symbols, text, breaks_if, horizon), as_json=as_json, deliver=deliver)

    command.__name__, command.__doc__ = verb.value, summary
    return command


add = _stating(Verb.ADD, "Write why you hold something, or mean to buy it. Conditions join any it already has.")
revise = _stating(
    Verb.REVISE, "Change a thesis, keeping the old words. Conditions replace the earlier ones; `none` clears them."
)


def close(
    symbols: Symbols,
    outcome: Annotated[Outcome, typer.Option(case_sensitive=False, help="Apart from whether it made money.")],
    text: Text = "",
    as_json: Json = False,
    deliver: Deliver = False,
) -> None:
    """Say whether the thesis held, and what you learned."""
    _carry_out(replace(_write(Verb.CLOSE, symbols, text), outcome=outcome), as_json=as_json, deliver=deliver)


def skip(symbols: SomeSymbols = None, as_json: Json = False, deliver: Deliver = False) -> None:
    """Stop being asked about a holding. With no symbol, the one asked about last."""
    _carry_out(_write(Verb.SKIP, symbols), as_json=as_json, deliver=deliver)


def plan(symbols: Symbols, text: Text = "", as_json: Json = False, deliver: Deliver = False) -> None:
    """Mark a regular purchase. Its usual buys then go to the weekly digest."""
    _carry_out(_write(Verb.PLAN, symbols, text), as_json=as_json, deliver=deliver)


def undo(symbols: SomeSymbols = None, as_json: Json = False, deliver: Deliver = False) -> None:
    """Withdraw the last entry, or a holding's last. It stays on record as withdrawn."""
    _carry_out(_write(Verb.UNDO, symbols), as_json=as_json, deliver=deliver)
