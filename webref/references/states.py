"""What a new look at a page makes of the stored reference."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from webref.items import Reference, StageName
from webref.references.edits import Edit, find_edits
from webref.references.rewording import Wording, wording_of
from webref.vocabulary import ReferenceState

_PASSAGE_FIELDS = (
    "anchor_text",
    "passage",
    "pattern",
    "passage_type",
    "polarity",
    "href",
    "mentions",
    "polarity_confidence",
    "reader_decided",
)


@dataclass(frozen=True, slots=True)
class KnownReference:
    reference: Reference
    wording: Wording | None  # None: no passage could be looked for yet
    edits: Sequence[Edit] = ()  # that made it `reworded` just now


def decide(known: KnownReference | None, item: Reference) -> tuple[ReferenceState, KnownReference | None]:
    """The item's state, and what is known from now on: None where the item tells nothing new.

    An item comes with the state "lost" where the link was missed, and otherwise with none.
    """
    is_stale = known is not None and item.fetched_at < known.reference.fetched_at
    if item.state == "lost":
        if known is None or is_stale or known.reference.state == "lost":
            return "lost", None
        return "lost", replace(
            known, reference=_changed(known.reference, state="lost", fetched_at=item.fetched_at)
        )
    if is_stale:
        return "unchanged", None
    state: ReferenceState = "new" if known is None or known.reference.state == "lost" else "unchanged"
    if StageName.PASSAGES in item.private.failed:
        last = {name: getattr(known.reference, name) for name in _PASSAGE_FIELDS} if known else {}
        return state, KnownReference(_changed(item, state=state, **last), known.wording if known else None)
    edits: Sequence[Edit] = ()
    if state == "unchanged" and known and known.wording:
        edits = find_edits(known.reference, known.wording, item)
    state = "reworded" if edits else state
    return state, KnownReference(_changed(item, state=state), wording_of(item), edits)


def _changed(reference: Reference, **fields: Any) -> Reference:
    changed = replace(reference, **fields)
    changed.private = reference.private
    return changed
