"""Gathers the mentions of each name."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from webref.analysis.publisher.lexicon import LEGAL_FORM
from webref.analysis.publisher.mentions import Mention
from webref.analysis.publisher.names import name_key
from webref.text.scripts import JAPANESE_LETTER

# Rules that say the same thing. A name given by several families is better attested.
FAMILIES = {
    rule: family
    for family, rules in {
        "notice": "copyright meta_copyright beside_copyright",
        "stated": "operator organiser parent company_name json_ld_owner meta_publisher",
        "organisation": "json_ld_publisher json_ld_organization microdata",
        "site": "open_graph json_ld_site",
        "title": "title title_first title_middle title_last",
        "masthead": "home_link logo heading image_alt",
        "person": "webmaster owner self_introduction byline profile meta_author "
        "json_ld_person json_ld_author",
        "signature": "legal_name address",
    }.items()
    for rule in rules.split()
}
# More names than this come from a list of other people's.
_MAX_CANDIDATES = 60


class NameCandidate:
    def __init__(self, key: str, mentions: list[Mention]) -> None:
        self.key = key
        self.mentions = mentions
        self.families = {FAMILIES[mention.rule] for mention in mentions if mention.rule in FAMILIES}

    @cached_property
    def name(self) -> str:
        """The fullest spelling: with its legal form, a Japanese one first, its spaces and in mixed case."""
        counts = Counter(mention.name for mention in self.mentions)

        def fullness(name: str) -> tuple[int, ...]:
            has_form, is_mixed = bool(LEGAL_FORM.search(name)), not (name.islower() or name.isupper())
            return (
                has_form,
                bool(JAPANESE_LETTER.search(name)),
                name.isascii() and " " in name,
                is_mixed,
                counts[name],
            )

        return max(counts, key=fullness)


def gather(mentions: Iterable[Mention]) -> list[NameCandidate]:
    by_name: defaultdict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        by_name[mention.name].append(mention)
    by_key: defaultdict[str, list[Mention]] = defaultdict(list)
    for name, found in by_name.items():
        by_key[name_key(name)] += found
    candidates = [NameCandidate(key, found) for key, found in by_key.items() if key]
    return sorted(candidates, key=lambda candidate: -len(candidate.families))[:_MAX_CANDIDATES]
