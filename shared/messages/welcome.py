"""The first message, which set-up sends."""

from shared.messages.message import Kind, Message
from shared.messages.voice import Voice


def welcome(voice: Voice) -> Message:
    text = voice.say(
        "¡Hola! Ya estoy conectado. Te voy a escribir por acá cuando algo cambie en tu cuenta de Schwab, y solo "
        "leo: no puedo operar. Mandame «ayuda» para ver qué me podés pedir.",
        "Hello! I am connected. I will write here when something changes in your Schwab account, and I only "
        "read: I cannot trade. Send me “help” to see what you can ask.",
    )
    return Message(Kind.NOTICE, text)
