"""Where a difference is, as a value that the same kind of difference has again at later visits."""

import re

from webref.analysis.changes.context import context_of
from webref.analysis.changes.differences import Difference
from webref.analysis.changes.fingerprints import hashed
from webref.analysis.changes.judging.noise import Reason, Verdicts
from webref.text import dates
from webref.text.folding import fold

# Telling of these would say that the page did what only we did.
NOT_THE_PAGES_DOING = (Reason.UNREACHED, Reason.OPTIONS)
_NOT_WORDS = re.compile(r"[\d\W_]+")


def place_of(difference: Difference) -> str:
    """One line, where only its figures or its link moved. Otherwise its like under the same headings."""
    old, new, block = difference.old, difference.new, difference.latest
    place: list[object] = [block.path, int(block.placement), block.context]
    if old and new and new.block and old.features.shape == new.features.shape:
        place += (new.features.shape, _words(context_of(new.block)))
    return hashed(repr(place)).hex()


def place_of_text(text: str | None) -> str:
    """For noise that was stored without its place."""
    return hashed(_words(text)).hex()


def asked_for(verdicts: Verdicts, wanted: frozenset[tuple[str, str]]) -> list[Difference]:
    """The noise that the owner wants to be told, by its reason and place."""
    reasons = {reason for reason, _ in wanted}
    return [
        each
        for each, reason in verdicts.items()
        if reason in reasons
        and {(reason, place_of(each)), (reason, place_of_text(each.text or each.old_text))} & wanted
    ]


def _words(text: str | None) -> str:
    return _NOT_WORDS.sub("", dates.AGE.sub("", fold(text or "")))
