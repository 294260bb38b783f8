"""What simpler methods answer for the same cases."""

from collections.abc import Sequence

from selectolax.lexbor import LexborHTMLParser
from trafilatura import extract, extract_metadata
from w3lib.encoding import html_to_unicode

from evaluation.answers import Answers, Item, Visit
from evaluation.cases import Case, PageCase, PassageCase, SeriesCase, Snapshot
from evaluation.quotes import shown_lines
from webref.page import Page


class PeerAnswers(Answers):
    def regions(self, page: Page) -> tuple[str, None]:
        """trafilatura's main text."""
        return extract(page.html, page.url) or "", None

    def references(self, cases: Sequence[PassageCase], *settings: str) -> list[Item]:
        """The tag patterns of the 2002 paper."""
        return super().references(cases, *settings, "WEBREF_PASSAGE_METHOD=paper")

    def profiles(self, cases: Sequence[PageCase]) -> dict[str, Item]:
        """trafilatura's site name, title, author and date."""
        found = {case.url: extract_metadata(self._html(case, case), case.url) for case in cases}
        return {
            url: {
                "publisher": page.sitename,
                "subject": page.title,
                "author": page.author,
                "published_at": page.date,
            }
            for url, page in found.items()
        }

    def visits(self, cases: Sequence[SeriesCase]) -> list[Visit]:
        """A plain diff: every line of text that came or went."""
        visits = []
        for case in cases:
            before: set[str] = set()
            for snapshot in case.snapshots:
                lines = self._lines(case, snapshot)
                came = [{"kind": "added", "text": line} for line in sorted(lines - before)]
                went = [{"kind": "removed", "old_text": line} for line in sorted(before - lines)]
                visits.append((snapshot, came + went))
                before = lines
        return visits

    def _lines(self, case: Case, snapshot: Snapshot) -> set[str]:
        return set(shown_lines(LexborHTMLParser(self._html(case, snapshot))))

    def _html(self, case: Case, saved: PageCase | Snapshot) -> str:
        return html_to_unicode(case.content_type, self.corpus.read(saved))[1]
