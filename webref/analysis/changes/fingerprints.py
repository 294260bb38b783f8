"""Short values that stand for a text, or for a whole page, without holding it."""

import re
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b, sha256
from itertools import filterfalse

from webref.analysis.changes.results import FingerprintMethod
from webref.page import Page
from webref.page.outline import HIDDEN_SELECTOR

# The method's authors ask for "a few characters".
SAMPLED_CHARACTERS = 8

CONTROLS = "button, select, input, [role=button], a[class*=btn], a[class*=button]"
DISABLED = "[disabled], [aria-disabled=true], .disabled, .is-disabled"
STRUCK = "del, s, strike, [style*=line-through]"
_SAMPLE_OF_STRUCK, _MOST_STRUCK = 100, 500
_SHOWN_BY_ATTRIBUTES = (
    "img, video, audio, source, embed, iframe, input:is([type=submit i], [type=button i], [type=image i])"
)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_CELLS_OF_DIGITS = re.compile(r"\t(?<=\d\t)(?=\d)")


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def normalise(text: str) -> str:
    """Without spacing and invisible characters. The cells `1`, `23` still differ from `12`, `3`."""
    if "\t" in text:
        text = _CELLS_OF_DIGITS.sub("|", text)
    return "".join(visible(text).split())


def hashed(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=8).digest()


def sampled(text: str) -> bytes:
    """The length and a few evenly spaced characters, hashed because they may be all of a short text."""
    last = len(text) - 1
    places = (last * step // (SAMPLED_CHARACTERS - 1) for step in range(SAMPLED_CHARACTERS))
    return hashed(f"{last}:{''.join(text[place : place + 1] for place in places)}")


METHODS: dict[FingerprintMethod, Callable[[str], bytes]] = {"hash": hashed, "sampled": sampled}


def page_digest(pages: Sequence[Page]) -> bytes:
    """Equal for two visits with the same text, links, images and buttons, whatever else the markup holds.

    It is taken from the parser's tree, at about a tenth of the cost of splitting the page into blocks.
    """
    parts: list[str] = []
    for page in pages:
        tree = page.tree
        body = tree.body
        if body is None:
            continue
        code = {node.text() for node in body.css("script, style")}
        parts += filterfalse(code.__contains__, body.text(separator="\0", skip_empty=True).split("\0"))
        parts += _hidden_texts(page)
        parts += (node.attrs["href"] or "" for node in tree.css("a[href], base[href]"))
        for node in body.css(_SHOWN_BY_ATTRIBUTES):
            attributes = node.attrs
            source = attributes.get("data-src") or attributes.get("src") or ""
            parts += (source.partition("?")[0], attributes.get("alt") or attributes.get("value") or "")
        parts += (node.text()[:_SAMPLE_OF_STRUCK] for node in body.css(STRUCK)[:_MOST_STRUCK])
        disabled = set(body.css(DISABLED))
        parts += (str(node in disabled) for node in body.css(f"{DISABLED}, {CONTROLS}, option") if disabled)
    return sha256("\0".join(parts).encode(errors="replace")).digest()[:16]


def _hidden_texts(page: Page) -> Iterator[str]:
    """Hidden elements may nest, so reading each is quadratic. Past a page's worth, the markup stands in."""
    budget = len(page.html)
    for node in page.tree.css(HIDDEN_SELECTOR):
        text = node.text(separator="\0")
        budget -= len(text)
        if budget < 0:
            yield page.html
            return
        yield text
