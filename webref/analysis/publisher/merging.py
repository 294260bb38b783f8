"""Weighs a page's own answer against one from elsewhere on its site."""

from dataclasses import dataclass, replace

from webref.analysis.publisher.lexicon import LEGAL_FORM, body_of
from webref.analysis.publisher.names import name_key
from webref.analysis.publisher.result import Publisher
from webref.text.folding import fold, letters
from webref.text.scripts import JAPANESE_LETTER

# Below this, one answer in five is wrong, which is worth a render or a request.
_SURE = 0.8
# An answer from another page must at least be likelier right than wrong.
_USABLE = 0.5
_NAMING_RULES = frozenset(
    {"operator", "company_name", "webmaster", "owner", "self_introduction", "json_ld_owner"}
)


@dataclass(frozen=True)
class Answers:
    own: Publisher  # the page's, or its About page's where that is better
    remembered: Publisher | None = None  # from another page of the site


def best_answer(answers: Answers) -> Publisher:
    own, other = answers.own, answers.remembered
    return better_of(own, other) if other and may_be_one_site(own, other) else own


def answer_for_site(own: Publisher, url: str, about: Publisher) -> Publisher:
    """What the site's other pages may be told. A guess from one page must not spread to them."""
    return better_of(seen_at(own, url) if is_sure(own) else Publisher(site_name=own.site_name), about)


def is_sure(publisher: Publisher) -> bool:
    return (publisher.confidence or 0) >= _SURE


def is_settled(publisher: Publisher) -> bool:
    """Sure, and more than a brand, behind which the About page may yet name an operator."""
    return is_sure(publisher) and not _is_brand(publisher)


def _is_brand(publisher: Publisher) -> bool:
    name = publisher.name or ""
    if LEGAL_FORM.search(name) or body_of(fold(name)) in ("government", "education", "nonprofit"):
        return False
    is_site_name = name_key(name) == name_key(publisher.site_name or "")
    return is_site_name and not any(evidence.rule in _NAMING_RULES for evidence in publisher.evidence)


def may_be_one_site(one: Publisher, other: Publisher) -> bool:
    """Two site names on one host are two sites, whatever their addresses say."""
    first, second = name_key(one.site_name or ""), name_key(other.site_name or "")
    return first in second or second in first


def seen_at(publisher: Publisher, url: str) -> Publisher:
    """The answer as other pages get it: its evidence says which page it is from."""
    return replace(publisher, evidence=tuple(replace(evidence, url=url) for evidence in publisher.evidence))


def better_of(own: Publisher, other: Publisher) -> Publisher:
    if other.name is None or (other.confidence or 0) < _USABLE or _is_romanised(other.name, own):
        return own
    if name_key(other.name) == name_key(own.name or ""):
        is_fuller = LEGAL_FORM.search(other.name) and not LEGAL_FORM.search(own.name or "")
        if not is_fuller and is_sure(own):
            return own
    elif (is_settled(other), other.confidence or 0) <= (is_settled(own), own.confidence or 0):
        return own
    return replace(other, site_name=own.site_name or other.site_name)


def _is_romanised(name: str, own: Publisher) -> bool:
    """Whether the page had that name too, and put its Japanese one in its place."""
    if JAPANESE_LETTER.search(name) or not JAPANESE_LETTER.search(own.name or ""):
        return False
    return any(name_key(name) in letters(evidence.text) for evidence in own.evidence)
