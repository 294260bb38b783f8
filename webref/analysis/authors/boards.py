"""Posts that only a line of text announces, as on 2ch-style boards and in older comment lists."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webref.analysis.authors.names import name_in
from webref.text.dates import DATE, find_date, has_year

_NUMBER = r"(?P<number>\d{1,4})(?:\s?[:：.]\s?|\s|(?=[^\d\s/年月.-]))"
_LABEL = r"(?:投稿者|お?名前|Name|From)\s?[:：]\s?"
_NAME = r"(?P<name>[^\n]{1,60}?)(?:\s?[\[［][^\]］\n]{0,40}[\]］])?\s?[-|｜:：]?"
_DAY = rf"\s{{0,3}}(?:投稿日|日時|Date)?\s?[:：]?\s?(?<!\d)(?P<date>{DATE})"
# The year and the time tell a numbered post from a numbered row of a timetable or a changelog.
_TIME = r"[^\n]{0,20}\d:\d\d"
_HEADS = (
    # 12 ：名無しさん：2024/05/01(水) 10:00:00 ID:abc
    re.compile(rf"^{_NUMBER}(?:{_LABEL})?{_NAME}{_DAY}{_TIME}[^\n]*", re.MULTILINE),
    # 題名 投稿者：花子 投稿日：2024/05/01
    re.compile(rf"^[^\n]{{0,80}}?{_LABEL}{_NAME}{_DAY}[^\n]*", re.MULTILINE),
)
# Movable Type and its heirs sign a comment at its foot.
_FOOT = re.compile(
    r"^(?:Posted by|投稿者?)[:：]?\s?(?P<name>[^\n|]{1,40}?) ?(?:\||\bat\b|日時[:：])(?P<when>[^\n]{6,50})$",
    re.MULTILINE,
)
_COMMENTS_HEADING = re.compile(
    r"^(?:\d+ )?(?:comments?|(?:この記事への)?コメント(?:一覧)?)\s?(?:[(（]\d+[)）])?:?$",
    re.MULTILINE | re.IGNORECASE,
)


class TextPost(NamedTuple):
    author: str
    start: int
    end: int
    body: str
    opens_thread: bool


def text_posts(text: str) -> list[TextPost]:
    """One dated line with a name may be anything; two or more alike are a board."""
    posts = max((list(_headed(text, pattern)) for pattern in _HEADS), key=len)
    # A signature reads like the head of the next post, and the entry itself may have one more.
    signed = list(_signed(text))
    return posts if len(posts) > len(signed) + 1 else signed


def _headed(text: str, pattern: re.Pattern[str]) -> Iterator[TextPost]:
    dated = (head for head in pattern.finditer(text) if has_year(head["date"]))
    heads = [head for head in dated if any(map(str.isalpha, head["name"]))]
    for index, head in enumerate(heads):
        end = heads[index + 1].start() if index + 1 < len(heads) else _last_end(text, head.end())
        body = text[head.end() : end].rstrip()
        if body:
            is_first = int(head.groupdict().get("number") or 0) == 1
            yield TextPost(head["name"].strip(" \t:："), head.start(), head.end() + len(body), body, is_first)


def _last_end(text: str, head_end: int) -> int:
    """Nothing marks the end of the last post, so it keeps one block."""
    end = text.find("\n\n", head_end + 2)
    return len(text) if end < 0 else end


def _signed(text: str) -> Iterator[TextPost]:
    """Only below a heading that says comments, since entries are signed in the same way."""
    if heading := _COMMENTS_HEADING.search(text):
        start = heading.end()
        for foot in _FOOT.finditer(text, start):
            if find_date(foot["when"]) and (name := name_in(foot["name"])):
                body = text[start : foot.start()].lstrip()
                yield TextPost(name, foot.start() - len(body), foot.end(), body, opens_thread=False)
                start = foot.end()
