"""What is known of a link before it is followed. Only the store is read: a hover fetches nothing."""

from dataclasses import dataclass, fields
from itertools import chain, zip_longest
from urllib.parse import urljoin

from webref.items import Reference
from webref.references.corrections import OF_THE_PAGE
from webref.report import Report, build_report
from webref.store import lists
from webref.store.paging import Row
from webref.text.cleaning import shortened
from webref.urls import ListedUrl
from webref.vocabulary import Polarity
from webref.web.context import RequestContext
from webref.wrappers import unwrap

_REFERENCES_READ = 100
_REMARKS_SHOWN = 3
_REMARK_LENGTH = 240
_FIELDS = [field.name for field in fields(Reference)]


@dataclass(frozen=True)
class Remark:
    passage: str
    polarity: Polarity
    by: str


@dataclass(frozen=True)
class Preview:
    url: str
    title: str | None
    subject: str | None
    publisher: str | None
    publisher_kind: str | None
    publisher_is_of_site: bool  # the page is unknown, and this is who publishes its site's front page
    references: int
    positive: int
    negative: int
    remarks: list[Remark]


def report_of(target: str, rows: list[Row]) -> Report:
    return build_report(target, (Reference(**{name: getattr(row, name) for name in _FIELDS}) for row in rows))


def preview_of(context: RequestContext, text: str) -> Preview:
    url, owner = unwrap(ListedUrl.parse(text).url), context.owner
    with context.store.read() as connection:
        page = lists.known_page(connection, owner, url)
        published_url = url if page else urljoin(url, "/")
        published = lists.referring_page(connection, owner, published_url)
        if published is None or not set(OF_THE_PAGE) & set(published.corrected):
            published = page or lists.known_page(connection, owner, published_url)
        target = lists.find_target(connection, owner, url)
        listing = lists.to_target(lists.reference_list(owner), target) if target else None
        rows = listing.page(connection, None, _REFERENCES_READ).rows if listing else []
    return Preview(
        url=url,
        title=page.title if page else None,
        subject=page.subject if page else None,
        publisher=published.publisher if published else None,
        publisher_kind=published.publisher_kind if published else None,
        publisher_is_of_site=page is None and published is not None,
        references=target.references if target else 0,
        positive=target.positive if target else 0,
        negative=target.negative if target else 0,
        remarks=_remarks(report_of(url, [row for row in rows if not row.same_site])),
    )


def _remarks(report: Report) -> list[Remark]:
    """The best of each polarity first, so that the card does not take a side."""
    statements = [statement for section in report.sections for statement in section.statements]
    sides = (
        [one for one in statements if one.polarity == side] for side in ("neutral", "positive", "negative")
    )
    in_turn = filter(None, chain(*zip_longest(*sides)))
    return [
        Remark(
            shortened(statement.passage or "", _REMARK_LENGTH), statement.polarity, statement.sources[0].name
        )
        for statement in list(in_turn)[:_REMARKS_SHOWN]
    ]
