"""`pm-cli judgment`. A question for the workers must leave fast, so the database is imported only where used."""

from typing import Annotated

import typer

from producers.cli import output
from producers.cli.options import Deliver, Json, Symbol, Wait, delivery_chat, typed_text
from shared import broker, codec
from shared.errors import BadInput
from shared.judgment.request import Request
from shared.logs import new_trace
from shared.portfolio.size import Side, parse_size
from shared.portfolio.symbols import parse_symbol
from shared.settings import settings
from shared.steps import Step

app = typer.Typer()

_SIZE_HELP = "Shares (10), dollars ('1500 usd'), a percentage (25%) or all."


def _ask(request: Request, *, wait: bool, as_json: bool, deliver: bool) -> None:
    trace = new_trace()
    if settings().redis_url is None or wait:
        from producers.cli.opinion_log import wait_for_opinion

        wait_for_opinion(request, trace, as_json=as_json, deliver=deliver)
        return
    from shared.redis_broker import redis_broker

    redis_broker().require_workers()
    broker.send(Step.MARKET, {"trace": trace, "request": codec.dump(request)}, asked=True)
    if request.chat or as_json:
        output.acknowledge(as_json=as_json)
    else:
        output.show("Asked. Add --wait to see the answer here, or read it with `pm-cli judgment history`.")


def _chat(deliver: bool) -> str | None:
    return delivery_chat() if deliver else settings().whatsapp_target


@app.command()
def opine(symbol: Symbol, wait: Wait = False, as_json: Json = False, deliver: Deliver = False) -> None:
    """Ask for a second opinion on a symbol, held or not."""
    _ask(Request(parse_symbol(symbol), _chat(deliver)), wait=wait, as_json=as_json, deliver=deliver)


@app.command("what-if")
def what_if(
    symbol: Symbol,
    buy: Annotated[str | None, typer.Option(metavar="SIZE", help=_SIZE_HELP)] = None,
    sell: Annotated[str | None, typer.Option(metavar="SIZE", help=_SIZE_HELP)] = None,
    wait: Wait = False,
    as_json: Json = False,
    deliver: Deliver = False,
) -> None:
    """See what a trade would do to the portfolio. Nothing is traded."""
    if (buy is None) == (sell is None):
        raise BadInput(f"How much? Give either --buy SIZE or --sell SIZE. {_SIZE_HELP}")
    idea = parse_size(Side.SELL if buy is None else Side.BUY, typed_text(buy or sell or ""))
    request = Request(parse_symbol(symbol), _chat(deliver), idea, from_terminal=not deliver)
    _ask(request, wait=wait, as_json=as_json, deliver=deliver)


@app.command()
def history(
    symbol: Annotated[str | None, typer.Argument(metavar="[SYMBOL]")] = None,
    since: Annotated[str | None, typer.Option(metavar="WHEN", help="A date, 7d, 'last week'…")] = None,
    as_json: Json = False,
    deliver: Deliver = False,
) -> None:
    """Replay earlier opinions word for word, newest first."""
    from producers.cli.opinion_log import show_history

    show_history(symbol and parse_symbol(symbol), since and typed_text(since), as_json=as_json, deliver=deliver)


@app.command()
def explain(
    opinion_id: Annotated[int | None, typer.Argument(metavar="[ID]", help="By default, the latest.")] = None,
    as_json: Json = False,
    deliver: Deliver = False,
) -> None:
    """Show where each figure of an opinion came from. --json adds the prompt and the raw reply."""
    from producers.cli.opinion_log import show_explanation

    show_explanation(opinion_id, as_json=as_json, deliver=deliver)


@app.command()
def costs(as_json: Json = False, deliver: Deliver = False) -> None:
    """Show what the model has cost, and how often the fallback took over and why."""
    from producers.cli.costs import show_costs

    show_costs(as_json=as_json, deliver=deliver)
