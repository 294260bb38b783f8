"""Pages made from made_up/, which show the passage models layouts that are rare in the corpus.

Each line is HTML in which [...] is the link, ⟨...⟩ another link, and {...} the passage, if there is one.
A $slot is filled from words.toml.
"""

import random
import re
import tomllib
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from webref.page import Link, Page

_FOLDER = Path(__file__).with_name("made_up")
_TARGETS = ("https://target.example/", "https://target.example/notes", "https://target.example/go/1?id=2")
_ARTICLE = "<h1>$topic</h1><div>" + "$aside " * 30 + "</div>"
# A layout is the same alone, under a title and at the end of an article.
_SETTINGS = ("{}", "{}", "<h1>$topic</h1>{}", _ARTICLE + "{}", _ARTICLE + "{}")


def made_up_links() -> Iterator[tuple[Page, Link, str | None]]:
    """Each with its passage."""
    yield from map(_example, _lines("prose.txt"), cycle(_TARGETS))
    languages = tomllib.loads((_FOLDER / "words.toml").read_text(encoding="utf-8"))
    for layout in _lines("layouts.txt"):
        for words in languages.values():
            chance = random.Random(layout + words["name"][0])
            for setting in _SETTINGS:
                yield _example(_filled(setting.format(layout), words, chance), chance.choice(_TARGETS))


def _lines(name: str) -> list[str]:
    lines = (_FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _filled(layout: str, words: dict[str, list[str]], chance: random.Random) -> str:
    slots = words | {
        "same": [chance.choice(words["name"])],
        "url": [f"https://{host}.example/" for host in ("alder", "reed", "loom", "quill")],
    }
    return re.sub(r"\$([a-z]+)", lambda slot: chance.choice(slots[slot[1]]), layout)


def _example(line: str, target: str) -> tuple[Page, Link, str | None]:
    html = re.sub(r"\[(.+?)\]", rf'<a href="{target}">\1</a>', re.sub("[{}]", "", line))
    html = re.sub("⟨(.+?)⟩", r'<a href="https://other.example/">\1</a>', html)
    page = Page(html.replace("<iframe>", f'<iframe src="{target}">'), "https://referrer.example/")
    marked = re.search(r"\{(.+)\}", line)
    link = next(link for link in page.links if link.url == target)
    return page, link, re.sub("<.+?>", "", marked[1]) if marked else None
