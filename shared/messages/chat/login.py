from shared.messages.message import Kind, Message
from shared.messages.voice import Voice


def link(url: str, voice: Voice) -> Message:
    steps = voice.say(
        "Abrí este enlace y entrá a Schwab. Vas a terminar en una página que no carga: copiá su dirección entera y "
        "pegala acá enseguida, porque dura unos 30 segundos.",
        "Open this link and log in to Schwab. You will end on a page that does not load: copy its whole address and "
        "paste it here straight away, as it lasts about 30 seconds.",
    )
    return Message(Kind.ANSWER, f"{steps}\n{url}")


def not_set_up(voice: Voice) -> Message:
    text = voice.say(
        "Todavía no tengo la clave de tu app de Schwab. Cargala con «pm-cli setup».",
        "I do not have your Schwab app's key yet. Add it with “pm-cli setup”.",
    )
    return Message(Kind.ANSWER, text)


def logged_in(voice: Voice, *, direct: bool) -> Message:
    done = voice.say(
        "Listo, tu sesión de Schwab está activa. Me pongo al día con tu cuenta.",
        "Done, you are logged in to Schwab. I am catching up on your account.",
    )
    careful = voice.say(
        "La próxima, pegá la dirección por privado.", "Next time, paste the address in our direct chat."
    )
    return Message(Kind.ANSWER, done if direct else f"{done} {careful}")


def not_logged_in(voice: Voice, *, refused: bool) -> Message:
    if refused:
        text = voice.say(
            "Esa dirección no sirvió: tiene que estar entera, vale una sola vez y dura unos 30 segundos. "
            "Escribime «login» por privado y probamos de nuevo.",
            "That address did not work: it must be whole, works once and lasts about 30 seconds. "
            "Send me “login” in our direct chat and we will try again.",
        )
    else:
        text = voice.say(
            "No pude completar el login con Schwab. Escribime «login» por privado en un rato; si sigue fallando, "
            "«pm-cli auth login» muestra la causa.",
            "I could not complete the login with Schwab. Send me “login” in our direct chat in a while; if it keeps "
            "failing, “pm-cli auth login” shows the cause.",
        )
    return Message(Kind.ANSWER, text)
