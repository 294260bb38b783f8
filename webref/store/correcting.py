"""Makes, lists and undoes an account's corrections. Bad input raises InputError and changes nothing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal

import sqlalchemy as sa

from webref.errors import InputError
from webref.items import Reference
from webref.references.corrections import OF_THE_PAGE, OF_THE_WORDS, CorrectedField, Correction, checked_value
from webref.references.marks import mentions_of
from webref.references.mentions import ID_PART, mention_named, page_id
from webref.store.brands import key_of_target
from webref.store.corrections import correction_of, corrections, lock_corrections, refresh_where
from webref.store.mentions import page_conditions
from webref.store.references import SHARED, overlays, reference_of, references
from webref.store.schema import Selection, chunks, digest, url_digest
from webref.store.targets import target_digests
from webref.store.views import OPERATOR, seen_references
from webref.text.cleaning import shortened
from webref.text.folding import fold
from webref.urls import ListedUrl, host_key, host_of

_MENTION_ID = re.compile(r"(m[0-9a-f]{12})-([0-9a-f]{6})")
# Whether it has an effect now: the author may have reworded its passage, or that may have left the page.
# A site is absent while no page of it is stored.
Status = Literal["applied", "reworded", "absent"]
_Row = Mapping[Any, Any]


@dataclass(frozen=True, kw_only=True)
class Subject:
    """What is corrected, as a user names it: one of the first three."""

    mention: str | None = None
    url: str | None = None
    site: str | None = None
    target: str | None = None  # with `url`


@dataclass(frozen=True, kw_only=True)
class ListedCorrection(Correction):
    status: Status


def correct(
    connection: sa.Connection,
    account_id: int,
    subject: Subject,
    values: Mapping[CorrectedField, str | None],
    *,
    among_everyones: bool = False,
) -> list[ListedCorrection]:
    """One correction for each field, in place of an earlier one of the same field and subject."""
    if sum(part is not None for part in (subject.mention, subject.url, subject.site)) != 1:
        raise InputError("name one mention, one page or one site")
    if subject.target is not None and subject.url is None:
        raise InputError("a target goes only with a page's URL")
    if not values:
        raise InputError("say what to correct: a polarity, type, publisher, its kind or a date")
    now = datetime.now(UTC)
    given = [Correction(field=name, value=checked_value(name, text), at=now) for name, text in values.items()]
    lock_corrections(connection, to_change=True)
    if subject.site is not None:
        made = [_of_site(one, subject.site) for one in given]
    else:
        rows = _named_rows(connection, account_id, subject, None if among_everyones else account_id)
        made = [_of_page(one, subject, rows) for one in given]
    ids = [_save(connection, account_id, one) for one in made]
    _refresh(connection, made[0])
    return list_corrections(connection, account_id, ids)


def undo(connection: sa.Connection, account_id: int, correction_id: int) -> ListedCorrection:
    lock_corrections(connection, to_change=True)
    for one in list_corrections(connection, account_id, [correction_id] if correction_id < 2**63 else []):
        connection.execute(corrections.delete().where(corrections.c.id == one.id))
        _refresh(connection, one)
        return one
    raise InputError(f"there is no correction {correction_id}")


def list_corrections(
    connection: sa.Connection, account_id: int, ids: Sequence[int] | None = None
) -> list[ListedCorrection]:
    """The oldest first."""
    query = sa.select(corrections).where(corrections.c.account_id == account_id).order_by(corrections.c.id)
    query = query if ids is None else query.where(corrections.c.id.in_(ids))
    listed = list(map(correction_of, connection.execute(query).mappings()))
    # Of the rows of one page and target, the one that the account sees comes last.
    order = (references.c.audience == account_id, references.c.audience == SHARED, references.c.fetched_at)
    touched = sa.select(references).join(overlays).where(overlays.c.account_id == account_id).order_by(*order)
    pages = {
        (row["url_digest"], row["target_digest"]): reference_of(row)
        for chunk in chunks({one.url_digest for one in listed if one.wordings})
        for row in connection.execute(touched.where(references.c.url_digest.in_(chunk))).mappings()
    }
    return [
        ListedCorrection(
            **vars(one),
            status=_site_status(connection, account_id, one.site)
            if one.site
            else _status(one, pages.get((one.url_digest, one.target_digest))),
        )
        for one in listed
    ]


def _site_status(connection: sa.Connection, account_id: int, site: str) -> Status:
    """By the pages that it hides from this account, so that it tells nothing of another's."""
    on_site = Selection(site=site).conditions(references.c.host, references.c.found_at)
    hidden = sa.select(references.c.id).join(overlays).where(overlays.c.account_id == account_id, *on_site)
    if account_id != connection.scalar(sa.select(OPERATOR)):
        hidden = hidden.where(references.c.target_digest.in_(target_digests(account_id)))
    return "applied" if connection.scalar(hidden.limit(1)) else "absent"


