"""A web server on loopback whose pages a test sets."""

import ssl
import subprocess
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


def html(body, title="Page", head=""):
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body>{body}</body></html>"


def self_signed(pem):
    """TLS for a server at 127.0.0.1, with a certificate that is written to this file."""
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([*command.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    return tls


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)

    @classmethod
    def redirect(cls, location, status=301):
        return cls(status=status, headers={"Location": location})

    @classmethod
    def of(cls, page):
        return page if isinstance(page, cls) else cls(page)

    @property
    def bytes(self):
        return self.body.encode() if isinstance(self.body, str) else self.body

    @property
    def all_headers(self):
        return ({"Content-Type": self.content_type} if self.content_type else {}) | self.headers


@dataclass
class Seen:
    """A request that the server got. `raw` is its handler, for replies that a Reply cannot be."""

    path: str
    query: dict
    headers: object
    body: bytes
    at: float
    raw: BaseHTTPRequestHandler


class Server:
    """`pages` maps a path to HTML, a Reply, or a function of Seen that gives one (None: it has replied)."""

    def __init__(self, pages=None, host="127.0.0.1", tls=None):
        self.pages = dict(pages or {})
        self.requests = []
        self._http = ThreadingHTTPServer((host, 0), type("Handler", (_Handler,), {"site": self}))
        self._http.handle_error = lambda *_: None  # clients hang up on purpose
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://{host}:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, path="/"):
        return self.origin + path

    @property
    def paths(self):
        """What was asked for, robots.txt aside."""
        return [seen.path for seen in self.requests if seen.path != "/robots.txt"]

    def close(self):
        self._http.shutdown()
        self._http.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    site: Server

    def do_GET(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        seen = Seen(url.path, dict(parse_qsl(url.query)), self.headers, body, time.monotonic(), self)
        self.site.requests.append(seen)
        page = self.site.pages.get(url.path, Reply("No such page", 404))
        page = page(seen) if callable(page) else page
        if page is None:
            self.close_connection = True
            return
        reply = Reply.of(page)
        self.send_response(reply.status)
        for name, value in (reply.all_headers | {"Content-Length": len(reply.bytes)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.bytes)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass
