"""Fits the waiting notices into one message."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from webref.output.translation import Translator
from webref.store.alerts import Notice
from webref.text.cleaning import shortened

# Opens a notice's first line where that is the reader's summary, which is not one of its items.
SUMMARY_MARK = "» "
_MAX_TITLE = 120
# A zero-width space disarms each of these in a chat.
_CHAT_MARKUP = re.compile(
    r"(?<![\w/])@(?=[\w&])|<(?=[!@#])"  # what would page a whole channel or a person
    r"|<(?=[A-Za-z/])|\](?=[(:])"  # a tag, or a link or picture that hides its address
    r"|`(?=`)|~(?=~)|\|(?=\|)"  # what would swallow, strike out or cover what follows
)
# A line's mark follows the labels of its filters.
_REMOVAL = re.compile(r"(?:\[[^\]]*\] )*- ")
_CHANGE = re.compile(r"(?:\[[^\]]*\] )*[-+~] ")
_LINK_AT_END = re.compile(r" https?://\S+$")
_LEAST_LINE = 30


def compose(
    notices: Sequence[Notice], room: int, web_url: str, say: Translator, *, is_chat: bool
) -> tuple[str, str]:
    """A title and a body that together are at most `room` characters. The body says what was left out."""
    notices = sorted(notices, key=_urgency)
    title = shortened(_disarmed(_title(notices, say), is_chat), min(_MAX_TITLE, room // 4))
    total = sum(notice.total or 1 for notice in notices)
    paths = {notice.path for notice in notices}
    link = web_url.rstrip("/") + (paths.pop() if len(paths) == 1 else "/changes")
    room -= len(title) + len(_rest(total, link, say)) + 2
    parts, shown = [""] * len(notices), 0
    spare = room // 3  # for summaries, which must not crowd out the pages' own words
    items = _items(notices)
    unheard = len(set(map(_speaker, notices)))  # each has one of the first items
    is_crowded = room < sum(len(_opening(notices[place], line, is_chat)) for place, line in items[:unheard])
    for place, line in items:
        notice = notices[place]
        piece = _as_lines([line], is_chat) if parts[place] else _opening(notice, line, is_chat)
        if unheard and is_crowded:
            piece = _cut_to(room // unheard, notice, line, is_chat)
        elif not parts[place] and not is_crowded:
            fuller = _opening(notice, "\n".join(filter(None, (_summary(notice), line))), is_chat)
            owed = sum(
                len(_opening(notices[at], text, is_chat)) for at, text in items[shown + 1 : shown + unheard]
            )
            if len(fuller) <= min(room - owed, len(piece) + spare):
                piece, spare = fuller, spare - len(fuller) + len(piece)
        if len(piece) > room:
            break
        parts[place] += piece
        room, shown, unheard = room - len(piece), shown + 1, max(unheard - 1, 0)
    return title, ("".join(parts) + (_rest(total - shown, link, say) if shown < total else "")).strip()


def published_note(published_at: str | None, say: Translator) -> str:
    if published_at is None:
        return say("date of publication unknown")
    return say("published {day}", day=published_at.partition("T")[0])


def _urgency(notice: Notice) -> tuple[bool, bool, int, int]:
    """A watch's health, then removals. Short ones first, so that one busy page does not crowd out others."""
    removals = len(list(filter(_REMOVAL.match, notice.lines)))
    return bool(notice.total), not removals, removals, notice.total


def _title(notices: Sequence[Notice], say: Translator) -> str:
    if len(notices) == 1:
        return notices[0].heading
    of_sites = [one for one in notices if one.url and one.lines and _CHANGE.match(one.lines[-1])]
    of_health = [one for one in notices if one.url and not (one.lines and _CHANGE.match(one.lines[-1]))]
    changes, mentions = sum(one.total for one in of_sites), sum(one.total for one in notices if not one.url)
    sites = say.ngettext("{n} site", "{n} sites", len({one.path for one in of_sites}))
    health = say.ngettext("{n} notice about a watch", "{n} notices about watches", len(of_health))
    said = (
        (of_health, of_health[0].heading if len(of_health) == 1 else health),
        (changes, say.ngettext("{n} change on {name}", "{n} changes on {name}", changes, name=sites)),
        (mentions, say.ngettext("{n} mention", "{n} mentions", mentions)),
    )
    return " · ".join(words for count, words in said if count)


def _speaker(notice: Notice) -> tuple[str, str]:
    """Those that share the room: a site, however many visits have gathered, or a target."""
    return (notice.path, notice.url) if notice.url else (notice.path, notice.heading)


def _items(notices: Sequence[Notice]) -> list[tuple[int, str]]:
    """Each line with its notice's place, in the order in which they are given room.

    Every site has one line, then they take turns with their removals, and then with the rest.
    """
    lines = [
        (bool(line) and not _REMOVAL.match(line), place, line)
        for place, notice in enumerate(notices)
        for line in notice.lines[bool(_summary(notice)) :] or [""]
    ]
    turns: Counter[tuple[str, str]] = Counter()
    ranked = []
    for can_wait, place, line in sorted(lines, key=lambda one: one[0]):
        turn = turns[speaker := _speaker(notices[place])]
        turns[speaker] += 1
        ranked.append((turn > 0, can_wait, turn, place, line))
    return [(place, line) for *_, place, line in sorted(ranked)]


def _opening(notice: Notice, line: str, is_chat: bool) -> str:
    return _as_lines(("\n" + notice.heading, notice.url, line), is_chat)


def _cut_to(share: int, notice: Notice, line: str, is_chat: bool) -> str:
    """A site's opening within its share of the room, though never too short to say anything."""
    if len(whole := _opening(notice, line, is_chat)) <= share:
        return whole
    left = share - len(_opening(notice, "", is_chat)) - 1
    if left < _LEAST_LINE:
        notice = replace(notice, heading=shortened(notice.heading, max(share // 2, _LEAST_LINE)), url="")
        left = share - len(_opening(notice, "", is_chat)) - 1
    # Half a link leads nowhere.
    return _opening(notice, shortened(_LINK_AT_END.sub("", line), max(left, _LEAST_LINE)), is_chat)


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
    return _CHAT_MARKUP.sub(lambda mark: mark[0] + "\u200b", text) if is_chat else text
