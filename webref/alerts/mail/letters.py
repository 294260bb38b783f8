"""A subscription's mail: what fits in a message, with the whole attached."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import sqlalchemy as sa

from webref.alerts.mail.layout import as_mail
from webref.alerts.mail.smtp import Attachment, Letter
from webref.config import Config
from webref.digest.build import Edition, build_digest
from webref.digest.formats import newspaper, outline
from webref.digest.formats.common import Phrases
from webref.digest.model import Digest
from webref.errors import InputError
from webref.output import markdown
from webref.output.links import href
from webref.output.translation import Translator, translator
from webref.report.overview.documents import as_document, passages_of
from webref.report.overview.outline import as_markdown, as_text
from webref.report.overview.period import Period
from webref.report.overview.reading import Reader
from webref.report.overview.wording import Wording
from webref.store.subscriptions import Subscription
from webref.store.targets import stored_targets

# Gmail cuts a message off at about 100 KB.
MAX_HTML_BYTES = 90_000
# A third more once encoded, which is under the 10 MB that many servers take.
MAX_ATTACHED_BYTES = 7_000_000
_LIST_LENGTHS = (100, 30, 10, 3, 1)
_MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html",
}


def write_letter(
    connection: sa.Connection, subscription: Subscription, since: date, until: date, config: Config
) -> Letter:
    """Both days are included, in local time."""
    say, owner = translator(subscription.language), subscription.account_id
    if subscription.target_id is None:
        edition = Edition(until, (until - since).days + 1, subscription.category)
        return digest_letter(build_digest(connection, owner, edition, config), say, config.web_url)
    found = stored_targets(connection, owner, target_id=subscription.target_id)
    if not found:
        raise InputError("its brand has been removed")
    reader = Reader(connection, owner, owner)
    record = reader.record(found[0])
    # By the day found, each mention is in one mail, though it is undated or was published long before.
    overview = reader.overview(record, Period(since, until, "found"))
    passages = passages_of(record, overview)
    files = [
        _file("report", until, kind, as_document(kind, overview, passages, say)) for kind in _MEDIA_TYPES
    ]
    wording = Wording(overview, say)
    subject = f"{wording.title()} · {wording.period()}"
    return _letter(subject, as_text(overview, say), as_markdown(overview, say), files, say, config.web_url)


def digest_letter(digest: Digest, say: Translator, web_url: str) -> Letter:
    phrases = Phrases(digest, say)
    subject = " · ".join(filter(None, (phrases.title(), digest.category, phrases.period())))
    files = [_file("digest", digest.until, "html", newspaper.to_html(digest, say).encode(errors="replace"))]
    for length in _LIST_LENGTHS:
        short = _shortened(digest, length)
        letter = _letter(
            subject, outline.to_text(short, say), outline.to_markdown(short, say), files, say, web_url
        )
        if len(letter.html.encode()) <= MAX_HTML_BYTES:
            break
    return letter


def _shortened(digest: Digest, length: int) -> Digest:
    """The counts stay, so that a list says how many it leaves out."""
    news = digest.references
    lists = {name: value[:length] for name, value in vars(news).items() if isinstance(value, list)}
    return replace(
        digest,
        top_stories=digest.top_stories[: length + 2],
        hot_words=digest.hot_words[: length + 2],
        filters=[replace(one, hits=one.hits[:length]) for one in digest.filters],
        removals=digest.removals[:length],
        references=replace(news, **lists),  # type: ignore[arg-type]
        active_sites=digest.active_sites[:length],
        archival_pages=digest.archival_pages[:length],
        days=[replace(day, items=day.items[:length]) for day in digest.days],
    )


def _file(stem: str, day: date, kind: str, content: bytes) -> Attachment:
    return Attachment(f"{stem}-{day}.{kind}", _MEDIA_TYPES[kind], content)


def _letter(
    subject: str, text: str, source: str, files: Sequence[Attachment], say: Translator, web_url: str
) -> Letter:
    attached: list[Attachment] = []
    notes = []
    for file in files:
        if sum(len(one.content) for one in (*attached, file)) <= MAX_ATTACHED_BYTES:
            attached.append(file)
        else:
            notes.append(say("{name} is too large to attach.", name=file.name))
    if attached:
        notes.insert(0, say("Attached in full: {names}", names=", ".join(one.name for one in attached)))
    sender = say("Sent by webref")
    foot = ["---", *map(markdown.escape, notes), markdown.link(sender, href(web_url))]
    html = as_mail("\n\n".join((source, *foot)), subject, say)
    return Letter(subject, "\n".join((text, "-- ", *notes, f"{sender} <{web_url}>\n")), html, attached)
