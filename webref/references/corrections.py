"""What an account's corrections make of a reference."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, get_args

from webref.items import Mark, Mention, Reference
from webref.references.marks import mentions_of
from webref.vocabulary import CorrectedField

# These judge the words, and so do not outlive them.
OF_THE_WORDS = ("polarity", "passage_type")
OF_THE_PAGE = ("publisher", "publisher_kind")
# The fields that a reference has from its most telling mention.
_FROM_THE_LEAD = tuple(Mention.__annotations__)
CHANGEABLE = (*_FROM_THE_LEAD, *OF_THE_PAGE, "mentions", "corrected")


@dataclass(frozen=True, kw_only=True)
class Correction:
    """One field of a site, a page, what a page says of one target, or one mention."""

    id: int = 0
    field: CorrectedField
    value: str | None = None
    site: str | None = None
    url: str | None = None
    target: str | None = None
    mention: str | None = None
    passage: str | None = None  # as it read then
    at: datetime
    url_digest: str | None = None
    target_digest: str | None = None
    wordings: Mapping[str, str] = field(default_factory=dict)  # of the mentions that it is for; none: for all

    def covers(self, mark: Mark) -> bool:
        if self.field in OF_THE_WORDS:
            return any(self.wordings.get(name) == wording for name, wording in mark["wordings"].items())
        return self.knows(mark)

    def knows(self, mark: Mark) -> bool:
        return any(name in self.wordings for name in mark["wordings"])


def corrected(reference: Reference, corrections: Iterable[Correction]) -> Reference | None:
    """A copy, whose marks are those of its mentions. None if nothing of it is left to see."""
    # The narrower and the later have the last word.
    ordered = sorted(corrections, key=lambda one: (bool(one.mention), one.id))
    of_page = {one.field: one.value for one in ordered if not one.wordings}
    if "hidden" in of_page:
        return None
    shown: list[tuple[Any, Mark]] = []
    for mention, mark in zip(mentions_of(reference), reference.private.marks, strict=False):
        given = {one.field: one.value for one in ordered if one.covers(mark)}
        # A comment with a date of its own keeps it.
        if "published_at" in of_page and mention["published_at"] in (None, reference.published_at):
            given.setdefault("published_at", of_page["published_at"])
        if "hidden" not in given:
            values = _with_what_follows(mention, given)
            names = _names([*values, *(name for name in of_page if name in OF_THE_PAGE)])
            if "reader_decided" in mention:
                values["reader_decided"] = _not_overruled(mention["reader_decided"], names)
            shown.append(({**mention, **values}, mark | {"corrected": names}))
    if not shown:
        return None
    lead, mark = min(shown, key=lambda one: (not one[1]["leads"], one[0]["passage_type"] == "description"))
    changes: dict[str, Any] = {name: value for name, value in of_page.items() if name in OF_THE_PAGE}
    if mark["leads"]:
        changes |= {name: lead[name] for name in mark["corrected"] if name in lead}
        changes |= {"polarity_confidence": 1.0} if "polarity" in changes else {}
    else:
        changes |= {name: lead.get(name) for name in _FROM_THE_LEAD}
    of_passage = reference.reader_decided if mark["leads"] else lead.get("reader_decided", [])
    decided = dict.fromkeys([*of_passage, *({"publisher"} & set(reference.reader_decided))])
    changes["reader_decided"] = _not_overruled(decided, mark["corrected"])
    mark["leads"] = True
    names = _names(mark["corrected"])
    others = [one for _, one in shown if one is not mark and set(one["corrected"]) - set(names)]
    if others or len(shown) < len(reference.mentions):
        names.append("mentions")
    mentions = [mention for mention, _ in shown] if reference.mentions else []
    copy = replace(reference, **changes, mentions=mentions, corrected=names)
    copy.private = replace(reference.private, marks=[mark for _, mark in shown])
    return copy


def _with_what_follows(mention: Mention, given: Mapping[CorrectedField, str | None]) -> dict[str, Any]:
    """Praise or a complaint is an opinion, and a description takes no side."""
    values: dict[str, Any] = {str(name): value for name, value in given.items()}
    if given.get("polarity") in ("positive", "negative") and mention["passage_type"] in (None, "description"):
        values.setdefault("passage_type", "content_opinion")
    if given.get("passage_type") == "description" and mention["polarity"] != "neutral":
        values.setdefault("polarity", "neutral")
    return values | ({"polarity_confidence": 1.0} if "polarity" in values else {})


def _not_overruled(decided: Iterable[str], names: Iterable[str]) -> list[str]:
    overruled = {"opinion" if name in OF_THE_WORDS else name for name in names}
    return [one for one in decided if one not in overruled]


def _names(names: Iterable[str]) -> list[str]:
    given = set(names)
    return [name for name in get_args(CorrectedField) if name in given]
