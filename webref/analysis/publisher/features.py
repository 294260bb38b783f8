"""Describes each candidate name to the ranker, against the page and against the other names."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from webref.analysis.publisher.branding import handles
from webref.analysis.publisher.candidates import FAMILIES, NameCandidate
from webref.analysis.publisher.cells import GRID
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.lexicon import LEGAL_FORM, SUPPLIERS, WIRE_SERVICES, any_of, body_of
from webref.analysis.publisher.lines import Cell, Line
from webref.analysis.publisher.mentions import Mention
from webref.learning.linear import Features
from webref.page.metadata import metadata_of
from webref.text.folding import fold, letters
from webref.text.scripts import JAPANESE, JAPANESE_LETTER, KANJI, KATAKANA

_CREDITED = any_of(
    "powered, design(?:ed)?, theme, template, built, made, hosted, site, developed, software, platform, "
    "add-ons?, skin, style"
)
_CREDIT_BEFORE = re.compile(
    rf"{_CREDITED}\s(?:© )?(?:by|with|on)\b[^|.]{{0,30}}$"
    r"|(?:design|theme|software|テーマ|テンプレート|デザイン|制作)[\s:：©]*$"
)
_CREDIT_AFTER = (" theme", " wordpress theme", " template")
_BORROWED = re.compile(
    r"photo|image|illustrat|credit|courtesy|map data|this material|写真|画像|提供|出典|引用|製作委員会|商標"
)
_OF_THIS_SITE = re.compile(
    r"this (?:web ?)?(?:site|blog|service|content)"
    r"|[当本の](?:ウェブ|web)?(?:サイト|ブログ|ホームページ|メディア)"
)
# In the body of a page these cues are more often about somebody else.
_NEED_CONTEXT = frozenset("operator organiser parent legal_name company_name owner".split())
# Where these give several names, the page lists other people.
_ONE_A_PAGE = frozenset("legal_name company_name operator webmaster owner byline".split())
_MANY = 3
_BRAND = frozenset({"family=site", "rule=title_last", "rule=home_link"})
_STRONG_SUPPORT = frozenset(
    "family=notice family=site family=organisation family=stated person&personal_site domain=same".split()
)
_PAGE_WORD = any_of("""
    一覧, 案内, 紹介, 情報, 方法, 方, について, とは, まとめ, 入門, 講座, 規約, 募集, 報告, 記録, 概要, 集,
    表, 編, 選択, 履歴, リンク, 資料, ツール, プログラム, マニュアル, ガイド""")
_SHAPES = {
    "sentence": re.compile(
        rf"ます|です|ません|ました|[をがは][{JAPANESE}]|する|して|[、!]"
        r"|\b(?:how|what|why|your?|is|are|to|best|with)\b"
    ),
    "particle": re.compile(f"[{KATAKANA}{KANJI}a-z][のとでにへ][{KATAKANA}{KANJI}a-z]"),
    "affiliation": re.compile(r"^an? .* company$|^(?:affiliate|member|part) of "),
    "digit": re.compile(r"\d"),
    "hostname": re.compile(r"\w\.[a-z]{2,}$"),
    "bracket": re.compile(r"[(「『\[]"),
    "theme": re.compile(r"theme|template|テーマ|wordpress|design"),
    "page_word": re.compile(rf"{_PAGE_WORD}$|\b(?:guide|manual|tutorial|links|archive|introduction)\b"),
}
_PERSON = re.compile(r"(?:Dr\.? )?[A-Z][A-Za-zà-ÿ]*\.?(?: [A-Z]\.?)? [A-Z][A-Za-zà-ÿ'’-]+")
# A Japanese personal name is no longer.
_PERSON_LENGTH = 7
# Characters at each end of a page that are its masthead and its foot, whatever their markup.
_HEAD, _FOOT = 100, 500


class Describer:
    def __init__(self, clues: Clues, candidates: list[NameCandidate], cells: Mapping[Cell, float]) -> None:
        self.clues = clues
        self.page_lines = clues.page_lines
        self.candidates = candidates
        self.cells = cells
        page = clues.page
        self.labels = clues.host_labels
        self.handles = handles(page)
        self.title = letters(page.title or "")
        self.description = letters(metadata_of(page).tags.get("description", "")[:_FOOT])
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
        flags = {*self._rules(candidate), *self._shape(candidate.name), *self._kin(candidate)}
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
            if mention.line and (flaw := self._flaw(mention, mention.line)):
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

    def _flaw(self, mention: Mention, line: Line) -> str | None:
        """A sign that the line speaks of somebody else."""
        source = mention.source.lower()
        before, _, after = source.partition(mention.name.lower())
        if _CREDIT_BEFORE.search(before[-50:]) or after.startswith(_CREDIT_AFTER):
            return "credit"
        if mention.rule in _ONE_A_PAGE and self.names_by_rule[mention.rule] > _MANY:
            return f"one_of_many={mention.rule}"
        zones = self.page_lines.zones(line.element)
        if "footer" in zones:
            return None
        in_body = line.start > _HEAD and len(self.page_lines.text) - line.end > _FOOT
        if mention.rule in ("copyright", "beside_copyright"):
            return "borrowed" if _BORROWED.search(source) or (in_body and "story" in zones) else None
        has_context = zones & {"profile", "aside"} or "about_page" in self.clues.site_features
        if mention.rule in _NEED_CONTEXT and in_body and not has_context and not _OF_THIS_SITE.search(source):
            return f"in_body={mention.rule}"
        return None

    def _shape(self, name: str) -> Iterator[str]:
        folded, japanese = fold(name), JAPANESE_LETTER.search(name)
        yield from (f"shape={shape}" for shape, pattern in _SHAPES.items() if pattern.search(folded))
        if LEGAL_FORM.search(name):
            yield "legal_form"
        if body := body_of(folded):
            yield from ("body", f"body={body}")
        elif self._is_japanese_person(name) if japanese else _PERSON.fullmatch(name):
            yield "personal_name"
        yield f"length={min(len(name) // 4 if japanese else name.count(' '), 6)}"
        if not japanese and "japanese" in self.clues.site_features:
            yield "latin_on_japanese_page"
        if not japanese and " " in name and any(word.islower() and len(word) > 3 for word in name.split()):
            yield "lower_case_words"

    def _is_japanese_person(self, name: str) -> bool:
        tokens = self.clues.tokens(name) if len(name) <= _PERSON_LENGTH else []
        return 2 * sum(token.pos[2] == "人名" for token in tokens) > len(tokens)

    def _echoes(self, key: str, name: str) -> Iterator[str]:
        """Where else the name shows: in the URL, the site's accounts, the title."""
        if likeness := _likeness(key, name, self.labels):
            yield f"domain={likeness}"
        is_at_home = (
            likeness and _likeness(key, name, self.labels[:1]) and "blog_host" not in self.clues.site_features
        )
        if key in SUPPLIERS and not is_at_home:
            yield "supplier"
        if key in WIRE_SERVICES and not is_at_home:
            yield "wire_service"
        if _likeness(key, name, self.handles):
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
        text = self.page_lines.lower
        bare = LEGAL_FORM.sub("", candidate.name).strip(" ,").lower() or candidate.name
        count = text.count(bare)
        amounts = {
            # Past twenty, a name is the subject of the page as often as its publisher.
            "occurrences": math.log1p(min(count, 20)) / 2,
            "families": math.log1p(len(candidate.families)),
            "chunker": max((one.strength for one in candidate.mentions if one.rule == "chunker"), default=0),
        }
        if count:
            amounts["near_top"] = float(text.find(bare) < _HEAD)
            amounts["near_bottom"] = float(len(text) - text.rfind(bare) < _FOOT)
        if lines := [mention.line for mention in candidate.mentions if mention.line]:
            amounts["cell"] = max(self.cells.get(self.page_lines.cell(line, GRID), 0) for line in lines)
            amounts["lateness"] = max(line.start for line in lines) / (len(text) + 1)
        return amounts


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


def _likeness(key: str, name: str, labels: list[str]) -> str | None:
    """How a name agrees with any of these parts of an address. Under three letters agree by chance."""
    if key in labels or letters(name) in labels:
        return "same"
    if any(len(key) > 2 and key in label for label in labels):
        return "holds_name"
    initials = letters("".join(word[0] for word in name.removeprefix("The ").split() if word[0].isupper()))
    if len(initials) > 1 and initials in labels:
        return "in_name"
    if any(
        len(label) > 2 and (label in key or (len(initials) > 2 and initials in label)) for label in labels
    ):
        return "in_name"
    words = [word for word in map(letters, name.split()) if len(word) > 3]
    return "shares_word" if any(word in label for word in words for label in labels) else None


def nobody_features(clues: Clues) -> Features:
    """The features of the answer "the page names nobody"."""
    signs = clues.site_features & {"japanese", "personal_host", "blog_engine", "business", "personal"}
    signs |= {mention.rule for mention in clues.mentions} & {"copyright", "title_last", "home_link"}
    signs |= {FAMILIES.get(mention.rule, "") for mention in clues.mentions} & {"site", "organisation"}
    return dict.fromkeys(["nobody", *(f"nobody&{sign}" for sign in sorted(signs))], 1.0)
