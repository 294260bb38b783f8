"""Signs that a line names the site rather than the page."""

import re
from itertools import islice

from webref.page import Page
from webref.page.metadata import metadata_of
from webref.page.metadata.titles import leads_home
from webref.text.folding import letters
from webref.urls import host_of

_SITE_WORD = re.compile(
    r"株式会社|有限会社|法人|公式|(?:ホームページ|サイト|ブログ|新聞|センター"
    r"|協会|研究会|ゼミ|クラブ|医院|クリニック|日記|雑記帳?|備忘録|連盟|病院|財団|研究室|大学|[市区町村県]"
    r"|blog|forums?|community|docs|documentation|wiki|magazine|news|times|inc|llc|com|org|net|jp)$"
)
# The logo comes among the first of these links, and its label is short.
_MAX_HOME_LINKS = 8
_MAX_LABEL = 160


class SiteSigns:
    def __init__(self, page: Page, declared_names: list[str]) -> None:
        self.names = set(map(letters, declared_names)) - {""}
        self.host = letters(host_of(page.url))
        self.copyright = letters(metadata_of(page).copyright)
        self.home_labels = _home_labels(page)

    def marks(self, key: str) -> list[str]:
        """`key` is the line's letters."""
        signs = {
            "site_name": key in self.names,
            "site_like": any(
                key in name or (name in key and len(name) * 2 > len(key)) for name in self.names
            ),
            "in_host": len(key) > 2 and key.removeprefix("the") in self.host,
            "in_copyright": key in self.copyright,
            "home_link": any(key in label for label in self.home_labels),
            "site_word": _SITE_WORD.search(key),
        }
        return [name for name, holds in signs.items() if holds]


def _home_labels(page: Page) -> list[str]:
    """What the links to the top page say, which is usually the site's name."""
    host = host_of(page.url)
    links = (
        link
        for link in page.find("a")
        if leads_home(link.get("href"), host) or "home" in link.get("rel") or "logo" in link.get("class")
    )
    labels = []
    for link in islice(links, _MAX_HOME_LINKS):
        image = link.node.css_first("img[alt]")
        labels.append(letters(f"{link.node.text()[:_MAX_LABEL]} {image.attributes['alt'] if image else ''}"))
    return labels
