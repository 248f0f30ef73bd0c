"""A Chat Completions server on loopback that answers as it is told and keeps every call."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

MODEL = "scripted-2027"


@dataclass(slots=True)
class Call:
    """A request as it arrived."""

    path: str
    headers: dict[str, str]
    body: dict[str, Any]
    started: float
    ended: float = 0.0

    @property
    def text(self) -> str:
        return "".join(message["content"] for message in self.body["messages"])

    @property
    def expecting(self) -> bool:
        return '{"columns"' in self.text

    @property
    def probing(self) -> bool:
        return "cites: the numbers" in self.text

    @property
    def summary(self) -> bool:
        return '{"summary"' in self.text


@dataclass(frozen=True, slots=True)
class Response:
    """A body that is not bytes goes as JSON. With no status, the connection is dropped."""

    body: object = b""
    status: int | None = 200
    headers: dict[str, str] = field(default_factory=dict)


def completion(content: object, finish: str = "stop", tokens: int = 1000, **message: str) -> Any:
    text = content if isinstance(content, str | list | None) else json.dumps(content)
    return {
        "id": "chatcmpl-0",
        "object": "chat.completion",
        "model": MODEL,
        "choices": [
            {
                "index": 0,
                "message": {"role": "assistant", "content": text, **message},
                "finish_reason": finish,
            }
        ],
        "usage": {"prompt_tokens": tokens, "completion_tokens": 50},
    }


def nothing_surprising(call: Call) -> Response:
    if call.expecting:
        return Response(completion({"columns": []}))
    if call.probing:
        return Response(completion({"probes": []}))
    if call.summary:
        return Response(completion({"summary": "A scripted summary."}))
    return Response(completion({"description": "A scripted description.", "findings": []}))


class Server(ThreadingHTTPServer):
    """Serves inside a `with` block. Each reply comes from `script`, after `latency` seconds."""

    request_queue_size = 256

    def __init__(
        self, script: Callable[[Call], Response] = nothing_surprising, latency: float = 0.0
    ) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.latency = latency
        self.calls: list[Call] = []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/v1"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    @property
    def span(self) -> float:
        """Seconds from the first request to the last reply."""
        return max(c.ended for c in self.calls) - min(c.started for c in self.calls)

    @property
    def peak(self) -> int:
        """The most calls that were under way at once."""
        return max(sum(c.started <= d.started < c.ended for c in self.calls) for d in self.calls)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Call(self.path, headers, body, time.monotonic())
        self.server.calls.append(call)
        time.sleep(self.server.latency)
        response = self.server.script(call)
        call.ended = time.monotonic()
        if response.status is None:
            self.close_connection = True
            return
        sent = response.body
        content = sent if isinstance(sent, bytes) else json.dumps(sent).encode()
        self.send_response(response.status)
        usual = {"content-type": "application/json", "content-length": str(len(content))}
        for name, value in (usual | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        pass
