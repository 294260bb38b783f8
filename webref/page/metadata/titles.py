"""The parts of a title, and the links that carry a site's name."""

import re

from webref.text.scripts import JAPANESE

# "Prices | Acme", "Prices - Acme", "Acme » Prices", "料金：アクメ", "料金 -アクメ"
_BETWEEN_PARTS = (
    r"[|｜│┃¦•»«‹›／—]|::|――|--+|\s[-–―－‐·/:>＞<~]\s"
    rf"|(?<=[{JAPANESE}])(?:\s?[-－–]\s|\s[-－–]|[：:_])|(?<=\s)[-－](?=[{JAPANESE}])"
)
# These also stand inside a headline: "Acme: tools that last", "【公式】アクメ", "アクメ/東京"
_WITHIN_PARTS = (
    r"[·∙＞＜【】：―–‐]|\s[-−ー~〜～/>・]+\s|:\s|\s:|\s-|-\s" rf"|(?<=[^\x00-\x7f])[-－:/]|-(?=[{JAPANESE}])"
)
_COARSE = re.compile(_BETWEEN_PARTS)
_FINE = re.compile(f"{_BETWEEN_PARTS}|{_WITHIN_PARTS}")
# Past this a title is a list of keywords.
MAX_TITLE = 320
# "/", "../", "index.html", "https://www.acme.example/ja/"
_HOME = re.compile(
    r"(?:(?:https?:)?//(?:www\.)?(?P<host>[^/]+))?(?:/|\./|(?:\.\./)+)?"
    r"(?:(?:en|ja|jp)/?|(?:index|top|home)\.\w{3,4})?"
)


def split_title(title: str, *, finely: bool = False) -> list[str]:
    """Splitting finely frees a name from its slogan, but may cut a headline in two."""
    parts = (_FINE if finely else _COARSE).split(title[:MAX_TITLE])
    return [part.strip() for part in parts if any(map(str.isalnum, part))]


def place_in_title(index: int, parts: list[str]) -> str:
    is_last = index == len(parts) - 1
    return ("last" if is_last else "middle") if index else ("only" if is_last else "first")


def leads_home(href: str, host: str) -> bool:
    """Whether a link on a page of that host goes to the site's top page."""
    home = _HOME.fullmatch(href) if href else None
    return home is not None and home["host"] in (None, host.removeprefix("www."))
