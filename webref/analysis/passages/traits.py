"""What a piece is like by itself, whichever target is asked about."""

import re
from dataclasses import dataclass

from webref.analysis.passages import cues
from webref.analysis.passages.geometry import Geometry, around
from webref.analysis.passages.pieces import Piece, Pieces
from webref.page import HEADING_TAGS, Page
from webref.page.regions import Regions
from webref.text.folding import fold, letters
from webref.text.scripts import HIRAGANA, JAPANESE, KANJI, KATAKANA

_TOKEN = re.compile(rf"[a-z]+(?:['’][a-z]+)?|\d+|[{KATAKANA}]+|[{KANJI}]+|[{HIRAGANA}]{{1,2}}|\S")
_TERM = re.compile(rf"([a-z][a-z\d]{{2,5}})[a-z\d]*|([{KATAKANA}]{{3,}})|(?=([{KANJI}]{{2}}))")
_PROPER = re.compile(rf"(?<=[a-z,] )[A-Z][\w-]+|(?<=[{JAPANESE}])[A-Za-z][A-Za-z\d]+|[{KATAKANA}]{{4,}}")
_STOP_WORDS = frozenset(
    "the and for with from this that these here there you your our their its are was were has "
    "have had not can will how what why when who which all any some more most new one use "
    "using about into also other see read but they them than then just out get like been would click link "
    "page site home http https www com org net html offici サイト ページ リンク 公式 方法".split()
)
_STEMS = frozenset(word.removesuffix("s") for word in _STOP_WORDS)
_MARKUP = {
    "item": ("li",),
    "term": ("dt",),
    "definition": ("dd",),
    "cell": ("td", "th"),
    "quotation": ("blockquote",),
}
# The cue words of Itabashi (2002), section 3.3.2: anaphors and connectives.
_OPENINGS = {
    "points_back": cues.POINTS_BACK,
    "adds": cues.ADDS,
    "turns_away": cues.TURNS_AWAY,
    "bullet": cues.LIST_MARK,
}
_CONTENTS = {
    "pronoun": cues.PRONOUN,
    "points_ahead": cues.POINTS_AHEAD,
    "stop": cues.SENTENCE_END,
}
_WHOLES = {"byline": cues.BYLINE, "button": cues.EMPTY_ANCHOR, "label": cues.ADDRESS_LABEL}
# What a piece is shows in its first few lines.
_READ = 400
_LONGEST_TITLE = 60


@dataclass(frozen=True, slots=True)
class Traits:
    measures: dict[str, float]
    letters: str
    tokens: list[str]
    terms: frozenset[str]
    proper_nouns: frozenset[str]
    build: tuple[object, ...]  # the entries of one list open with pieces of the same build


def tokens_of(text: str) -> list[str]:
    """Cut by script, which costs no dictionary."""
    return ["0" if token.isdigit() else token for token in _TOKEN.findall(fold(text))]


def terms_of(text: str) -> frozenset[str]:
    """The stems of the words that may carry a lexical chain."""
    return frozenset("".join(groups).removesuffix("s") for groups in _TERM.findall(fold(text))) - _STEMS


def traits_of(page: Page, piece: Piece) -> Traits:
    """Get it with `page.derived(traits_of, piece)`."""
    text, block = piece.text[:_READ], piece.block
    unlinked = page.derived(Geometry).unlinked(piece.start, piece.end)
    lead, is_linked, _ = unlinked.partition("\0")
    family = page.derived(Pieces).of_paragraph(piece.paragraph)
    first_run = page.runs_between(piece.start, piece.start + 1)[0]
    is_bold = around(first_run.element, "b", "strong", reach=2) is not None
    opens_with_link = bool(is_linked and cues.BULLET.fullmatch(lead))
    tokens, weight = tokens_of(text), cues.text_weight(text)
    measures: dict[str, float] = {
        "weight": weight,
        "unlinked": cues.text_weight(unlinked[:_READ]) if is_linked else weight,
        "opens_with_link": opens_with_link,
        "ends_in_link": bool(is_linked) and not cues.text_weight(unlinked.rpartition("\0")[2]),
        "address": cues.is_address(text),
        "heading": 7 - int(block.tag[1]) if block.tag in HEADING_TAGS else 0,
        "paragraph": block.tag == "p",
        "bold": is_bold + (is_bold and first_run.end >= piece.end - 1),
        "colon": text.endswith((":", "：")),
        "digits": tokens.count("0") / (len(tokens) or 1),
        "before": piece.place,
        "after": len(family) - 1 - piece.place,
        "content": page.derived(Regions).odds[piece.paragraph],
        **{name: around(block, *tags, reach=2) is not None for name, tags in _MARKUP.items()},
        **{name: bool(cue.match(text)) for name, cue in _OPENINGS.items()},
        **{name: bool(cue.search(text)) for name, cue in _CONTENTS.items()},
        **{name: len(text) < 100 and bool(cue.fullmatch(text)) for name, cue in _WHOLES.items()},
    }
    measures["title_like"] = len(family) == 1 and not measures["stop"] and measures["weight"] < _LONGEST_TITLE
    measures["numbered"] = text[0].isdigit()
    build = (
        block.tag,
        block.get("class").split()[:1],
        is_bold,
        opens_with_link,
        measures["bullet"],
        measures["title_like"],
    )
    return Traits(measures, letters(text), tokens, terms_of(text), frozenset(_PROPER.findall(text)), build)