def _status(one: Correction, page: Reference | None) -> Status:
    marks = page.private.marks[: len(mentions_of(page))] if page else []
    if not one.wordings or any(map(one.covers, marks)):
        return "applied"
    return "reworded" if any(map(one.knows, marks)) else "absent"


def _of_site(one: Correction, text: str) -> Correction:
    site = _listed(text)
    if one.field != "hidden":
        raise InputError("a whole site can only be hidden; correct a page or a mention")
    if site.key != host_key(site.url):
        raise InputError(f"a site is a host with no path, such as {host_of(site.url)}")
    return replace(one, site=host_of(site.url).removeprefix("www."))


def _named_rows(
    connection: sa.Connection, account_id: int, subject: Subject, viewer: int | None
) -> Sequence[_Row]:
    seen = seen_references(viewer)
    query = sa.select(seen).where(*page_conditions(seen, Selection(account_id=viewer))).order_by(seen.c.id)
    if subject.url is not None:
        query = query.where(seen.c.url_digest == url_digest(_listed(subject.url).url))
        if subject.target is not None:
            key = key_of_target(connection, account_id, subject.target)
            query = query.where(seen.c.target_digest == digest(key))
        if rows := connection.execute(query).mappings().all():
            return rows
        about = f" about {subject.target}" if subject.target else ""
        raise InputError(f"no page {subject.url}{about} is stored, or it is hidden")
    page, name = _id_parts(subject)
    first, last = (page[1 : 1 + ID_PART].ljust(32, digit) for digit in "0f")
    for row in connection.execute(query.where(seen.c.url_digest.between(first, last))).mappings().all():
        if page_id(row["target_digest"], row["url_digest"]) == page and mention_named(
            reference_of(row), name
        ):
            return [row]
    raise InputError(f"there is no mention {page}-{name}: it has left its page, or it is hidden")


def _id_parts(subject: Subject) -> tuple[str, str]:
    if match := _MENTION_ID.fullmatch(fold(subject.mention or "").strip()):
        return match[1], match[2]
    shown = shortened(subject.mention or "", 40)
    raise InputError(f"'{shown}' is not a mention's id, such as m3fa91c0b7d2e-9c1e40")


def _of_page(one: Correction, subject: Subject, rows: Sequence[_Row]) -> Correction:
    """Who published a page, and when, is so for all targets."""
    row, reference = rows[0], reference_of(rows[0])
    one = replace(one, url=row["url"], url_digest=row["url_digest"])
    of_target = replace(one, target=row["target"], target_digest=row["target_digest"])
    if subject.mention is not None and one.field not in OF_THE_PAGE:
        mention = mention_named(reference, _id_parts(subject)[1])
        assert mention is not None
        mark = next(mark for mark in reference.private.marks if mention.id.endswith(mark["id"]))
        wordings = {mark["id"]: mark["wordings"][mark["id"]]}
        return replace(of_target, mention=mention.id, passage=mention.passage, wordings=wordings)
    if one.field not in OF_THE_WORDS:
        return of_target if one.field == "hidden" and subject.target is not None else one
    if len(rows) > 1:
        names = shortened(", ".join(row["target"] for row in rows), 200)
        raise InputError(f"this page speaks of several targets, so name one of them: {names}")
    marks = reference.private.marks[: len(mentions_of(reference))]
    wordings = {mark["id"]: mark["wordings"][mark["id"]] for mark in marks}
    return replace(of_target, passage=reference.passage, wordings=wordings)


def _save(connection: sa.Connection, account_id: int, one: Correction) -> int:
    row = asdict(one) | {"account_id": account_id}
    key = ("account_id", "field", "site", "url_digest", "target_digest", "mention")
    connection.execute(corrections.delete().where(*(corrections.c[name] == row[name] for name in key)))
    del row["id"]
    return int(connection.execute(corrections.insert().values(row).returning(corrections.c.id)).scalar_one())


def _refresh(connection: sa.Connection, one: Correction) -> None:
    if one.site:
        refresh_where(
            connection, *Selection(site=one.site).conditions(references.c.host, references.c.found_at)
        )
    else:
        refresh_where(connection, references.c.url_digest == one.url_digest)


def _listed(text: str) -> ListedUrl:
    try:
        return ListedUrl.parse(text)
    except InputError as error:
        raise InputError(f"'{shortened(text, 80)}': {error}") from None
