"""What is known of a link before it is followed. Only the store is read: a hover fetches nothing."""

from dataclasses import dataclass
from itertools import chain, zip_longest
from urllib.parse import urljoin

from webref.references.corrections import OF_THE_PAGE
from webref.report import Report, build_report
from webref.store import lists
from webref.store.mentions import stored_references
from webref.store.schema import Selection
from webref.store.target_states import record_stamp
from webref.text.cleaning import shortened
from webref.urls import ListedUrl, without_referral
from webref.vocabulary import Polarity
from webref.web.context import RequestContext
from webref.web.mentions.records import followed_of, remembered
from webref.wrappers import unwrap

_REMARKS_SHOWN = 3
_REMARK_LENGTH = 240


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


def preview_of(context: RequestContext, text: str) -> Preview:
    url, owner = unwrap(ListedUrl.parse(text).url), context.owner
    with context.store.read() as connection:
        # A target may itself be told from others by `?ref=`, so the link as it stands comes first.
        if not (lists.find_target(connection, owner, url) or lists.known_page(connection, owner, url)):
            url = without_referral(url)
        page = lists.known_page(connection, owner, url)
        published_url = url if page else urljoin(url, "/")
        published = lists.referring_page(connection, owner, published_url)
        if published is None or not set(OF_THE_PAGE) & set(published.corrected):
            published = page or lists.known_page(connection, owner, published_url)
        target = lists.find_target(connection, owner, url)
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
        remarks=_remarks_on(context, target.id) if target else [],
    )


def _remarks_on(context: RequestContext, target_id: int) -> list[Remark]:
    target = followed_of(context, target_id)

    def read() -> list[Remark]:
        with context.store.read() as connection:
            rows = stored_references(connection, Selection(account_id=context.owner, target_key=target.key))
            return _remarks(build_report(target.given, (row for row in rows if not row.same_site)))

    return remembered(context, ("remarks", target_id), (target.key, context.read(record_stamp, target)), read)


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
