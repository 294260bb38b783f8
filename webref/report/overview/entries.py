"""Turns stored references into what a report counts: one entry for each passage."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from webref.items import Reference
from webref.output.links import href
from webref.references.followed import Followed, target_key
from webref.references.mentions import EventRow, MentionRow, mention_rows, repeated_ids
from webref.report.overview.model import Entry
from webref.urls import resolve, site_of
from webref.wrappers import unwrap

# A page cannot be published after it was read, but its clock may be a day ahead of ours.
_CLOCKS_APART = timedelta(days=1)


@dataclass(frozen=True)
class Record:
    """What is stored of one target, with corrections applied."""

    target: Followed
    references: Sequence[Reference]
    events: Sequence[EventRow] = ()  # the earliest first
    _pages: dict[date, dict[str, "ReferringPage"]] = field(default_factory=dict, init=False, compare=False)

    @property
    def is_wide(self) -> bool:
        """Whether a URL was followed as a whole domain or path, and not as one page."""
        own = (
            one
            for one in self.references
            if target_key(one.private.target_kind, one.target) == self.target.key
        )
        return any(one.private.scope != "page" for one in own)


class ReferringPage(NamedTuple):
    is_lost: bool
    entries: dict[str, Entry]  # by the mention's id
    telling: Entry  # the one that stands for the page


def local_day(time: datetime) -> date:
    return time.astimezone().date()


def referring_pages(record: Record, today: date) -> dict[str, ReferringPage]:
    """Worked out once, since the web page asks one record for many periods."""
    if today in record._pages:
        return record._pages[today]
    own_sites = {site_of(url.url) for url, _ in record.target.addresses}
    pages, repeats = {}, repeated_ids(record.references)
    for reference in record.references:
        rows = [
            replace(row, standing="repeat") if row.id in repeats else row for row in mention_rows(reference)
        ]
        entries = {row.id: _entry(row, reference, own_sites, today) for row in rows}
        telling = max(rows, key=lambda row: row.most_telling)
        pages[reference.url] = ReferringPage(reference.state == "lost", entries, entries[telling.id])
    return record._pages.setdefault(today, pages)


def _entry(row: MentionRow, page: Reference, own_sites: set[str], today: date) -> Entry:
    url = href(row.url) or ""
    # Only of the most telling link is the address stored as it was resolved.
    known = page.private.link_url if row.href and row.most_telling else None
    link = unwrap(known or resolve(url, row.href) or "") if row.href else ""
    published = date.fromisoformat(row.published_at[:10]) if row.published_at else None
    return Entry(
        id=row.id,
        url=row.url,
        site=site_of(url),
        title=row.title,
        publisher=row.publisher,
        publisher_kind=row.publisher_kind,
        author=row.author,
        passage=row.passage,
        passage_type=row.passage_type,
        polarity=row.polarity or "neutral",
        standing=row.standing,
        link=link if link and site_of(link) in own_sites else None,
        published=published if published and published <= today + _CLOCKS_APART else None,
        found=local_day(row.found_at),
        source=row.source,
    )
