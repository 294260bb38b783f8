"""The stretches of a headline that could stand as a phrase, each with a description of its shape."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webref.text.phrases import compounds, meaningful_nouns, token_classes
from webref.text.scripts import JAPANESE
from webref.text.words import Token

_QUOTED = re.compile(r"[「『“‘\"【《〈](.+?)[」』”’\"】》〉]")
_BRACKETS = dict(zip("(（[「『【“＜《〈", ")）]」』】”＞》〉", strict=True))
_BREAK = re.compile(
    r"[:：;!?！？。…【】()（）\[\]|｜～〜＜＞★☆♪■●◆]|(?<!\b[A-Z])(?<!\b(?:St|Mr|Ms|Dr|vs|No|Mt))\. |[,，] |、"
    rf"| [-–—] |—|(?<=[{JAPANESE}]) (?=[{JAPANESE}])"
)
_CLAUSE_END = re.compile(r"[:：;!?！？。…|｜～〜]| [-–—] |—")
# "U.S" has lost its full stop.
_CUT_ABBREVIATION = re.compile(r"\b[A-Z]\.[A-Z]$")
# Neighbours that tell more than their class does.
_TELLING = frozenset("の を が は".split())
# Beyond this many compounds a stretch is a sentence.
_MAX_COMPOUNDS = 4
# Words that sell or frame a topic without being it.
_FILLER = frozenset(
    "best top ultimate complete essential key expert must-have easy simple free new latest great amazing "
    "guide tips review reviews overview introduction basics tutorial recipe ideas ways things reasons steps "
    "list official online shop buy news update explained website site home page info welcome "
    "おすすめ 人気 最新 まとめ 一覧 公式 サイト ホームページ ページ 紹介 方法 "
    "発売 発表 開始 開催 解説 徹底 お知らせ 選 無料 通販 情報".split()
)


class Stretch(NamedTuple):
    text: str
    nouns: list[str]
    shape: list[str]


def stretches_of(line: str, tokens: Sequence[Token]) -> list[Stretch]:
    """The whole line, its clauses and quotations, runs of its compounds, and the ends of long compounds."""
    if not tokens:
        return []
    classes, phrases = token_classes(tokens), compounds(line, tokens)
    index_at = {token.start: index for index, token in enumerate(tokens)}
    extents = [(index_at[phrase.start], index_at[phrase.tokens[-1].start]) for phrase in phrases]
    ranges: dict[tuple[int, int], list[str]] = {}
    runs = [run for run in _runs(extents) if _hangs_together(line, tokens[run[0] : run[1] + 1])]
    for first, last, mark in (*_marked_off(line, tokens), *runs, *_trimmed(line, tokens, extents)):
        ranges.setdefault((first, last), []).append(mark)
    stretches = []
    for (first, last), marks in ranges.items():
        text = _balanced(line, tokens[first].start, tokens[last].end)
        if text is not None or "whole" in marks:
            inside = meaningful_nouns(tokens[i] for i in range(first, last + 1) if classes[i] == "noun")
            stretches.append(
                Stretch(text or line, inside, marks + _shape(text or line, tokens, classes, first, last))
            )
    return stretches


def _marked_off(line: str, tokens: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
    yield 0, len(tokens) - 1, "whole"
    edges = [0, *(edge for mark in _BREAK.finditer(line) for edge in mark.span()), len(line)]
    stretches = [(start, end, "clause") for start, end in zip(edges[::2], edges[1::2], strict=True)]
    stretches += [(*quoted.span(1), "quoted") for quoted in _QUOTED.finditer(line)]
    for start, end, mark in stretches:
        inside = [index for index, token in enumerate(tokens) if start <= token.start and token.end <= end]
        if any(tokens[index].surface[0].isalpha() for index in inside):
            yield inside[0], inside[-1], mark


def _runs(extents: list[tuple[int, int]]) -> Iterator[tuple[int, int, str]]:
    for index, (first, _) in enumerate(extents):
        if index == 0 and first > 0:
            yield from ((0, last, "opening") for _, last in extents[:2])
        for count, (_, last) in enumerate(extents[index : index + _MAX_COMPOUNDS], 1):
            yield first, last, f"compounds={count}"


def _hangs_together(line: str, tokens: Sequence[Token]) -> bool:
    """Not across clauses, and with no particle left waiting for its verb, as in USBメモリを電車内."""
    if _CLAUSE_END.search(line, tokens[0].start, tokens[-1].end):
        return False
    is_waiting = False
    for token in tokens:
        if token.pos[1] in ("格助詞", "係助詞", "接続助詞") and token.surface not in ("と", "の"):
            is_waiting = token.pos[2] != "連語" or token.surface[-1] == "て"
        elif token.pos[0] in ("動詞", "形容詞", "助動詞") or token.pos[1] == "連体化":
            is_waiting = False
    return not is_waiting or tokens[-1].pos[1] == "サ変接続"


def _trimmed(
    line: str, tokens: Sequence[Token], extents: list[tuple[int, int]]
) -> Iterator[tuple[int, int, str]]:
    """Compounds less their filler, and the heads and tails of those whose words stand apart."""
    for first, last in extents:
        kept = [i for i in range(first, last + 1) if not _is_filler(tokens[i])]
        if kept and (kept[0], kept[-1]) != (first, last) and _is_edge(line, tokens[kept[0]]):
            yield kept[0], kept[-1], "trimmed"
        for index in range(first + 1, last + 1):
            if line[tokens[index].start - 1] == " " and index - first > 1:
                yield first, index - 1, "head"
            if line[tokens[index].start - 1] == " " and index < last:
                yield index, last, "tail"


def _is_edge(line: str, token: Token) -> bool:
    return token.pos[1] != "接尾" and token.surface[0].isalnum()


def _is_filler(token: Token) -> bool:
    return token.surface.lower() in _FILLER or token.surface.isdigit()


def _balanced(line: str, start: int, end: int) -> str | None:
    """The stretch with a bracket that it left just outside, or None if it still splits a pair."""
    for opening, closing in _BRACKETS.items():
        if opening not in line and closing not in line:
            continue
        excess = line.count(opening, start, end) - line.count(closing, start, end)
        if excess == 1 and line[end : end + 1] == closing:
            end += 1
        elif excess == -1 and line[start - 1 : start] == opening:
            start -= 1
        elif excess:
            return None
    if line[start - 1 : start] in ("$", "£", "€", "¥"):
        start -= 1
    is_cut = line[end : end + 1] == "." and _CUT_ABBREVIATION.search(line, start, end)
    return line[start : end + bool(is_cut)]


def _shape(text: str, tokens: Sequence[Token], classes: list[str], first: int, last: int) -> list[str]:
    def name(index: int) -> str:
        if not 0 <= index < len(tokens):
            return "edge"
        return tokens[index].surface if tokens[index].surface in _TELLING else classes[index]

    shape = [f"before={name(first - 1)}", f"after={name(last + 1)}"]
    shape += [f"first={classes[first]}", f"last={classes[last]}"]
    shape += {f"has={name(index)}" for index in range(first + 1, last)} - {"has=noun"}
    signs = {
        "has_break": _BREAK.search(text),
        "filler_first": _is_filler(tokens[first]),
        "filler_last": _is_filler(tokens[last]),
        "all_filler": all(map(_is_filler, tokens[first : last + 1])),
        "one_token": first == last,
        "cut_short": any(c in ("verb", "auxiliary") for c in classes[first:last]) and last + 1 < len(tokens),
        "after_verb": "verb" in classes[:first],
        "proper": any(token.pos[1] == "固有名詞" for token in tokens[first : last + 1]),
    }
    return shape + [sign for sign, holds in signs.items() if holds]
