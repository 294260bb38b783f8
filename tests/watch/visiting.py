"""One site, visited without a crawl."""

from dataclasses import replace
from datetime import timedelta

from tests.support.project import NEW_YEAR
from webref.analysis.changes import CompareOptions, was_doubted
from webref.errors import PageError
from webref.page import Page
from webref.watching import Site, SiteReading, SiteState, WatchedSite
from webref.watching.comparing import compare_visit
from webref.watching.snapshots import VisitSnapshot

URL = "https://shop.example/"


def box(name, *lines):
    return f'<div id="{name}">{"".join(f"<p>{line}</p>" for line in lines)}</div>'


class Visitor:
    def __init__(self, store_text=True, **options):
        self.options, self.store_text, self.at, self.reason = options, store_text, NEW_YEAR, None
        counts = {"id": 1, "account_id": 1, "revision": 0, "noisy_visits": 0, "failure_listed": False}
        self.watched = WatchedSite(
            site=None, title=None, state=SiteState(), reading=None, memory=None, **counts
        )

    def __call__(self, html, more=(), old_way=None, fragment="", **edits):
        """Each change as its kind and text, or why the visit failed. `more` has further pages by path."""
        self.options |= edits
        self.at += timedelta(days=7)
        site = Site.read(self.options | {"url": URL})
        pages = [Page(markup, URL + path) for path, markup in {"": html, **dict(more)}.items()]
        options = CompareOptions(store_text=self.store_text, is_second_look=was_doubted(self.reason))
        snapshot = VisitSnapshot(pages=pages, at=self.at, last_visit=None, options=options)
        reading = replace(SiteReading.of_nothing(), view=site.view, fragment=fragment)
        watched = replace(self.watched, site=site)
        try:
            self.outcome, reading = compare_visit(
                snapshot, watched, reading, [Page(old_way, URL)] if old_way else ()
            )
        except PageError as error:
            self.reason = str(error)
            return self.reason
        self.reason = None
        self.watched = replace(watched, reading=reading, memory=self.outcome.memory or watched.memory)
        return [f"{each.kind} {each.text or each.old_text}" for each in self.outcome.changes]

    @property
    def lost(self):
        return self.watched.reading.lost
