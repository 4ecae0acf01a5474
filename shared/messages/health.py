"""Notices about the watcher itself, so that silence always means that nothing happened."""

from datetime import datetime

from shared.messages.message import Kind, Message
from shared.messages.voice import Voice


def _notice(voice: Voice, es: str, en: str) -> Message:
    return Message(Kind.NOTICE, voice.say(es, en))


def job_parked(subject: str, voice: Voice) -> Message:
    return _notice(
        voice,
        f"Un trabajo falló varias veces y lo aparté ({subject}). No se perdió nada: miralo con «pm-cli parked list».",
        f"A job kept failing and I set it aside ({subject}). Nothing is lost: see “pm-cli parked list”.",
    )


def syncs_failing(last_good: datetime | None, voice: Voice) -> Message:
    since = voice.moment(last_good) if last_good else voice.say("nunca", "never")
    return _notice(
        voice,
        f"No estoy pudiendo leer tu cuenta de Schwab (última lectura: {since}). Sigo intentando y te aviso "
        "cuando vuelva. «pm-cli doctor» muestra la causa.",
        f"I cannot read your Schwab account (last read: {since}). I will keep trying and tell you when it is "
        "back. “pm-cli doctor” shows the cause.",
    )


def syncs_missing(last_try: datetime, voice: Voice) -> Message:
    return _notice(
        voice,
        f"No me llegan pedidos de sincronización (último: {voice.moment(last_try)}), así que no estoy mirando "
        "tu cuenta. Revisá el cron con «pm-cli doctor».",
        f"No sync has been requested since {voice.moment(last_try)}, so I am not watching your account. "
        "Check cron with “pm-cli doctor”.",
    )


def syncs_recovered(voice: Voice) -> Message:
    return _notice(
        voice,
        "Volví a leer tu cuenta de Schwab. Si algo cambió mientras tanto, te lo comento ahora.",
        "I can read your Schwab account again. If anything changed meanwhile, I will comment on it now.",
    )


def login_expiring(expires_at: datetime, voice: Voice) -> Message:
    return _notice(
        voice,
        f"Tu sesión de Schwab está por vencer ({voice.moment(expires_at)}). Para renovarla, escribime «login» "
        "por privado o corré «pm-cli auth login».",
        f"Your Schwab login is about to end ({voice.moment(expires_at)}). To renew it, send me “login” in our "
        "direct chat or run “pm-cli auth login”.",
    )


def login_expired(voice: Voice) -> Message:
    return _notice(
        voice,
        "Tu sesión de Schwab venció y no veo tu cuenta. Escribime «login» por privado o corré "
        "«pm-cli auth login», y me pongo al día con lo que haya pasado.",
        "Your Schwab login has expired and I am blind to your account. Send me “login” in our direct chat or "
        "run “pm-cli auth login”, and I will catch up on whatever happened.",
    )
