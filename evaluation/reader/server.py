"""A chat endpoint on loopback, behind which stands a function."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

from evaluation.comparing import digest

Reply = Mapping[str, int | str]


class Prompt(NamedTuple):
    instructions: str
    text: str
    choices: dict[str, list[int | str]]  # of each field of the reply

    @classmethod
    def of(cls, request: Any) -> "Prompt":
        fields = request["response_format"]["json_schema"]["schema"]["properties"]
        instructions, text = (message["content"] for message in request["messages"])
        return cls(instructions, text, {name: field["enum"] for name, field in fields.items()})

    @property
    def key(self) -> str:
        return digest(json.dumps(self))


@contextmanager
def serving(answer: Callable[[Prompt], Reply | None]) -> Iterator[str]:
    """Gives the URL. Where the answer is None the model declines, and the built-in result stands."""

    class Handler(BaseHTTPRequestHandler):
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            reply = answer(Prompt.of(json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            message = (
                {"content": json.dumps(reply)} if reply else {"content": None, "refusal": "Not recorded."}
            )
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
