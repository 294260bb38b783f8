"""Which of a site's linked PDFs are new, and their text as changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict
from urllib.parse import unquote, urlsplit

from webref.analysis.changes import BlockChange, Comparison
from webref.analysis.changes.fingerprints import hashed
from webref.analysis.changes.links import destinations
from webref.page import Element, Link, Page
from webref.text.cleaning import shortened
from webref.watching.model import Site
from webref.watching.selectors import narrow

MOST_TRIES = 10
MOST_WAITING = 200
# Those that have left the page are remembered too, for a list that rotates.
_MOST_DEPARTED = 1000
_LONGEST_NAME = 100
_PDF_ADDRESS = re.compile(r"\.pdf(?:$|[?&;/])", re.I)
_PDF_WORD = re.compile(r"(?<![a-z])(?:pdf|ｐｄｆ)(?![a-z])", re.I)


class Waiting(TypedDict):
    url: str
    is_sure: bool  # False where only a word hints that it is a PDF
    tries: int


class PdfLedger(TypedDict):
    """Plain data, stored with the site's reading."""

    known: list[str]  # hashes of addresses, the latest seen first
    waiting: list[Waiting]


@dataclass(slots=True)
class PdfNews:
    """What a visit has to tell of PDFs, beside the comparison of its pages."""

    changes: list[BlockChange] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def added_to(self, outcome: Comparison) -> Comparison:
        if not self.changes:
            return outcome
        return replace(outcome, status="changed", changes=[*outcome.changes, *self.changes])


def shows_other_links(view: dict[str, Any], before: dict[str, Any]) -> bool:
    """Whether an edit of the options may have brought old PDFs into sight."""
    names = (view.keys() | before.keys()) - {"headers", "encoding", "ignore", "ignore_words"}
    return any(view.get(name) != before.get(name) for name in names)


def updated(ledger: PdfLedger | None, pages: Sequence[Page], site: Site, *, is_baseline: bool) -> PdfLedger:
    """With the pages' new PDFs waiting. At a baseline none is new."""
    linked: dict[str, Waiting] = {}
    for page in pages:
        for link in filter(_may_be_pdf, (narrow(page, site.include, site.drop) or page).links):
            url = link.url.partition("#")[0]
            linked.setdefault(_key(url), Waiting(url=url, is_sure=_is_pdf(link), tries=0))
    known, waiting = (dict.fromkeys(ledger["known"]), ledger["waiting"]) if ledger else ({}, [])
    new = [] if is_baseline else [entry for key, entry in linked.items() if key not in known]
    departed = [key for key in known if key not in linked][:_MOST_DEPARTED]
    return PdfLedger(
        known=[*linked, *departed], waiting=sorted(waiting + new, key=lambda each: each["tries"])
    )


def _is_pdf(link: Link) -> bool:
    return bool(_PDF_ADDRESS.search(link.url.partition("#")[0])) or "pdf" in link.element.get("type")


def _may_be_pdf(link: Link) -> bool:
    return _is_pdf(link) or bool(_PDF_WORD.search(f"{link.anchor_text} {urlsplit(link.url).path}"))


def _key(url: str) -> str:
    """Without session ids and cache busters, but with the folder of its language."""
    return hashed(urlsplit(url).path.partition(";")[0] + "".join(destinations(url, (url,)))).hex()


def changes_in(document: Page, url: str, site: Site) -> Iterator[BlockChange]:
    """One for the whole document, which is one piece of news. Its title is the first line, as in a card."""
    name = shortened(document.title or unquote(urlsplit(url).path.rpartition("/")[2]) or url, _LONGEST_NAME)
    lines = [
        text
        for block in document.css("body > section :is(h1, h2, p, tr)")
        if (text := _unless_ignored(document, block, site))
    ]
    if lines:
        text = "\n".join([name, *(line for line in lines if line != name)] if document.title else lines)
        fingerprint = hashed(url + text).hex()
        yield BlockChange(
            kind="added", text=text, link=url, context=name, block_type="paragraph", fingerprint=fingerprint
        )


def _unless_ignored(document: Page, block: Element, site: Site) -> str | None:
    text = rest = document.text_of(block)
    for pattern in site.ignored:
        rest = pattern.sub("", rest)
    return text if rest.strip() else None
