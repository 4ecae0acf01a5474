"""A server that answers as Z.ai's chat completions do."""

import json
import re
from collections import deque

import pytest

from tests.standins.server import StandIn

KEY = "0123abcd.standin"
BASE_PATH = "/api/paas/v4"

# True of any bundle, so that the guard passes them whatever was traded.
PROSE = {
    "es": {
        "headline": "Un buen momento para releer tus razones",
        "market_read": "El precio por sí solo no confirma ni desmiente tu idea.",
        "portfolio_impact_read": "Lo que importa es cuánto de tu cartera depende de esa idea.",
        "ask_to_giu": "¿Qué te haría cambiar de opinión?",
    },
    "en": {
        "headline": "A good moment to reread your reasons",
        "market_read": "The price alone neither confirms nor refutes your idea.",
        "portfolio_impact_read": "What matters is how much of your portfolio rests on that idea.",
        "ask_to_giu": "What would change your mind?",
    },
}
_CITED_FIRST = ("portfolio_weight_after", "month_return_pct", "thesis_summary", "last_price")


def refusal(status, code):
    return status, {"error": {"code": str(code), "message": "Refused by the stand-in."}}


def completion(content, *, finish_reason="stop", **overrides):
    """A whole answer, for `script`; `overrides` replace its top-level fields."""
    return 200, {
        "id": "standin",
        "model": "glm-5.1",
        "choices": [{"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": content}}],
        "usage": {
            "prompt_tokens": 800,
            "completion_tokens": 150,
            "total_tokens": 950,
            "prompt_tokens_details": {"cached_tokens": 0},
        },
        **overrides,
    }


def valid_reply(messages):
    keys = re.findall(r"^([a-z_]+): ", messages[-1]["content"], re.MULTILINE)
    citations = [key for key in _CITED_FIRST if key in keys][:3]
    language = "es" if "voseo" in messages[0]["content"] else "en"
    return {**PROSE[language], "citations": citations if len(citations) > 1 else keys[:2]}


class Model(StandIn):
    def __init__(self):
        self._scripted = deque()
        super().__init__()

    @property
    def environment(self):
        return {"PM_LLM_URL": f"{self.url}{BASE_PATH}/", "PM_LLM_API_KEY": KEY}

    @property
    def calls(self):
        """Every request for a completion, answered or not; `.json` is its body."""
        return [request for request in self.requests if request.path.endswith("/chat/completions")]

    def script(self, *replies):
        """Queue the next answers: a dict or a string is the reply's content, and (status, body) is sent as it is."""
        self._scripted.extend(replies)

    def answer(self, request):
        if request.headers.get("authorization") != f"Bearer {KEY}":
            return refusal(401, 1000)
        if request.path == f"{BASE_PATH}/models":
            return 200, {"object": "list", "data": [{"id": "glm-5.1", "object": "model"}]}
        if request.path != f"{BASE_PATH}/chat/completions":
            return 200, {"code": 500, "msg": "404 NOT_FOUND", "success": False}
        try:
            reply = self._scripted.popleft()
        except IndexError:
            reply = valid_reply(request.json["messages"])
        if isinstance(reply, tuple):
            return reply
        return completion(reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False))


@pytest.fixture
def model(configure):
    with Model() as standin:
        configure(**{name.removeprefix("PM_"): value for name, value in standin.environment.items()})
        yield standin
