"""Notices about whole accounts."""

from shared.messages.voice import Voice
from shared.portfolio.positions import Account, account_label
from shared.portfolio.reconciler.state import Suspicion


def linked(labels: list[str], voice: Voice) -> str:
    names = voice.listing(labels)
    if len(labels) == 1:
        return voice.say(
            f"Sumé la cuenta {names}. Lo que ya tenía queda como punto de partida.",
            f"I added the account {names}. What it already holds is the starting point.",
        )
    return voice.say(
        f"Sumé las cuentas {names}. Lo que ya tenían queda como punto de partida.",
        f"I added the accounts {names}. What they already hold is the starting point.",
    )


def doubted(account: Account, suspicion: Suspicion, voice: Voice) -> str:
    name, last = account_label(account), voice.moment(account.as_of)
    if suspicion is Suspicion.MISSING:
        return voice.say(
            f"Schwab dejó de mostrarme la cuenta {name} (última lectura: {last}), y la mantengo como estaba. "
            "Marcala en tu próximo login o, si la cerraste, quitala con «pm-cli portfolio accounts forget».",
            f"Schwab stopped showing me the account {name} (last read: {last}), so I am keeping it as it was. "
            "Tick it at your next login or, if you closed it, drop it with “pm-cli portfolio accounts forget”.",
        )
    if suspicion is Suspicion.ZEROED:
        return voice.say(
            f"Schwab muestra la cuenta {name} en cero y ningún movimiento lo explica. La mantengo como estaba "
            f"({last}) hasta que se confirme.",
            f"Schwab shows the account {name} at zero and no transaction explains it. I am keeping it as it was "
            f"({last}) until that is confirmed.",
        )
    return voice.say(
        f"En la cuenta {name} faltan posiciones, pero ni los saldos ni los movimientos muestran una venta. "
        "Las mantengo como estaban hasta que se confirme.",
        f"Positions are missing from the account {name}, but neither its balances nor its transactions show a "
        "sale. I am keeping them as they were until that is confirmed.",
    )
