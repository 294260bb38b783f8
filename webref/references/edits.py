"""Which of a page's passages about a target are new or reworded, and what each said before."""

from collections.abc import Collection
from typing import NamedTuple

from webref.analysis.names import wherever_written
from webref.items import Reference
from webref.page import Page
from webref.references.phrases import Phrases, letters_digest
from webref.references.rewording import (
    Said,
    Wording,
    content_passages,
    is_reworded,
    known_places,
    spots_of,
)
from webref.text.folding import letters

# The share of pairs of letters that two wordings of one remark have in common, at the least.
_ALIKE = 0.3


class Edit(NamedTuple):
    old: str | None  # None: the passage is new, or its text was not kept
    new: str | None  # None: it was taken out


def find_edits(old: Reference, wording: Wording, item: Reference) -> list[Edit]:
    """`wording` is that of `old`. Where the evidence cannot tell, there is none."""
    own = [Edit(old.passage, item.passage)] if is_reworded(old, wording, item) else []
    page, before = item.private.page, wording.unpacked()
    if page is None or before is None or before.passages is None or not spots_of(item):
        return own
    phrases = page.derived(Phrases)
    if old.private.rendered != item.private.rendered or before.markup == phrases.markup:
        return own
    said_before = {wording.digest, *(said.digest for said in before.passages)}
    said_now = {letters_digest(mention["passage"]) for mention in item.mentions}
    fresh = {text: spot for text, spot in content_passages(item) if letters_digest(text) not in said_before}
    if not fresh:
        # The most telling remark has gone, and one that was always there takes its place.
        return [Edit(old.passage, None)] if own and letters_digest(item.passage) in said_before else own

    dropped = [said for said in before.passages if said.digest not in said_now]
    texts = _texts(old)
    places = {
        said.digest: phrases.places_of(said.digest, said.length, texts.get(said.digest)) for said in dropped
    }
    ground = phrases.ground([*known_places(before, item), *(at for found in places.values() for at in found)])
    seen = set(before.phrases)
    written = [
        text
        for text, spot in fresh.items()
        if phrases.has_unseen(phrases.passage_at(text, spot), ground, seen) or (own and text == item.passage)
    ]
    gone = [digest for digest, found in places.items() if not found]
    if not written and gone:  # words were only taken out
        written = list(fresh)[: len(gone)]
    earlier = {texts[said.digest]: said.digest in gone for said in dropped if said.digest in texts}
    return _paired(earlier, written) or own


def _paired(earlier: dict[str, bool], written: Collection[str]) -> list[Edit]:
    """Each text with the earlier one that it is most like. `earlier` tells which have left the page."""
    gone = [text for text, is_gone in earlier.items() if is_gone]
    if len(gone) == len(written) == 1:
        return [Edit(*gone, *written)]
    left = {text: _pairs(text) for text in earlier}
    edits = []
    for text in written:
        pairs = _pairs(text)
        shares = {old: len(pairs & its) / (min(len(pairs), len(its)) or 1) for old, its in left.items()}
        best = max((old for old in shares if shares[old] >= _ALIKE), key=shares.__getitem__, default=None)
        left.pop(best or "", None)
        edits.append(Edit(best, text))
    return edits


def _pairs(text: str) -> set[str]:
    said = letters(text)
    return {said[at : at + 2] for at in range(len(said) - 1)}


def _texts(old: Reference) -> dict[str, str]:
    passages = filter(None, (old.passage, *(mention["passage"] for mention in old.mentions)))
    return {letters_digest(text): text for text in passages}


def is_still_named(old: Reference, wording: Wording | None, page: Page, aliases: tuple[str, ...]) -> bool:
    """Whether a name that was not found this time may stand as it did, so that only our reading differs."""
    if not wherever_written(page, aliases):
        return False
    before = wording.unpacked() if wording else None
    if wording is None or before is None or not before.length:
        return True
    phrases, texts = page.derived(Phrases), _texts(old)
    passages = {Said(wording.digest, before.length), *(before.passages or ())}
    return any(phrases.places_of(said.digest, said.length, texts.get(said.digest)) for said in passages)
