"""Fits the waiting notices into one message."""

import re
from collections.abc import Sequence

from webref.output.translation import Translator
from webref.store.alerts import Notice
from webref.text.cleaning import shortened

# Opens a notice's first line where that is the reader's summary, which is not one of its items.
SUMMARY_MARK = "» "
_MAX_TITLE = 120
# What would page a whole channel or a person. A zero-width space disarms it.
_MENTION = re.compile(r"(?<![\w/])@(?=[\w&])|<(?=[!@#]|https?:)")
# A line's mark follows the labels of its filters.
_REMOVAL = re.compile(r"(?:\[[^\]]*\] )*- ")


def compose(
    notices: Sequence[Notice], room: int, web_url: str, say: Translator, *, is_chat: bool
) -> tuple[str, str]:
    """A title and a body that together are at most `room` characters. The body says what was left out."""
    notices = sorted(notices, key=_urgency)
    heading = notices[0].heading
    if others := len(notices) - 1:
        heading = say.ngettext("{first} and {n} other", "{first} and {n} others", others, first=heading)
    title = shortened(_disarmed(heading, is_chat), min(_MAX_TITLE, room // 4))
    total = sum(notice.total or 1 for notice in notices)
    link = web_url.rstrip("/") + (notices[0].path if len(notices) == 1 else "/changes")
    room -= len(title) + len(_rest(total, link, say)) + 2
    parts, shown = [""] * len(notices), 0
    spare = room // 3  # for summaries, which must not crowd out the pages' own words
    for place, line in _items(notices):
        notice = notices[place]
        head = () if parts[place] else ("\n" + notice.heading, notice.url)
        piece = _as_lines((*head, line), is_chat)
        fuller = _as_lines((*head, _summary(notice), line), is_chat) if head else piece
        if len(fuller) <= min(room, len(piece) + spare):
            piece, spare = fuller, spare - len(fuller) + len(piece)
        if len(piece) > room:
            break
        parts[place] += piece
        room, shown = room - len(piece), shown + 1
    return title, ("".join(parts) + (_rest(total - shown, link, say) if shown < total else "")).strip()


def published_note(published_at: str | None, say: Translator) -> str:
    if published_at is None:
        return say("date of publication unknown")
    return say("published {day}", day=published_at.partition("T")[0])


def _urgency(notice: Notice) -> tuple[bool, bool, int, int]:
    """A watch's health, then removals. Short ones first, so that one busy page does not crowd out others."""
    removals = len(list(filter(_REMOVAL.match, notice.lines)))
    return bool(notice.total), not removals, removals, notice.total


def _items(notices: Sequence[Notice]) -> list[tuple[int, str]]:
    """Each line with its notice's place, in the order in which they are given room."""
    items = [
        (place, line)
        for place, notice in enumerate(notices)
        for line in notice.lines[bool(_summary(notice)) :] or [""]
    ]
    return sorted(items, key=lambda item: bool(item[1]) and not _REMOVAL.match(item[1]))


def _rest(count: int, link: str, say: Translator) -> str:
    return "\n" + say.ngettext(
        "{n} more item left out. See all: {link}",
        "{n} more items left out. See all: {link}",
        count,
        link=link,
    )


def _summary(notice: Notice) -> str:
    return notice.lines[0] if notice.lines and notice.lines[0].startswith(SUMMARY_MARK) else ""


def _as_lines(lines: Sequence[str], is_chat: bool) -> str:
    return _disarmed("\n".join(filter(None, lines)), is_chat) + "\n"


def _disarmed(text: str, is_chat: bool) -> str:
    return _MENTION.sub(lambda mark: mark[0] + "\u200b", text) if is_chat else text
