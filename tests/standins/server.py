"""A loopback HTTP server that records what arrives and can misbehave on request."""

import json
import sys
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

FAULTS = ("hang", "trickle", "error", "rubbish", "drop")


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict
    headers: dict  # names in lower case
    body: bytes
    at: float  # time.time()

    @property
    def json(self):
        return json.loads(self.body)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class StandIn:
    """Subclasses define `answer(request) -> (status, body)`; a body that is not text is sent as JSON.

    `fault` is one of FAULTS. Under "trickle" and "drop" the service acts, but the client never hears in time.
    """

    def __init__(self):
        self.requests = []
        self.fault = None
        self.delay = 0.0
        self._closed = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _handler_for(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def answer(self, request):
        raise NotImplementedError

    def close(self):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def _handler_for(standin):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def serve(self):
            url = urlsplit(self.path)
            length = int(self.headers.get("Content-Length", 0))
            if len(body := self.rfile.read(length)) < length:  # the client was killed before it had asked
                self.close_connection = True
                return
            headers = {name.lower(): value for name, value in self.headers.items()}
            request = Request(self.command, unquote(url.path), dict(parse_qsl(url.query)), headers, body, time.time())
            standin.requests.append(request)
            fault = standin.fault
            standin._closed.wait(standin.delay)
            if fault == "hang":
                while standin.fault == "hang" and not standin._closed.wait(0.1):
                    pass
            if fault == "hang" or standin._closed.is_set():
                self.close_connection = True
            elif fault == "error":
                self.reply(503, "<html>Service Unavailable</html>")
            elif fault == "rubbish":
                self.reply(200, b'\x00\xff{"half": [')
            elif fault == "drop":
                standin.answer(request)
                self.close_connection = True
            else:
                self.reply(*standin.answer(request))

        def reply(self, status, body):
            is_text = isinstance(body, str | bytes)
            data = body if isinstance(body, bytes) else (body if is_text else json.dumps(body)).encode()
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if is_text else "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            while standin.fault == "trickle" and len(data) > 1 and not standin._closed.wait(0.5):
                self.wfile.write(data[:1])
                data = data[1:]
            self.wfile.write(data)

        do_GET = do_POST = do_PUT = do_DELETE = do_PATCH = serve

        def log_message(self, *_):
            pass

    return Handler
