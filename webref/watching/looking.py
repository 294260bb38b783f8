"""What a server and the process that fetches a site for it say to each other."""

from typing import NamedTuple

import msgspec

from webref.page.decoding import DocumentKind

# The options that decide what comes back. The others only choose from it.
FETCHING = ("url", "headers", "encoding", "render", "steps")


class Fetched(NamedTuple):
    html: str
    url: str


class Look(msgspec.Struct):
    """A site's listed page and its frames, or why a visit would have failed."""

    pages: list[Fetched] = []
    kind: DocumentKind = "page"
    failure: str | None = None
