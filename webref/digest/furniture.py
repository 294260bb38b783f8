"""Takes off what a site prints round its text: time stamps, bylines, tags and "read more"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from webref.text.dates import AGE, MOMENT
from webref.text.folding import letters
from webref.text.scripts import HIRAGANA

_STAMP = re.compile(
    rf"(?:\bon )?(?:{MOMENT.pattern})(?: (?-i:[A-Z][a-z]+/[A-Z]\w+))?|{AGE.pattern}|https?://[!-~]+"
    r"|\bThe post .{1,300} (?:appeared first|first appeared) on .*",
    re.IGNORECASE,
)
# Every stamp has one of these, and they are far quicker to look for.
_MAY_HAVE_STAMP = re.compile(r"\d|ago|just now|://|The post")
_BYLINE = re.compile(
    r"\W*(?:(?:Posted|Written) by|By|by) (?:[A-Z][\w.'’-]* ?|and ){1,6}\W*|\W*(?:文|写真|撮影)[=/].*"
)
_BOUNDARY = re.compile(
    r"(?<=[\n。】\])|•»›→])|(?<=[.!?:] )|(?<=\.\.\.)|(?=[【\[(])|(?<= [-–—·/] )|(?<=[^\x00-\x7f]:)"
)
_SENTENCE_GOES_ON = re.compile(f"[{HIRAGANA},.;、。]")
_DIGITS = re.compile(r"\d+")
# Twice can be one story told again.
_REPEATS = 3
# In UTF-8 bytes, some three English words or seven Japanese letters: a label, not a statement.
_LABEL = 21
# Of a site's earlier texts: enough to show its habits, and enough to show those of one article in fifty.
_KNOWN_SITE, _EARLIER_TEXTS = 10, 300


def without_furniture(texts: Sequence[str], earlier_texts: Sequence[str]) -> list[str]:
    """One site's texts, in NFKC, without the parts that are stamps or that recur word for word."""
    split = [_parts(_without_stamps(_normalised(text))) for text in texts]
    earlier = _count(_parts(_normalised(text)) for text in earlier_texts[-_EARLIER_TEXTS:])
    repeats = _count(split) + earlier
    if len(earlier_texts) >= _KNOWN_SITE:
        # A lead-in that the site never used before names today's story: "Harbour fire: two hurt".
        for wording in {_wording(parts[0]) for parts in split if len(parts) > 1} - earlier.keys():
            del repeats[wording]
    return ["".join(_kept(parts, repeats)).strip(" \n|-–—·/") for parts in split]


def _count(split: Iterable[list[str]]) -> Counter[str]:
    return Counter(wording for parts in split for wording in set(map(_wording, parts)))


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text.replace("™", "").replace("℠", ""))


def _without_stamps(text: str) -> str:
    return _STAMP.sub(_unless_in_a_sentence, text) if _MAY_HAVE_STAMP.search(text) else text


def _parts(text: str) -> list[str]:
    return [part for part in _BOUNDARY.split(text) if part]


def _unless_in_a_sentence(stamp: re.Match[str]) -> str:
    """A date or a time that the sentence goes on from is part of the news. Both together are a stamp."""
    before, after = stamp.string[: stamp.start()].rstrip()[-1:], stamp.string[stamp.end() :].lstrip()[:1]
    goes_on = _SENTENCE_GOES_ON.match(after) or (before.isalnum() and after.isalnum())
    is_stamp = (stamp["date"] and stamp["clock"]) or "://" in stamp[0]
    return stamp[0] if goes_on and not is_stamp else "\n"


def _wording(part: str) -> str:
    return _DIGITS.sub("", letters(part))


def _kept(parts: list[str], repeats: Counter[str]) -> list[str]:
    wordings = [_wording(part) for part in parts]
    # The first statement is the text itself, even where a site repeats it with other figures.
    statement = next((wording for wording in wordings if len(wording.encode()) > _LABEL), None)
    return [
        part
        for part, wording in zip(parts, wordings, strict=True)
        if (not wording or wording == statement or repeats[wording] < _REPEATS)
        and not _BYLINE.fullmatch(part)
    ]
