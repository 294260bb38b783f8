"""Describes each candidate name to the ranker, against the page and against the other names."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from webref.analysis.publisher.branding import handles, linked_accounts
from webref.analysis.publisher.candidates import FAMILIES, NameCandidate
from webref.analysis.publisher.cells import GRID
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.flaws import flaw_of
from webref.analysis.publisher.lexicon import SUPPLIERS, WIRE_SERVICES
from webref.analysis.publisher.lines import Cell
from webref.analysis.publisher.placing import FOOT, placing_of
from webref.analysis.publisher.shapes import likeness, shape_of
from webref.learning.linear import Features
from webref.page.metadata import metadata_of
from webref.text.folding import letters

_BRAND = frozenset({"family=site", "rule=title_last", "rule=home_link"})
_STRONG_SUPPORT = frozenset(
    "family=notice family=site family=organisation family=stated person&personal_site domain=same".split()
)


class Describer:
    def __init__(self, clues: Clues, candidates: list[NameCandidate], cells: Mapping[Cell, float]) -> None:
        self.clues = clues
        self.page_lines = clues.page_lines
        self.candidates = candidates
        self.cells = cells
        page = clues.page
        self.labels = clues.host_labels
        self.handles = handles(page)
        self.accounts = linked_accounts(page)
        self.title = letters(page.title or "")
        self.description = letters(metadata_of(page).tags.get("description", "")[:FOOT])
        self.names_by_rule = Counter(
            rule
            for one in candidates
            for rule in {mention.rule for mention in one.mentions if not mention.cut}
        )

    def describe(self) -> dict[NameCandidate, Features]:
        flags = {candidate: self._flags(candidate) for candidate in self.candidates}
        brands = [found for found in flags.values() if found & _BRAND]
        for found in flags.values():
            if brands and not found & _BRAND:
                found.update([f"behind_brand={claim}" for claim in self._claims(found)])
        return {
            one: dict.fromkeys(sorted(found), 1.0) | self._amounts(one) | _against_rivals(one, flags)
            for one, found in flags.items()
        }

    def _flags(self, candidate: NameCandidate) -> set[str]:
        flags = {*self._rules(candidate), *shape_of(candidate.name, self.clues), *self._kin(candidate)}
        flags.update(self._echoes(candidate.key, candidate.name))
        return flags | set(self._pairs(flags, candidate))

    def _claims(self, flags: set[str]) -> Iterator[str]:
        """A site's own name stands for its sender only while nobody is named behind it."""
        if flags & {"supplier", "wire_service", "shape=sentence", "shape=theme"}:
            return
        if "person&personal_site" in flags or "cut=owner" in flags:
            yield "person"
        if "rule=copyright" in flags:
            yield "holder"
        if flags & {"rule=parent", "rule=json_ld_owner"}:
            yield "parent"
        if flags & {"rule=operator", "rule=webmaster", "rule=company_name&about_page"}:
            yield "operator"

    def _rules(self, candidate: NameCandidate) -> Iterator[str]:
        if all(mention.cut or mention.rule == "chunker" for mention in candidate.mentions):
            yield from (f"only_cut={mention.cut}" for mention in candidate.mentions)
        if len({mention.rule for mention in candidate.mentions} - {"chunker"}) < 2:
            yield from (f"only={family}" for family in candidate.families or ["spelling"])
        for mention in candidate.mentions:
            if mention.line:
                yield from (f"zone={zone}" for zone in self.page_lines.zones(mention.line.element))
            if mention.line and (
                flaw := flaw_of(mention, mention.line, self.names_by_rule[mention.rule], self.clues)
            ):
                yield flaw
            elif mention.cut in ("head", "tail", "inside"):
                yield f"part_of={FAMILIES.get(mention.rule)}"
            else:
                yield f"rule={mention.rule}"
                yield from [f"family={FAMILIES[mention.rule]}"] if mention.rule in FAMILIES else ()
            if mention.cut:
                yield f"cut={mention.cut}"
            if mention.holds:
                yield f"holds={mention.holds}"

    def _echoes(self, key: str, name: str) -> Iterator[str]:
        """Where else the name shows: in the URL, the site's accounts, the title."""
        if in_address := likeness(key, name, self.labels):
            yield f"domain={in_address}"
        if likeness(key, name, self.accounts) in ("same", "holds_name"):
            yield "linked_account"
        is_at_home = likeness(key, name, self.labels[:1]) and "blog_host" not in self.clues.site_features
        if key in SUPPLIERS and not is_at_home:
            yield "supplier"
        elif letters(name.partition(" ")[0]) in SUPPLIERS and not is_at_home:
            yield "suppliers_product"
        if key in WIRE_SERVICES and not is_at_home:
            yield "wire_service"
        if likeness(key, name, self.handles):
            yield "account"
        if name.istitle() and " " not in name and f" {name.lower()} " in self.page_lines.text:
            yield "common_word"
        if key in self.title:
            yield "in_title"
        if key in self.description:
            yield "in_description"

    def _kin(self, candidate: NameCandidate) -> Iterator[str]:
        """Support that comes through a longer or shorter form of the name."""
        for other in self.candidates:
            if other is not candidate and min(len(candidate.key), len(other.key)) > 2:
                if candidate.key in other.key:
                    yield from (f"within={family}" for family in other.families - candidate.families)
                elif other.key in candidate.key:
                    yield from (f"contains={family}" for family in other.families - candidate.families)

    def _pairs(self, flags: set[str], candidate: NameCandidate) -> Iterator[str]:
        """Pairs that mean more than their halves: an author runs a blog, but not a newspaper."""
        site_features = self.clues.site_features
        contexts = site_features & {"japanese", "not_japanese", "personal_site", "front_page"}
        contexts |= flags & {"legal_form", "body", "personal_name", "domain=same"}
        for family in candidate.families:
            if f"family={family}" in flags:
                yield from (f"{family}&{context}" for context in contexts)
        if "about_page" in site_features:
            yield from (
                f"{flag}&about_page" for flag in flags & {"rule=company_name", "rule=owner", "rule=operator"}
            )
        if "rule=copyright" in flags:
            yield from (f"copyright&{flag}" for flag in flags & {"zone=footer", "in_title"})

    def _amounts(self, candidate: NameCandidate) -> dict[str, float]:
        lines = [mention.line for mention in candidate.mentions if mention.line]
        return {
            "families": math.log1p(len(candidate.families)),
            "chunker": max((one.strength for one in candidate.mentions if one.rule == "chunker"), default=0),
            "cell": max((self.cells.get(self.page_lines.cell(line, GRID), 0) for line in lines), default=0),
            **placing_of(candidate, self.page_lines.lower),
        }


def _against_rivals(candidate: NameCandidate, flags: dict[NameCandidate, set[str]]) -> dict[str, float]:
    """Each kind of support that it has, paired with each that only another name has."""
    own = flags[candidate]
    rivals = (one for one in flags if one.name not in candidate.name and candidate.name not in one.name)
    lacking = {flag for rival in rivals for flag in flags[rival] & _STRONG_SUPPORT} - own
    # Under one, so that training holds these many pairs nearer to zero.
    return {
        f"{flag} against {other}": 0.6
        for flag in sorted(own)
        if flag.startswith("family=")
        for other in sorted(lacking)
    }


def nobody_features(clues: Clues) -> Features:
    """The features of the answer "the page names nobody"."""
    signs = clues.site_features & {"japanese", "personal_host", "blog_engine", "business", "personal"}
    signs |= {mention.rule for mention in clues.mentions} & {"copyright", "title_last", "home_link"}
    signs |= {FAMILIES.get(mention.rule, "") for mention in clues.mentions} & {"site", "organisation"}
    return dict.fromkeys(["nobody", *(f"nobody&{sign}" for sign in sorted(signs))], 1.0)
