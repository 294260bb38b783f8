"""Sentence boundaries in Japanese and English, which web pages mix within one line."""

import re
from collections.abc import Iterator

from webref.text.scripts import JAPANESE

_CLOSERS = r"""[\]"'”’)）」』】]"""
_NOTE_MARK = r"\[[^\[\]\n]{1,16}\]"
_STOP = re.compile(
    rf"(?P<stop>[。．｡！？!?.…♪]+)(?:{_CLOSERS}|{_NOTE_MARK})*"
    # A short aside or a face after the stop belongs to the sentence that it closes.
    r"(?:(?<![!?.]) ?[(（][^()（）\n。]{1,12}[)）](?=\s|$))?"
    r"|(?P<gap>\n\n+|\t)|(?P<line>\n)"
)
# Stops inside a quotation or an aside end nothing. A longer one is more likely an unclosed bracket.
_BRACKETED = re.compile(
    r"“[^“”\n]{1,300}”|「[^「」\n]{1,120}」|『[^『』\n]{1,120}』|[(（][^()（）\n]{1,200}[)）]"
)
_ABBREVIATION = re.compile(
    r"(?:(?<![\w'’])(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|Sr|Jr|St|Mt|Ft|Gen|Gov|Sen|Rep|Rev|Lt"
    r"|Col|Capt|Sgt|Pres|[Vv]s?|cf|"
    r"[Ff]igs?|[Vv]ol|[Vv]er|No|pp?|approx|feat|ca|al|eds?|Eq|Dept|Univ|Phys|Lett|Proc|Ph\.D|e\.g|i\.e|eg|ie|"
    r"Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)|(?:^|\n)\W{0,2}\d{1,3})$"
)
# These may end a sentence too, so the next word decides.
_CLOSING_ABBREVIATION = re.compile(r"\b(?:Inc|Ltd|Co|Corp|Bros|etc|[ap]\.m|U\.[SK]|D\.C)$")
_OPENING_WORD = re.compile(r"\s+(?:The|This|That|These|It|They|He|She|We|I|You|But|And|In|If|An?)\b")
_ENGLISH_OPENING = re.compile(r"""\s+(?:["'“‘(\[¿*#@$]*[^\Wa-z]|[a-z]+[A-Z]|https?:)""")
_JAPANESE = re.compile(f"[{JAPANESE}ゝゞ・」』）]")
_PARTICLE = re.compile(
    r" ?(?:[、，,を]|が(?!んば)|は(?!じめ|い|て|っ)|の(?!ち)|に(?!も関)|で(?!も|は、|き)"
    r"|と(?!ころ|ても|りあ|に|も|ち|は言)"
    r"|って|など|から|より|さん|へ)"
)
_UNFINISHED_LINE = re.compile(
    r"(?:[、，,]|[^\sこ]と|[をがはにのてへや]|[^ま]で|から|ので|けど|ため"
    r"|\b(?:the|an?|of|to|and|or|in|at|by|for|with|is))$"
)
_LOWER_CASE_WORD = re.compile(r"[a-z]+(?:[ ,]|\.(?!\w))")
# More than any abbreviation or connective needs.
_LOOK_BACK = 12


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence. Blank lines and tabs always part two; a line break may."""
    sentences, start = [], 0
    for end in (*_boundaries(text), len(text)):
        piece = text[start:end]
        if piece.strip():
            sentences.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
        start = end
    return sentences


def is_unfinished(line: str) -> bool:
    """Whether a line ends in a comma, a particle or a word like "of"."""
    return bool(_UNFINISHED_LINE.search(line[-_LOOK_BACK:]))


def _runs_on(text: str, line_break: int) -> bool:
    """Whether the line break at this offset falls in the middle of a sentence."""
    before = text[max(0, line_break - _LOOK_BACK) : line_break]
    return bool(
        is_unfinished(before)
        or (before[-1:] not in "。．！？" and _PARTICLE.match(text, line_break + 1))
        or (before[-1:].isascii() and before[-1:].isalpha() and _LOWER_CASE_WORD.match(text, line_break + 1))
    )


def _boundaries(text: str) -> Iterator[int]:
    masked = _BRACKETED.sub(_mask_inner_stops, text)
    for match in _STOP.finditer(masked):
        if (
            match["gap"]
            or (match["line"] and not _runs_on(text, match.start()))
            or (match["stop"] and _ends_sentence(masked, match))
        ):
            yield match.end()


def _mask_inner_stops(match: re.Match[str]) -> str:
    # The last stop stays, as in "(It does.) Next".
    return re.sub(r"[。．｡！？!?.…♪]", "_", match[0][:-2]) + match[0][-2:]


def _ends_sentence(text: str, match: re.Match[str]) -> bool:
    stop, end = match["stop"], match.end()
    before, after = text[max(0, match.start() - _LOOK_BACK) : match.start()], text[end : end + 1]
    if stop[-1] in "。｡" and end == match.end("stop"):
        return True
    # A decimal point, or the dot of an extension as in 拡張子が.txt.
    if (stop == "．" and before[-1:].isdigit()) or (stop == "." and after.isascii() and after.islower()):
        return False
    if not stop.isascii() or _JAPANESE.match(before[-1:]) or (stop != "." and _JAPANESE.match(after)):
        is_pause = stop[-1] in "…." and len(stop) + (stop == "…") > 1 and not after.isspace()
        return not is_pause and not _PARTICLE.match(text, end)
    if stop == "." and _CLOSING_ABBREVIATION.search(before):
        return bool(_OPENING_WORD.match(text, end))
    if stop == "." and _ABBREVIATION.search(before):
        return False
    # People who write in lower case still mean a full stop after an ordinary word.
    is_plain_stop = match[0] == "." and after == " " and before[-4:].isalpha() and before[-4:].islower()
    return bool(_ENGLISH_OPENING.match(text, end)) or (is_plain_stop and text[end + 1 : end + 2].isalpha())
