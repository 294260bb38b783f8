"""An Atom feed with one entry for each change or reference event."""

import html
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa
from lxml import etree

from webref.alerts.messages import published_note
from webref.analysis.changes import Change
from webref.output.changes import address_note, as_line, as_model_written, in_short
from webref.output.translation import Translator
from webref.store.mentions import event_of
from webref.store.targets import target_digests
from webref.store.views import seen_events
from webref.store.watching.inspection import change_of
from webref.store.watching.tables import changes, sites, visits
from webref.text.cleaning import shortened
from webref.urls import as_url

FeedKind = Literal["all", "changes", "references"]

# The feed reaches back as far as either of these. Four days let a reader that polls every third be late.
MIN_ENTRIES = 500
REACH = timedelta(days=4)
_NAMESPACE = "http://www.w3.org/2005/Atom"
# Of the site's name, and of each side of an edit.
_IN_TITLE = 100
_MAX_CONTENT = 5000


@dataclass(frozen=True)
class _FeedEntry:
    name: str  # unique and lasting
    at: datetime
    kind: str
    about: str
    link: str
    change: Change
    note: str = ""


def atom_feed(
    connection: sa.Connection, account_id: int, kind: FeedKind, web_url: str, say: Translator
) -> bytes:
    """The account's newest entries. An entry's id is the same on every read."""
    entries = list(_changes(connection, account_id, say)) if kind != "references" else []
    entries += _references(connection, account_id, say) if kind != "changes" else []
    entries = sorted(entries, key=lambda entry: entry.at, reverse=True)
    since = _reach_from(entries[0].at) if entries else datetime.now(UTC)
    entries = [entry for place, entry in enumerate(entries) if place < MIN_ENTRIES or entry.at >= since]
    feed = etree.Element(f"{{{_NAMESPACE}}}feed", nsmap={None: _NAMESPACE})  # type: ignore[dict-item]
    _add(feed, "id", _urn(f"{web_url} {account_id} {kind}"))
    titles = {"changes": say("webref: changes"), "references": say("webref: references")}
    _add(feed, "title", titles.get(kind, "webref"))
    _add(feed, "updated", (entries[0].at if entries else datetime.now(UTC)).isoformat())
    _add(_add(feed, "author"), "name", "webref")
    if web_url:
        _add(feed, "link", href=web_url)
    for entry in entries:
        _add_entry(feed, entry, say)
    return etree.tostring(feed, encoding="utf-8", xml_declaration=True, pretty_print=True)


def _add_entry(feed: etree._Element, entry: _FeedEntry, say: Translator) -> None:
    element = _add(feed, "entry")
    kind = say.pgettext("code", entry.kind)
    said = as_line(entry.change, say, _IN_TITLE) or shortened(entry.link, _IN_TITLE)
    _add(element, "id", _urn(entry.name))
    _add(element, "title", f"{shortened(entry.about, _IN_TITLE)} ({kind}): {said}")
    _add(element, "updated", entry.at.isoformat())
    _add(element, "link", href=shortened(entry.link, _MAX_CONTENT))
    _add(element, "category", term=entry.kind)
    note = entry.note and f"<p><small>{html.escape(entry.note)}</small></p>"
    _add(element, "content", _content(entry.change, say) + note, type="html")


def _content(change: Change, say: Translator) -> str:
    short = in_short(change, _MAX_CONTENT)
    if note := address_note(change.text, change.old_text, change.link, say):
        marked = [("span", short.text), ("em", f"{note}: {shortened(change.link or '', _MAX_CONTENT)}")]
    else:
        marked = [("del", short.old_text), ("ins" if short.old_text else "span", short.text)]
    paragraphs = [("b", short.context), *marked]
    return "".join(f"<p><{tag}>{html.escape(text)}</{tag}></p>" for tag, text in paragraphs if text)


def _add(parent: etree._Element, name: str, text: str | None = None, **attributes: str) -> etree._Element:
    element = etree.SubElement(parent, f"{{{_NAMESPACE}}}{name}", attributes)
    element.text = text
    return element


def _urn(name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, name).urn


def _reach_from(newest: datetime) -> datetime:
    return min(newest, datetime.now(UTC)) - REACH


def _newest(
    connection: sa.Connection, query: sa.Select[Any], at: sa.ColumnElement[datetime]
) -> Sequence[sa.Row[Any]]:
    """`query` gives the newest first."""
    rows = connection.execute(query.limit(MIN_ENTRIES)).all()
    if len(rows) == MIN_ENTRIES and rows[-1].at >= (since := _reach_from(rows[0].at)):
        return connection.execute(query.where(at >= since)).all()
    return rows


def _changes(connection: sa.Connection, account_id: int, say: Translator) -> Iterator[_FeedEntry]:
    query = (
        sa.select(changes, *sites.c["url", "title", "url_digest"], visits.c.model_summary)
        .join_from(changes, sites, changes.c.site_id == sites.c.id)
        .join(visits, changes.c.visit_id == visits.c.id)
        .where(changes.c.account_id == account_id)
        .order_by(changes.c.at.desc(), changes.c.id.desc())
    )
    summarised = set()
    for row in _newest(connection, query, changes.c.at):
        name, link = f"change {row.url_digest} {row.at} {row.id}", row.link or as_url(row.url)
        summary = None if row.visit_id in summarised else as_model_written(row.model_summary, say)
        summarised.add(row.visit_id)
        yield _FeedEntry(name, row.at, row.kind, row.title or row.url, link, change_of(row), summary or "")


def _references(connection: sa.Connection, account_id: int, say: Translator) -> Iterator[_FeedEntry]:
    seen = seen_events(account_id)
    query = sa.select(seen).where(seen.c.target_digest.in_(target_digests(account_id)))
    for row in _newest(connection, query.order_by(seen.c.at.desc(), seen.c.event_id.desc()), seen.c.at):
        name = f"reference {row.target_digest} {row.at} {row.event_id}"
        about = say("Reference to {target}", target=row.target)
        about = about if row.target_kind == "url" else say("Mention of {target}", target=row.target)
        note = published_note(event_of(row._mapping).published_at, say)
        change = Change(kind="edited", text=row.said, old_text=row.old_passage)
        yield _FeedEntry(name, row.at, row.kind, about, as_url(row.url), change, note)
