"""Follows each mention from one reading of its page to the next, so that it keeps its id."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from webref.items import Mark, Mention, Reference
from webref.references.phrases import PUNCTUATION, Phrases, digest, letters_digest, short_hash
from webref.text.folding import fold, letters

_ID_LENGTH = 6
_DIGEST_LENGTH = 16
# The share of the shorter that two readings of one remark have in common, at the least.
_ALIKE = 0.4
# Pairs of letters would not do: any two long English texts have most of them in common.
_RUN = 4
# So many that have left a page are remembered, in case they come back.
_MAX_RETIRED = 50
_LEAD = ("passage", "polarity", "href")


def mentions_of(reference: Reference) -> list[Mention]:
    """A bare link, or a row of the first release, has none of its own and counts as one."""
    if reference.mentions:
        return reference.mentions
    return [Mention(**{name: getattr(reference, name) for name in Mention.__annotations__})]  # type: ignore[typeddict-item]


def first_marks(reference: Reference, passage_digest: str | None = None) -> list[Mark]:
    """For a reference with no past. `passage_digest` stands in for a passage that was not kept."""
    said = mentions_of(reference)
    # Two links may have the same words round them.
    lead = max(
        range(len(said)), key=lambda at: [said[at].get(name) == getattr(reference, name) for name in _LEAD]
    )
    marks, taken = [], set[str]()
    for at, mention in enumerate(said):
        words = (passage_digest if at == lead else None) or letters_digest(mention["passage"])
        name = _free_id(words, taken)
        marks.append(
            Mark(
                id=name,
                digest=words[:_DIGEST_LENGTH],
                wordings={name: words[:_DIGEST_LENGTH]},
                leads=at == lead,
                found_at=(reference.found_at or reference.fetched_at).isoformat(),
            )
        )
    return marks


def next_marks(old: Reference, item: Reference, written: Collection[str | None]) -> list[Mark]:
    """The item's marks, and then those that have retired. `written` are those that the author edited."""
    known, marks = old.private.marks, first_marks(item)
    before = [_Reading(*pair) for pair in zip(mentions_of(old), known, strict=False)]
    after = [_Reading(*pair) for pair in zip(mentions_of(item), marks, strict=True)]
    unused = {mark["id"]: mark for mark in known}
    same_words = {mark["digest"]: mark for mark in reversed(known)}
    fresh = []
    for new in after:
        if same := same_words.pop(new.mark["digest"], None):
            new.take_over(unused.pop(same["id"]))
        else:
            fresh.append(new)
    taken = {name for mark in known for name in mark["wordings"]}
    for new in fresh:
        name = _free_id(new.mark["digest"], taken)
        new.mark.update({"id": name, "wordings": {name: new.mark["digest"]}})
        new.is_written = new.mention["passage"] in written
        if new.is_written:
            new.mark["found_at"] = item.fetched_at.isoformat()
    gone = [one for one in before if one.mark["id"] in unused]
    page = item.private.page.derived(Phrases).letters if item.private.page and gone and fresh else None
    for one in gone:
        one.is_written = page is not None and not all(phrase in page for phrase in one.phrases)
    for name in _hand_over(gone, fresh):
        unused.pop(name, None)
    return marks + list(unused.values())[:_MAX_RETIRED]


def with_phrases(marks: Sequence[Mark], item: Reference) -> list[Mark]:
    """Where no text is kept, hashes of its phrases let a mention be known in another span."""
    hashed = [_Reading(*pair) for pair in zip(mentions_of(item), marks, strict=False)]
    return [*(one.mark | {"phrases": one.hashes} for one in hashed), *marks[len(hashed) :]]


def found_at(mark: Mark) -> datetime:
    return datetime.fromisoformat(mark["found_at"])


@dataclass(eq=False)
class _Reading:
    mention: Mention
    mark: Mark
    is_written: bool = False  # the author, and not our choice of span, made it differ

    @cached_property
    def phrases(self) -> list[str]:
        return list(filter(None, map(letters, PUNCTUATION.split(fold(self.mention["passage"] or "")))))

    @cached_property
    def hashes(self) -> dict[str, int]:
        return {f"{short_hash(one):x}": len(one) for one in self.phrases} or self.mark.get("phrases", {})

    @cached_property
    def runs(self) -> set[str]:
        said = "".join(self.phrases)
        return {said[at : at + _RUN] for at in range(len(said) - _RUN + 1)}

    def likeness(self, new: "_Reading") -> float:
        authors = self.mention["author"], new.mention["author"]
        if (self.is_written or new.is_written) and all(authors) and authors[0] != authors[1]:
            return 0
        if self.runs and new.runs:
            return len(self.runs & new.runs) / min(len(self.runs), len(new.runs))
        shared = sum(self.hashes[one] for one in self.hashes.keys() & new.hashes.keys())
        return shared and shared / min(sum(self.hashes.values()), sum(new.hashes.values()))

    def take_over(self, old: Mark) -> None:
        self.mark.update({"id": old["id"], "wordings": dict(old["wordings"]), "found_at": old["found_at"]})


def _hand_over(gone: Sequence[_Reading], fresh: Sequence[_Reading]) -> set[str]:
    """Gives the fresh readings the ids of those that they continue, and returns those ids."""
    scored = ((old.likeness(new), old, new) for old in gone for new in fresh)
    alike = sorted((one for one in scored if one[0] >= _ALIKE), key=lambda one: -one[0])
    paired: set[_Reading] = set()
    _pair(((old, new) for _, old, new in alike), paired)
    for share, old, new in alike:
        # We have joined two passages, or parted one.
        if (share == 1 or old not in paired) and not (old.is_written or new.is_written):
            new.mark["wordings"] |= old.mark["wordings"]
            paired |= {old, new}
    _pair(_at_one_spot(gone, fresh), paired)
    return {old.mark["id"] for old in gone if old in paired}


def _pair(candidates: Iterable[tuple[_Reading, _Reading]], paired: set[_Reading]) -> None:
    for old, new in candidates:
        if old not in paired and new not in paired:
            paired |= {old, new}
            new.take_over(old.mark)
            if old.is_written or new.is_written:
                new.mark["wordings"] = dict.fromkeys(old.mark["wordings"], new.mark["digest"])


def _at_one_spot(gone: Sequence[_Reading], fresh: Sequence[_Reading]) -> Iterator[tuple[_Reading, _Reading]]:
    """Two spans may have no words in common, as a link's title and the note beside it."""
    for old in gone:
        for new in sorted(fresh, key=lambda one: not one.mark["leads"]):
            if old.mention["href"] == new.mention["href"] and not (old.is_written or new.is_written):
                yield old, new


def _free_id(words: str, taken: set[str]) -> str:
    while words[:_ID_LENGTH] in taken:
        words = digest(words)
    taken.add(words[:_ID_LENGTH])
    return words[:_ID_LENGTH]
