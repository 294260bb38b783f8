"""A made-up site, visited again and again."""

from datetime import UTC, datetime, timedelta

from webref.analysis.changes import CompareOptions, block_history, compare
from webref.page import Page

URL = "https://shop.example/news/"
START = datetime(2026, 3, 10, 3, tzinfo=UTC)

INTRO = (
    "<h1>Harbour Supply</h1><p>We have sold rope, paint and brass fittings on the north quay for three"
    " generations, and deliver to every mooring in the bay.</p>"
)
OUTRO = "<p>Our workshop repairs sails and covers of any size, usually while you wait for the tide.</p>"


def framed(part):
    return f"{INTRO}<div>{part}</div>{OUTRO}"


class Site:
    def __init__(self, **options):
        self.options = CompareOptions(**options)
        self.memory = None
        self.at = START
        self.last_visit = None

    def visit(self, html, *others, after=timedelta(hours=1)):
        """`others` are (URL, HTML) of the site's further pages."""
        self.at += after
        pages = [Page(html, URL), *(Page(markup, url) for url, markup in others)]
        outcome = compare(self.memory, pages, self.at, self.options, self.last_visit)
        self.memory, self.last_visit = outcome.memory or self.memory, self.at
        return outcome

    def changes(self, before, after):
        self.visit(before)
        return self.visit(after).changes

    def follow(self, *versions, after=timedelta(hours=1)):
        """What each visit after the first tells, as (kind, text, old text)."""
        return [told(self.visit(version, after=after)) for version in versions][1:]

    @property
    def blocks(self):
        return block_history(self.memory, self.at)

    @property
    def history(self):
        return {block.text: block for block in self.blocks}


def told(outcome):
    return [(change.kind, change.text, change.old_text) for change in outcome.changes]
