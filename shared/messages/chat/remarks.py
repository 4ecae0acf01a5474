"""Short answers that need no figures."""

from shared.conversation.dialogue import Remark, Setting
from shared.conversation.heard import Reference
from shared.errors import MarketUnavailable, PmError, UnknownSymbol
from shared.messages.message import Kind, Message
from shared.messages.voice import Voice
from shared.thesis.writes import Verb, Write

_REMARKS = {
    Remark.LATER: (
        "Dale, no anoté nada. Cuando quieras, respondé a este mensaje.",
        "All right, I wrote nothing down. Reply to this message whenever you like.",
    ),
    Remark.TYPE_IT: (
        "No puedo escuchar audios ni ver imágenes. ¿Me lo escribís, en respuesta a este mensaje?",
        "I cannot listen to voice notes or see pictures. Could you type it, in reply to this message?",
    ),
    Remark.TOO_LONG: (
        "Ese mensaje es demasiado largo (pasa los 8.000 caracteres) y no lo guardé. Mandámelo más corto.",
        "That message is too long (over 8,000 characters) and I did not keep it. Send me a shorter one.",
    ),
    Remark.DROPPED: ("Listo, lo dejo ahí.", "All right, I will leave it there."),
    Remark.EXPIRED: (
        "Esa propuesta venció o ya está respondida, así que no cambié nada. Si la querés, pedila de nuevo.",
        "That proposal has expired or was already answered, so I changed nothing. Ask again if you want it.",
    ),
    Remark.QUOTE_IT: (
        "Tengo más de una pregunta abierta. Respondé citando la que querés confirmar.",
        "I have more than one question open. Reply by quoting the one you mean to confirm.",
    ),
    Remark.WHAT_A_THESIS_IS: (
        "Contame en una frase por qué la tenés y qué te haría cambiar de opinión. Si preferís no hacerlo, «saltear».",
        "Tell me in a sentence why you hold it and what would change your mind. If you would rather not, “skip”.",
    ),
    Remark.WHICH_OUTCOME: (
        "Decime si la razón por la que entraste «se cumplió», «se rompió» o «no está claro».",
        "Tell me whether your reason for going in “held”, “broke” or is “unclear”.",
    ),
    Remark.YES_OR_NO: (
        "Todavía no cambié nada. Respondé a la propuesta con «sí» o «no».",
        "I have changed nothing yet. Reply to the proposal with “yes” or “no”.",
    ),
    Remark.NOT_UNDERSTOOD: (
        "No te entendí, y no anoté nada. Escribí «ayuda» para ver qué puedo hacer.",
        "I did not understand, and wrote nothing down. Send “help” to see what I can do.",
    ),
}
_HELP = (
    """Podés pedirme:
• opiná sobre NVDA
• qué pasa si compro 1.500 dólares de NVDA
• qué dijiste de NVDA la semana pasada
• de dónde sale ese número
• mi cartera
• precio de NVDA
• mi tesis de NVDA, o revisá NVDA (con gráfico)
• pendientes
• informe anual (por privado)
• login (por privado, para renovar Schwab)

Para anotar una tesis, respondé a mi pregunta o escribí «tesis NVDA: …». «deshacer» retira lo último. \
Solo leo tu cuenta: no puedo operar.""",
    """You can ask me:
• what do you think of NVDA
• what if I buy $1,500 of NVDA
• what did you say about NVDA last week
• where does that number come from
• my portfolio
• price of NVDA
• my thesis on NVDA, or review NVDA (with a chart)
• pending
• yearly report (in our direct chat)
• login (in our direct chat, to renew Schwab)

To write down a thesis, reply to my question or send “thesis NVDA: …”. “undo” withdraws the last entry. \
I only read your account: I cannot trade.""",
)


def _answer(voice: Voice, es: str, en: str) -> Message:
    return Message(Kind.ANSWER, voice.say(es, en))


def remark(which: Remark, voice: Voice, about: Reference | None) -> Message:
    """It stays on the subject of the message that was quoted, so that the user can reply to either."""
    text = voice.say(*_REMARKS[which])
    if about is None or about.symbol is None or which is Remark.DROPPED:
        return Message(Kind.ANSWER, text)
    return Message(Kind.ANSWER, text, symbol=about.symbol, topic=about.topic, opinion_id=about.opinion_id)


def help_page(voice: Voice) -> Message:
    return _answer(voice, *_HELP)


def sent_privately(voice: Voice) -> Message:
    return _answer(voice, "Te lo mando por privado.", "I am sending that to our direct chat.")


def sources(voice: Voice) -> Message:
    return _answer(
        voice,
        "Tus posiciones salen de Schwab y los precios de Yahoo; las cuentas las hace el programa, nunca un modelo. "
        "Si me lo preguntás citando una opinión, te detallo cada cifra.",
        "Your positions come from Schwab and prices from Yahoo; the sums are done by code, never by a model. "
        "Ask me that in reply to an opinion and I will go through each figure.",
    )


def changed(setting: Setting, voice: Voice) -> Message:
    value = voice.quote(setting.value)
    return _answer(voice, f"Listo, {setting.key} ahora es {value}.", f"Done, {setting.key} is now {value}.")


def not_written(write: Write, voice: Voice) -> Message:
    if write.verb is Verb.UNDO:
        return _answer(voice, "No hay nada para deshacer.", "There is nothing to undo.")
    if write.verb in (Verb.CONFIRM, Verb.DECLINE):
        return _answer(
            voice,
            "Eso ya estaba respondido, así que no cambié nada.",
            "That was already answered, so I changed nothing.",
        )
    return _answer(
        voice,
        "No pude anotar eso. Escribí «pendientes» para ver qué falta.",
        "I could not write that down. Send “pending” to see what is owed.",
    )


def could_not(error: PmError, voice: Voice) -> Message:
    if isinstance(error, UnknownSymbol):
        return _answer(
            voice, "No encuentro ese símbolo. ¿Está bien escrito?", "I cannot find that symbol. Is it spelled right?"
        )
    if isinstance(error, MarketUnavailable):
        return _answer(
            voice, "Yahoo no responde. Probá de nuevo en un rato.", "Yahoo is not answering. Try again in a while."
        )
    return _answer(
        voice,
        "Todavía no tengo datos para eso. Escribí «mis tesis» o «mi cartera» para ver qué hay.",
        "I have nothing for that yet. Send “my theses” or “my portfolio” to see what there is.",
    )
