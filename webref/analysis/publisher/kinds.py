"""What kind of body a publisher is."""

import re
from collections.abc import Iterable
from typing import get_args

from webref.learning.linear import Features, Weights, dot
from webref.page import Page
from webref.text.scripts import HIRAGANA, KANJI, KATAKANA
from webref.urls import site_of
from webref.vocabulary import PublisherKind

KINDS: tuple[PublisherKind, ...] = get_args(PublisherKind)
_COMPANY_FORM = re.compile(r"(?:株式|有限|合同|合資|合名)会社|[(（][株有][)）]|[㈱㈲]")
_OF_NAME = (
    *("body=", "legal_form", "personal_name", "family=person", "cut=owner", "holds=owner"),
    *("rule=", "shape=", "domain=", "length=", "latin_", "lower_"),
)
# Words, without the cost of a tokeniser.
_WORD = re.compile(f"[a-z]{{2,}}|[{KATAKANA}]{{2,}}|[{KANJI}]{{2}}|[{HIRAGANA}]{{3,4}}")
_FOLDER = re.compile(r"(?:(?:https?:)?//([^/]+))?(?:\.{0,2}/)*([^/?#:]{0,20})")
# The characters and links at each end of a page: its menus and its footer.
_END_TEXT, _END_LINKS = 1500, 70
# How far all the words together, and all the folders, may outweigh one sign.
_WORDS_WEIGHT, _FOLDERS_WEIGHT = 6, 3


def site_words(page: Page) -> dict[str, float]:
    """What the site's menus offer, and what it calls the folders that they lead to."""
    site, links = site_of(page.url), page.find("a")
    places = (_FOLDER.match(link.get("href")) for link in links[:_END_LINKS] + links[-_END_LINKS:])
    folders = " ".join(place[2] for place in places if place and (place[1] or site).endswith(site))
    return {
        f"suffix={site.partition('.')[2]}": 1.0,
        **_bag("word", f"{page.text[:_END_TEXT]} {page.text[-_END_TEXT:]}", _WORDS_WEIGHT),
        **_bag("folder", folders, _FOLDERS_WEIGHT),
    }


def _bag(prefix: str, text: str, weight: float) -> dict[str, float]:
    words = sorted(set(_WORD.findall(text.lower())))
    return dict.fromkeys((f"{prefix}={word}" for word in words), weight / max(len(words), 10) ** 0.5)


def name_signs(name: str, chosen: Features, others: Iterable[Features], site_features: set[str]) -> Features:
    """Other well-attested names count too: a brand, a name in English."""
    signs = {"bias", *site_features}
    signs |= {feature for feature in chosen if feature.startswith(_OF_NAME) and "&" not in feature}
    signs |= {f"name={word}" for word in _WORD.findall(name.lower())}
    if "body" not in chosen:
        signs |= {f"plain_name&{sign}" for sign in site_features & {"personal_site", "japanese"}}
    prefix = "other_" if "body" in chosen else ""
    signs |= {prefix + feature for other in others for feature in other if feature.startswith("body=")}
    return dict.fromkeys(sorted(signs), 1.0)


def kind_options(signs: Features) -> list[Features]:
    """The features of each of KINDS."""
    return [{f"{kind}:{sign}": value for sign, value in signs.items()} for kind in KINDS]


def best_kind(signs: Features, weights: Weights) -> PublisherKind:
    scores = [dot(features, weights) for features in kind_options(signs)]
    return KINDS[scores.index(max(scores))]


def by_legal_form(name: str, guess: PublisherKind) -> PublisherKind:
    """A 株式会社 is a business, whatever the rest of its name suggests."""
    return "company" if guess != "media" and _COMPANY_FORM.search(name) else guess
