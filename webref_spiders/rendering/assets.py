"""Downloads what a page in the browser asks for, without delay, as a browser would."""

import asyncio
from collections.abc import Awaitable, Callable

from scrapy import Request
from scrapy.http import Response

from webref.errors import PageError

Download = Callable[[Request], Awaitable[Response]]

MAX_ASSETS = 200
ASSET_SECONDS = 10
_META = {"download_slot": "page assets", "download_timeout": ASSET_SECONDS, "gap": 0, "dont_retry": True}


async def download_asset(download: Download, request: Request) -> Response:
    """Raises PageError."""
    request.meta.update(_META)
    # Scrapy's download is left to finish, since it cannot be cancelled.
    reply = asyncio.ensure_future(download(request))
    reply.add_done_callback(lambda done: done.cancelled() or done.exception())
    try:
        return await asyncio.wait_for(asyncio.shield(reply), ASSET_SECONDS)
    except TimeoutError:
        raise PageError(f"the reply took longer than {ASSET_SECONDS} s") from None
