"""Reads made_up/, whose lines show the models cases that are rare in the corpus.

Each line is a type (d, p or c for description, page opinion and content opinion, with a sign) and a text, in
which [...] is the link, <...> another link, {...} the passage where it is not all of the text, ↵ a line
break, ¶ a new paragraph and ¶> a quotation.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from webref.page import Page
from webref.vocabulary import PassageType, Polarity

TARGET = "https://target.example/"
_TYPES: dict[str, PassageType] = {"d": "description", "p": "page_opinion", "c": "content_opinion"}
_POLARITIES: dict[str, Polarity] = {"": "neutral", "+": "positive", "-": "negative"}


class MadeUp(NamedTuple):
    page: Page
    passage: str
    type: PassageType
    polarity: Polarity


def made_up_lines() -> Iterator[MadeUp]:
    for path in sorted(Path(__file__).with_name("made_up").glob("*.txt")):
        for kind, sign, text in re.findall(r"^([dpc])([+-]?) (.+)", path.read_text(encoding="utf-8"), re.M):
            html = re.sub(r"<(.+?)>", r'<a href="https://other.example/">\1</a>', re.sub("[{}]", "", text))
            html = re.sub(r"\[(.+?)\]", rf'<a href="{TARGET}">\1</a>', html)
            html = re.sub("¶>([^¶]*)", r"<blockquote>\1</blockquote>", html)
            page = Page("<p>" + html.replace("¶", "<p>").replace("↵", "<br>"), "https://referrer.example/")
            yield MadeUp(page, re.sub(r"^.*\{|\}.*$|[][<>¶↵]", "", text), _TYPES[kind], _POLARITIES[sign])
