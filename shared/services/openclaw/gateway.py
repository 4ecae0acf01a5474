"""Delivery through the gateway's HTTP API, which deduplicates by key."""

import base64
import mimetypes

from shared.services.openclaw.link import PROBE_SECONDS, Link, NoAnswer
from shared.services.openclaw.route import QUEUED, Fate, Parcel, Readiness, Receipt, found_at

SEND_SECONDS = 25

_BAD_TOKEN = "openclaw's gateway refuses our token. Set PM_OPENCLAW_TOKEN to its gateway.auth.token."
# These come before the message is looked at.
_TURNED_AWAY = {
    401: _BAD_TOKEN,
    403: _BAD_TOKEN,
    404: "openclaw's tool policy leaves out the `message` tool. Run `pm-cli setup` to allow it.",
    429: "openclaw's gateway is limiting our requests, as it does after bad tokens. Check PM_OPENCLAW_TOKEN.",
}


def _arguments(parcel: Parcel) -> dict[str, str]:
    # The key only counts inside the arguments: the documented top-level one is ignored.
    send = {"action": "send", "channel": "whatsapp", "target": parcel.chat}
    send |= {"message": parcel.text, "idempotencyKey": parcel.key}
    if parcel.attachment:
        send |= {
            "buffer": base64.b64encode(parcel.attachment.content).decode(),
            "filename": parcel.attachment.name,
            "contentType": mimetypes.guess_type(parcel.attachment.name)[0] or "application/octet-stream",
        }
    return send


def _receipt(status: int, reply: object) -> Receipt:
    details = found_at(reply, "result", "details")
    if status in _TURNED_AWAY:
        return Receipt(Fate.NOT_SENT, _TURNED_AWAY[status])
    if found_at(details, "status") == "delivery_queued":
        return QUEUED
    if isinstance(message_id := found_at(details, "result", "messageId"), str):
        return Receipt(Fate.SENT, message_id=message_id)
    if found_at(reply, "error") is not None or 400 <= status < 500:
        return Receipt(Fate.REFUSED, f"openclaw failed to send it (status {status}). `openclaw logs` says why.")
    return Receipt(Fate.UNSURE, f"openclaw's answer was unreadable (status {status}). See `openclaw logs`.")


class GatewayRoute:
    def __init__(self, url: str, token: str) -> None:
        self._link = Link(url, {"Authorization": f"Bearer {token}"})

    def _silence(self, cause: NoAnswer) -> str:
        return (
            f"openclaw's gateway does not answer at {self._link.url} ({cause}). "
            "Start it with `openclaw gateway start`, or correct PM_OPENCLAW_URL."
        )

    def readiness(self) -> Readiness:
        try:
            return self._link.readiness()
        except NoAnswer as cause:
            return Readiness(self._silence(cause))

    def _invoke(self, arguments: dict[str, str], seconds: float) -> Receipt:
        try:
            return _receipt(*self._link.ask("/tools/invoke", {"tool": "message", "args": arguments}, seconds=seconds))
        except NoAnswer as cause:
            return Receipt(Fate.UNSURE, self._silence(cause))

    def send(self, parcel: Parcel) -> Receipt:
        return self._invoke(_arguments(parcel), SEND_SECONDS)

    def diagnose(self) -> str | None:
        if problem := self.readiness().problem:
            return problem
        # With no action the tool can only complain, which it does once the token and the policy have let us in.
        receipt = self._invoke({}, 3 * PROBE_SECONDS)
        return None if receipt.fate is Fate.REFUSED else receipt.problem

    def close(self) -> None:
        self._link.close()
