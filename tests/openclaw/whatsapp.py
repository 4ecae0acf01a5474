"""What is on the far side of the replaced socket: the phones, and a model for openclaw's own agent."""

import base64
import json
import queue
import time
import uuid

from shared.messages.message import Attachment
from tests.standins.gateway import GROUP, OWNER, Sent
from tests.standins.server import StandIn

LINKED_NUMBER = "+15550000000"
FRIEND = "+15557654321"


def jid(chat):
    return chat if "@" in chat else f"{chat.removeprefix('+')}@s.whatsapp.net"


def _new_id():
    return uuid.uuid4().hex[:20].upper()


class WhatsApp(StandIn):
    def __init__(self):
        self.messages = []
        self.mentions = []
        self.listening = False
        self._inbox = queue.SimpleQueue()
        super().__init__()

    def say(self, text, *, chat=GROUP, sender=OWNER, quoting=None):
        """Someone writes from their phone. `quoting` is one of `messages`."""
        content = {"conversation": text}
        if quoting:
            quoted = {"conversation": quoting.raw}
            context = {"stanzaId": quoting.id, "participant": jid(LINKED_NUMBER), "quotedMessage": quoted}
            content = {"extendedTextMessage": {"text": text, "contextInfo": context}}
        key = {"id": _new_id(), "remoteJid": jid(chat), "fromMe": False}
        if chat.endswith("@g.us"):
            key["participant"] = jid(sender)
        self._inbox.put({"key": key, "message": content, "messageTimestamp": int(time.time()), "pushName": "Phone"})

    def answer(self, request):
        return 200, getattr(self, f"_{request.path[1:]}_request")(request.json)

    def _connect_request(self, _):
        self.listening = False
        return {}

    def _inbox_request(self, asked):
        self.listening = asked["listening"]
        try:
            return [(self._inbox if self.listening else queue.SimpleQueue()).get(timeout=0.5)]
        except queue.Empty:
            return []

    def _group_request(self, asked):
        members = [{"id": jid(number)} for number in (LINKED_NUMBER, OWNER, FRIEND)]
        return {"id": asked["id"], "subject": "Finanzas", "participants": members}

    def _send_request(self, sent):
        number, _, server = sent["jid"].partition("@")
        chat = sent["jid"] if server == "g.us" else f"+{number}"
        file = Attachment(sent.get("name", "image"), base64.b64decode(sent["file"])) if "file" in sent else None
        message = Sent(chat, sent["text"], _new_id(), None, file, time.time())
        self.mentions += sent.get("mentions") or []
        self.messages.append(message)
        return {"id": message.id}


class AgentModel(StandIn):
    """Streams `script` in turn: a text, or a (tool, arguments) call. Past its end it invents a figure."""

    INVENTION = "Its P/E is 28."

    def __init__(self):
        self.script = []
        super().__init__()

        class Streaming(self._server.RequestHandlerClass):
            def send_header(self, name, value):
                super().send_header(name, "text/event-stream" if name == "Content-Type" else value)

        self._server.RequestHandlerClass = Streaming

    def answer(self, request):
        step = self.script.pop(0) if self.script else self.INVENTION
        if isinstance(step, str):
            delta, reason = {"content": step}, "stop"
        else:
            call = {"name": step[0], "arguments": json.dumps(step[1])}
            delta = {"tool_calls": [{"index": 0, "id": f"call{_new_id()}", "type": "function", "function": call}]}
            reason = "tool_calls"
        choices = [{"delta": {"role": "assistant", **delta}}, {"delta": {}, "finish_reason": reason}]
        events = [json.dumps({"id": "reply", "choices": [{"index": 0, **choice}]}) for choice in choices]
        return 200, "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"])
