"""Where a message goes, and so what it may show."""

from sqlalchemy import Connection

from shared import clock
from shared.messages.voice import Voice
from shared.settings import settings
from shared.store import prefs

TERMINAL = None


def main_chat() -> str | None:
    return settings().whatsapp_target


def owner_chat() -> str | None:
    """For login and health notices: the owner directly, where WhatsApp is set up and the owner is known."""
    return main_chat() and (settings().owner or main_chat())


def is_private(chat: str | None) -> bool:
    return chat is TERMINAL or chat == settings().owner


def voice_for(db: Connection, chat: str | None) -> Voice:
    chosen = prefs.load(db)
    return Voice(chosen.language, chosen.zone, clock.now(), is_private(chat) or chosen.show_amounts, chosen.name)
