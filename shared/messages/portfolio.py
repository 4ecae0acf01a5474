"""The portfolio in a few lines: on request, and once as the starting point."""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from shared.messages.names import display_name
from shared.messages.voice import Voice
from shared.portfolio.positions import Account, Portfolio, Position, account_label
from shared.portfolio.totals import known_sum

SHOWN_ON_REQUEST = 15
SHOWN_AT_BASELINE = 5
MAX_MATURITIES = 4
BEHIND = timedelta(hours=2)  # an account this much older than the rest shows its own date


def accounts_behind(portfolio: Portfolio) -> list[Account]:
    return [account for account in portfolio.accounts if portfolio.as_of - account.as_of > BEHIND]


def dated(portfolio: Portfolio | None, voice: Voice) -> str:
    if portfolio is None:
        return voice.say(
            "Todavía no leí tu cuenta. Empezá con «pm-cli portfolio sync».",
            "I have not read your account yet. Start with “pm-cli portfolio sync”.",
        )
    behind = [f"{account_label(account)} {voice.moment(account.as_of)}" for account in accounts_behind(portfolio)]
    return " · ".join([f"Schwab {voice.moment(portfolio.as_of)}", *behind])


def _line(name: str, value: Decimal | None, portfolio: Portfolio, voice: Voice) -> str:
    weight = portfolio.weight_pct(value)
    figures = [] if weight is None else [voice.percent(weight)]
    if voice.show_amounts and value is not None:
        figures.append(voice.money(value))
    return f"• {name}: {' · '.join(figures) or voice.say('sin dato', 'unknown')}"


def _value(positions: Sequence[Position]) -> Decimal | None:
    return known_sum(held.market_value for held in positions)


def _maturities(bills: Sequence[Position], voice: Voice) -> str:
    due = list(filter(None, dict.fromkeys(bill.instrument.maturity for bill in bills)))
    days = [voice.day(day, with_year=day.year != due[0].year) for day in due]
    if len(days) > MAX_MATURITIES:
        return voice.say(f" (vencen del {days[0]} al {days[-1]})", f" (due {days[0]} to {days[-1]})")
    return f" ({voice.say('vencen:', 'due')} {voice.listing(days)})" if days else ""


def _allocation(portfolio: Portfolio, shown: int, voice: Voice) -> list[str]:
    holdings = portfolio.holdings
    named, rest = (holdings, []) if len(holdings) <= shown + 1 else (holdings[:shown], holdings[shown:])
    lines = [_line(display_name(held.instrument, voice), held.market_value, portfolio, voice) for held in named]
    if rest:
        lines.append(_line(voice.say(f"Otras {len(rest)}", f"{len(rest)} others"), _value(rest), portfolio, voice))
    in_debt = portfolio.cash is not None and portfolio.cash < 0
    cash = voice.say("Deuda de margen", "Margin debt") if in_debt else voice.say("Efectivo", "Cash")
    lines.append(_line(cash, portfolio.cash, portfolio, voice))
    if bills := portfolio.bills:
        reserve = _line(voice.say("Letras del Tesoro", "Treasury bills"), _value(bills), portfolio, voice)
        lines.append(reserve + _maturities(bills, voice))
    return lines


def _extent(portfolio: Portfolio, voice: Voice) -> str:
    count, accounts = len(portfolio.holdings), len(portfolio.accounts)
    text = f"{count} {voice.say('posición', 'position') if count == 1 else voice.say('posiciones', 'positions')}"
    if accounts > 1:
        text += voice.say(f" en {accounts} cuentas", f" in {accounts} accounts")
    if voice.show_amounts and portfolio.total_value is not None:
        text += f", {voice.money(portfolio.total_value)} {voice.say('en total', 'in all')}"
    return text


def portfolio_text(portfolio: Portfolio | None, voice: Voice) -> str:
    if portfolio is None:
        return dated(portfolio, voice)
    title = f"{voice.say('Tu cartera', 'Your portfolio')}: {_extent(portfolio, voice)}"
    return "\n".join([title, "", *_allocation(portfolio, SHOWN_ON_REQUEST, voice), "", dated(portfolio, voice)])


def baseline_summary(portfolio: Portfolio, voice: Voice) -> str:
    watching = voice.greeting(voice.say("Ya estoy mirando tu cartera", "I am now watching your portfolio"))
    title = f"{watching}: {_extent(portfolio, voice)}."
    promise = voice.say(
        "Este es el punto de partida. Te escribo cuando algo cambie.",
        "This is the starting point. I will write when something changes.",
    )
    return "\n".join(
        [title, "", *_allocation(portfolio, SHOWN_AT_BASELINE, voice), "", promise, dated(portfolio, voice)]
    )
