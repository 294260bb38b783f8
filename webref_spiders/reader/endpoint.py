"""One chat endpoint, reached beside Scrapy's downloader: never replayed, recorded, paced or logged."""

import asyncio
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp

from webref import __version__
from webref.addresses import is_internal_host
from webref.config import Config
from webref.errors import InputError, WebrefError
from webref.reader.chat import Dialect, chat_url, complaint_in, reply_in, request_body
from webref.reader.questions import Question, Reply
from webref.text.cleaning import shortened
from webref.watching.steps import MASK

_CONNECT_SECONDS = 5
_MAX_BYTES = 1_000_000
_BUSY = (429, 503)
_PAUSE_SECONDS, _LONGEST_PAUSE = 1, 10
_HINTS = {
    401: "check WEBREF_READER_TOKEN",
    403: "check WEBREF_READER_TOKEN",
    404: "check WEBREF_READER_URL and WEBREF_READER_MODEL",
    405: "check WEBREF_READER_URL",
}


class ReaderError(WebrefError):
    """The server gave no reply. Its message is safe to show."""

    def __init__(self, reason: str, *, is_lasting: bool = False, is_slow: bool = False) -> None:
        super().__init__(reason)
        self.is_lasting, self.is_slow = is_lasting, is_slow


class Endpoint:
    def __init__(self, config: Config) -> None:
        """Raises InputError for settings that no server could take."""
        self.url, self.model = chat_url(config.reader_url or ""), (config.reader_model or "").strip() or None
        self.dialect = Dialect()
        parts = urlsplit(self.url)
        self.name = f"{parts.scheme}://{parts.netloc}"  # a path or query may hold a key
        token = config.reader_token.get_secret_value().strip() if config.reader_token else ""
        token = token.removeprefix("Bearer ").strip()
        if not (token.isascii() and token.isprintable()):
            raise InputError("WEBREF_READER_TOKEN must be one line of ASCII")
        self._secrets = [token, *(pair.partition("=")[2] for pair in parts.query.split("&"))]
        self._headers = {"User-Agent": f"webref/{__version__}"}
        self._headers |= {"Authorization": f"Bearer {token}"} if token else {}
        self._seconds, self._was_reached = config.reader_timeout, False
        host = parts.hostname or ""
        self._proxy = None if is_internal_host(host) or proxy_bypass(host) else getproxies().get(parts.scheme)

    async def reply(self, question: Question[object]) -> Reply:
        """Checked against the question. Raises ReaderError or UnusableReplyError."""
        try:
            async with asyncio.timeout(self._seconds):
                body = await self._negotiate(question)
        except aiohttp.ConnectionTimeoutError:
            raise ReaderError("it cannot be reached", is_lasting=True) from None
        except TimeoutError:
            reason = f"no answer in {self._seconds:g} seconds (WEBREF_READER_TIMEOUT)"
            raise ReaderError(reason, is_slow=True) from None
        except aiohttp.ClientConnectorError as error:
            raise ReaderError(f"it cannot be reached: {self._safe(str(error.os_error))}") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            # Its own words may quote the request.
            raise ReaderError(f"the exchange broke off ({type(error).__name__})") from None
        return question.checked(reply_in(body))

    async def _negotiate(self, question: Question[object]) -> bytes:
        """A plainer dialect is kept only once it has worked, since a refusal may have had another cause."""
        dialect, has_paused = self.dialect, False
        while True:
            status, pause, body = await self._post(request_body(question, self.model, dialect))
            if status == 200:
                self.dialect = dialect
                return body
            message = complaint_in(body)
            if status in _BUSY and not has_paused and pause <= _LONGEST_PAUSE:
                has_paused = True
                await asyncio.sleep(pause)
            elif plainer := dialect.after_refusal(status, message):
                dialect = plainer
            else:
                hint = "it redirects, so give the final address" if status < 400 else _HINTS.get(status)
                reason = ": ".join(filter(None, (f"HTTP {status}", hint, self._safe(message))))
                raise ReaderError(reason, is_lasting=bool(hint))

    async def _post(self, body: dict[str, Any]) -> tuple[int, int, bytes]:
        """The status, the seconds that the server asks us to wait, and the body."""
        # Analysing a page can hold up the loop for longer, so the limit is only for finding the server.
        timeout = aiohttp.ClientTimeout(sock_connect=None if self._was_reached else _CONNECT_SECONDS)
        async with (
            aiohttp.ClientSession(headers=self._headers, timeout=timeout, proxy=self._proxy) as session,
            # A redirect would take the text and the token where the user did not send them.
            session.post(self.url, json=body, allow_redirects=False) as response,
        ):
            self._was_reached, received = True, bytearray()
            async for chunk in response.content.iter_any():
                received += chunk
                if len(received) > _MAX_BYTES:
                    raise ReaderError(f"its reply is over {_MAX_BYTES:,} bytes")
            pause = response.headers.get("Retry-After", "")
            return response.status, int(pause) if pause.isdecimal() else _PAUSE_SECONDS, bytes(received)

    def _safe(self, message: str) -> str:
        """Servers quote a key that they refuse."""
        for secret in filter(None, self._secrets):
            message = message.replace(secret, MASK)
        return shortened(message, 200)
