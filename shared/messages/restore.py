"""What is said when a backup takes the product back to an earlier time."""

from datetime import datetime

from shared.messages.message import Kind, Message
from shared.messages.voice import Voice


def restored(taken_at: datetime, set_aside: int, voice: Voice) -> Message:
    when = voice.moment(taken_at)
    text = voice.say(
        f"Volví a una copia de seguridad ({when}) y no recuerdo lo posterior. Si hubo operaciones o avisos desde "
        "entonces, puede que te los repita.",
        f"I went back to a backup ({when}) and remember nothing after it. If there were trades or notices since "
        "then, I may repeat them.",
    )
    if set_aside:
        text += voice.say(
            " Aparté lo que estaba a medio hacer: miralo con «pm-cli parked list».",
            " I set aside what was half done: see “pm-cli parked list”.",
        )
    return Message(Kind.NOTICE, text)
