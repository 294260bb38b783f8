"""Tells Scrapy which requests are for the same page."""

import hashlib

from scrapy import Request

from webref.urls import url_key


class PageFingerprinter:
    """One fingerprint for all spellings of a URL, or for `meta["identity"]` where a spider sets it."""

    def fingerprint(self, request: Request) -> bytes:
        key = url_key(request.url)
        hops = request.meta.get("redirect_urls", ())
        identity = request.meta.get("identity", key)
        # A redirect to another spelling, or from a page that must get its own result, is no duplicate.
        if hops and ("identity" in request.meta or "listed_key" in request.meta or key in map(url_key, hops)):
            identity = (identity, *hops)
        return hashlib.sha1(repr(identity).encode(), usedforsecurity=False).digest()
