"""What messages call an instrument. Nobody knows a bond by its CUSIP, or an option by its code."""

from datetime import date

from shared.messages.voice import Voice
from shared.portfolio.options import option_terms
from shared.portfolio.positions import AssetClass, Instrument

_MAX_ISSUER_WORDS = 4


def _issuer(instrument: Instrument) -> str:
    """Schwab's descriptions run on into coupons and dates: UST INFL IDX 0.25%02/50INFL INDEX DUE 02/15/50."""
    words = []
    for word in (instrument.name or "").split()[:_MAX_ISSUER_WORDS]:
        if word == "DUE" or any(character.isdigit() for character in word):
            break
        words.append(word)
    return " ".join(words) or instrument.symbol


def _due(name: str, maturity: date, voice: Voice, *, with_year: bool = False) -> str:
    return f"{name} {voice.say('al', 'due')} {voice.day(maturity, with_year=with_year)}"


def display_name(instrument: Instrument, voice: Voice) -> str:
    if instrument.asset_class is AssetClass.TREASURY_BILL:
        bill = voice.say("Letra del Tesoro", "Treasury bill")
        return _due(bill, instrument.maturity, voice) if instrument.maturity else f"{bill} {instrument.symbol}"
    if instrument.asset_class is AssetClass.BOND and instrument.maturity:
        return _due(_issuer(instrument), instrument.maturity, voice, with_year=True)
    if (terms := option_terms(instrument.symbol)) and instrument.maturity:
        side, strike = "put" if terms.is_put else "call", voice.quantity(terms.strike)
        return f"{instrument.underlying or terms.root} {side} {strike} ({voice.day(instrument.maturity)})"
    return instrument.symbol
