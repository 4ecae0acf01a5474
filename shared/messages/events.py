"""One line for any change, and which changes get a notice of their own."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from shared.messages.message import Kind, Message
from shared.messages.names import display_name
from shared.messages.voice import Voice
from shared.portfolio.changes import TRADES, Change, ChangeKind
from shared.portfolio.positions import AssetClass

MAX_SEPARATE_NOTICES = 3  # more, as when a whole account is transferred, travel as one message
MAX_LINES = 20
_QUIET = TRADES | {ChangeKind.COST_CHANGED, ChangeKind.REINVESTMENT, ChangeKind.RESERVE}

_PLAIN = {
    ChangeKind.OPENED: ("abriste la posición", "you opened the position"),
    ChangeKind.CLOSED: ("cerraste la posición", "you closed the position"),
    ChangeKind.ROUND_TRIP: ("compraste y vendiste", "you bought and sold"),
    ChangeKind.COST_CHANGED: ("cambió el costo promedio, sin operaciones", "the average cost changed, with no trade"),
    ChangeKind.REINVESTMENT: ("se reinvirtió un dividendo", "a dividend was reinvested"),
    ChangeKind.EXPIRED: ("la opción venció", "the option expired"),
    ChangeKind.MATURED: ("llegó a su vencimiento", "it matured"),
}


def _grew(change: Change) -> bool:
    return abs(change.quantity_after) > abs(change.quantity_before)


def _resized(change: Change, voice: Voice) -> str:
    size = voice.percent(abs(change.quantity_after / change.quantity_before - 1) * 100)
    if _grew(change):
        return voice.say(f"agrandaste la posición un {size}", f"you added {size} to the position")
    return voice.say(f"achicaste la posición un {size}", f"you trimmed the position by {size}")


def _reversed(change: Change, voice: Voice) -> str:
    if change.quantity_after < 0:
        return voice.say("pasaste de comprado a vendido", "you went from long to short")
    return voice.say("pasaste de vendido a comprado", "you went from short to long")


def _split(change: Change, voice: Voice) -> str:
    name = "split" if _grew(change) else voice.say("split inverso", "reverse split")
    if change.split_ratio:
        ratio = Fraction(change.split_ratio).limit_denominator(1000)
        # An odd ratio is worked out from the user's own share counts, and would give them away.
        if min(ratio.numerator, ratio.denominator) <= 5:
            terms = f"{ratio.numerator}{voice.say(' por ', '-for-')}{ratio.denominator}"
            name = voice.say(f"{name} {terms}", f"{terms} {name}")
    if not change.quantity_after:
        return voice.say(f"{name}; lo que quedaba se paga en efectivo", f"{name}; what was left is paid in cash")
    return voice.say(f"{name}; cambia la cantidad, no el valor", f"{name}; the share count changes, not the value")


def _transfer(change: Change, voice: Voice) -> str:
    out = voice.listing([leg.account for leg in change.legs if leg.quantity < 0])
    into = voice.listing([leg.account for leg in change.legs if leg.quantity > 0])
    if not (out or into):
        return voice.say("transferencia", "a transfer")
    route_es = f"{f' desde {out}' if out else ''}{f' a {into}' if into else ''}"
    route_en = f"{f' out of {out}' if out else ''}{f' into {into}' if into else ''}"
    return voice.say(f"transferencia{route_es}", f"a transfer{route_en}")


def _renamed(change: Change, voice: Voice) -> str:
    if change.former_symbol is None:
        return voice.say("cambio de símbolo", "a change of symbol")
    return voice.say(f"es el nuevo símbolo de {change.former_symbol}", f"the new symbol of {change.former_symbol}")


def _merger(change: Change, voice: Voice) -> str:
    if former := change.former_symbol:
        return voice.say(f"acciones recibidas por la fusión de {former}", f"shares received in the merger of {former}")
    if _grew(change):
        return voice.say("acciones recibidas por una fusión", "shares received in a merger")
    return voice.say("salió de tu cuenta por una fusión", "it left your account in a merger")


def _spin_off(change: Change, voice: Voice) -> str:
    if parent := change.former_symbol:
        return voice.say(
            f"acciones recibidas al separarse de {parent}", f"shares received in its spin-off from {parent}"
        )
    return voice.say("acciones recibidas por una escisión", "shares received in a spin-off")


def _assigned(change: Change, voice: Voice) -> str:
    if change.instrument.asset_class is AssetClass.OPTION:
        return voice.say("la opción se ejerció", "the option was assigned or exercised")
    if change.quantity_after > change.quantity_before:
        return voice.say("entraron acciones por el ejercicio de una opción", "shares came in through an option")
    return voice.say("salieron acciones por el ejercicio de una opción", "shares went out through an option")


def _reserve(change: Change, voice: Voice) -> str:
    if _grew(change):
        return voice.say("se sumó a tu reserva", "added to your reserve")
    return voice.say("salió de tu reserva", "taken from your reserve")


def _unexplained(change: Change, voice: Voice) -> str:
    if not change.quantity_after:
        what = voice.say("ya no aparece", "it is gone")
    elif not change.quantity_before:
        what = voice.say("apareció en tu cuenta", "it appeared in your account")
    else:
        what = voice.say("cambió la cantidad", "the quantity changed")
    return voice.say(f"{what} y no encuentro la explicación", f"{what} and I cannot explain why")


_WORDED: dict[ChangeKind, Callable[[Change, Voice], str]] = {
    ChangeKind.INCREASED: _resized,
    ChangeKind.REDUCED: _resized,
    ChangeKind.REVERSED: _reversed,
    ChangeKind.SPLIT: _split,
    ChangeKind.TRANSFER: _transfer,
    ChangeKind.RENAMED: _renamed,
    ChangeKind.MERGER: _merger,
    ChangeKind.SPIN_OFF: _spin_off,
    ChangeKind.ASSIGNED: _assigned,
    ChangeKind.RESERVE: _reserve,
    ChangeKind.UNEXPLAINED: _unexplained,
}


def event_line(change: Change, voice: Voice) -> str:
    what = voice.say(*_PLAIN[change.kind]) if change.kind in _PLAIN else _WORDED[change.kind](change, voice)
    line = f"{display_name(change.instrument, voice)}: {what}"
    if voice.show_amounts and change.quantity_before != change.quantity_after:
        line += f" ({voice.quantity(change.quantity_before)} → {voice.quantity(change.quantity_after)})"
    return line


def _capped(lines: Sequence[str], voice: Voice) -> str:
    shown, more = [f"• {line}" for line in lines[:MAX_LINES]], len(lines) - MAX_LINES
    if more > 0:
        shown.append(
            voice.say(f"Y {more} más: «pm-cli portfolio changes».", f"And {more} more: “pm-cli portfolio changes”.")
        )
    return "\n".join(shown)


def _needs_notice(change: Change) -> bool:
    """The quiet ones wait for the weekly digest."""
    is_rolling = change.instrument.asset_class is AssetClass.TREASURY_BILL and change.kind is ChangeKind.MATURED
    return not (change.kind in _QUIET or change.repeat or is_rolling)


def notices(changes: Sequence[Change], corrected: Sequence[Change], voice: Voice) -> list[Message]:
    correction = voice.say("Corrijo, no fue una operación tuya.", "A correction: that was not a trade.")
    lines = [(change.symbol, f"{correction} {event_line(change, voice)}") for change in corrected]
    lines += [(change.symbol, event_line(change, voice)) for change in changes if _needs_notice(change)]
    if len(lines) <= MAX_SEPARATE_NOTICES:
        return [Message(Kind.NOTICE, line, symbol=symbol) for symbol, line in lines]
    title = voice.say("Movimientos que no son operaciones tuyas:", "Changes that are not trades:")
    return [Message(Kind.NOTICE, f"{title}\n{_capped([line for _, line in lines], voice)}")]


def changes_text(changes: Sequence[Change], dated: str, voice: Voice) -> str:
    if not changes:
        return f"{voice.say('No registré ningún cambio.', 'I have recorded no changes.')}\n{dated}"
    lines = [f"{voice.day(change.at)} · {event_line(change, voice)}" for change in changes]
    return f"{voice.say('Últimos cambios', 'Latest changes')}\n{_capped(lines, voice)}\n{dated}"
