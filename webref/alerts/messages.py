"""Fits the waiting notices into one message."""

import re
from collections.abc import Iterator, Sequence

from webref.output.translation import Translator
from webref.store.alerts import Notice
from webref.text.cleaning import shortened

_MAX_TITLE = 120
# What would page a whole channel or a person. A zero-width space disarms it.
_MENTION = re.compile(r"(?<![\w/])@(?=[\w&])|<(?=[!@#]|https?:)")


def compose(
    notices: Sequence[Notice], room: int, web_url: str, say: Translator, *, is_chat: bool
) -> tuple[str, str]:
    """A title and a body that together are at most `room` characters. The body says what was left out."""
    heading = notices[0].heading
    if others := len(notices) - 1:
        heading = say.ngettext("{first} and {n} other", "{first} and {n} others", others, first=heading)
    title = shortened(_disarmed(heading, is_chat), min(_MAX_TITLE, room // 4))
    total = sum(notice.total or 1 for notice in notices)
    link = web_url.rstrip("/") + (notices[0].path if len(notices) == 1 else "/changes")
    room -= len(title) + len(_rest(total, link, say)) + 2
    body, shown = "", 0
    for text, items in _pieces(notices):
        piece = _disarmed(text, is_chat) + "\n"
        if len(body) + len(piece) > room:
            break
        body, shown = body + piece, shown + items
    return title, (body + (_rest(total - shown, link, say) if shown < total else "")).strip()


def _pieces(notices: Sequence[Notice]) -> Iterator[tuple[str, int]]:
    """Each piece of text, and how many items it shows."""
    # Short ones first, so that one busy page does not crowd out a broken watch.
    for notice in sorted(notices, key=lambda notice: notice.total):
        yield "\n".join(filter(None, ("\n" + notice.heading, notice.url))), int(not notice.total)
        yield from ((line, 1) for line in notice.lines)


def _rest(count: int, link: str, say: Translator) -> str:
    return "\n" + say.ngettext(
        "{n} more item left out. See all: {link}",
        "{n} more items left out. See all: {link}",
        count,
        link=link,
    )


def _disarmed(text: str, is_chat: bool) -> str:
    return _MENTION.sub(lambda mark: mark[0] + "\u200b", text) if is_chat else text
