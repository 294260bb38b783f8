"""What an account's corrections make of a reference."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as dataclass_field
from datetime import datetime, timedelta
from typing import Any, Literal, cast, get_args

from webref.errors import InputError
from webref.inputs.dates import parse_day
from webref.items import Mark, Mention, Reference
from webref.references.marks import mentions_of
from webref.references.standing import lead_rank, standing_of
from webref.text.folding import fold
from webref.vocabulary import PassageType, Polarity, PublisherKind

CorrectedField = Literal["polarity", "passage_type", "publisher", "publisher_kind", "published_at", "hidden"]
MAX_PUBLISHER = 200
_CHOICES = {"polarity": Polarity, "passage_type": PassageType, "publisher_kind": PublisherKind}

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
    # Of the mentions that it is for. With none, it is for the page or site.
    wordings: Mapping[str, str] = dataclass_field(default_factory=dict)

    def covers(self, mark: Mark) -> bool:
        if self.field in OF_THE_WORDS:
            return any(self.wordings.get(name) == wording for name, wording in mark["wordings"].items())
        return self.knows(mark)

    def knows(self, mark: Mark) -> bool:
        return any(name in self.wordings for name in mark["wordings"])


def checked_value(name: CorrectedField, text: str | None) -> str | None:
    """As it is stored. Only a publisher, its kind and a date can be none. Raises InputError."""
    typed = " ".join((text or "").split())
    word = fold(typed).replace(" ", "_").replace("-", "_")
    if name == "publisher":
        if len(typed) > MAX_PUBLISHER:
            raise InputError(f"a publisher's name has at most {MAX_PUBLISHER} characters")
        return typed or None
    if word in ("", "none") and name not in OF_THE_WORDS:
        return None
    if name == "published_at":
        day = parse_day(typed)
        # It may be tomorrow already where the page was written.
        if day > datetime.now().astimezone().date() + timedelta(days=1):
            raise InputError(f"the day of publication {day} is in the future")
        return day.isoformat()
    if word not in (allowed := get_args(_CHOICES[name])):
        raise InputError(f"{name} must be one of {', '.join(allowed)}, not '{typed[:40]}'")
    return word


def corrected(reference: Reference, corrections: Iterable[Correction]) -> Reference | None:
    """A copy, whose marks are those of its mentions. None if nothing of it is left to see."""
    # The narrower and the later have the last word.
    ordered = sorted(corrections, key=lambda one: (bool(one.mention), one.id))
    of_page = {one.field: one.value for one in ordered if not one.wordings}
    if "hidden" in of_page:
        return None
    hiding = [one for one in ordered if one.field == "hidden"]
    pairs = zip(mentions_of(reference), reference.private.marks, strict=False)
    visible = [(mention, mark) for mention, mark in pairs if not any(one.covers(mark) for one in hiding)]
    if not visible:
        return None
    # The article is older than its comments, whichever of them leads.
    its_date = min(filter(None, (mention["published_at"] for mention, _ in visible)), default=None)
    mentions, marks = [], []
    for mention, mark in visible:
        # A comment with a date of its own keeps it.
        has_own_date = mention["published_at"] not in (None, its_date)
        given = {name: value for name, value in of_page.items() if name in OF_THE_PAGE or not has_own_date}
        given |= {one.field: one.value for one in ordered if one.covers(mark)}
        values = _with_what_follows(mention, given)
        marks.append(mark | {"corrected": _names(values)})
        mentions.append(_changed(mention, values))
    first = min(range(len(visible)), key=lambda at: _rank(mentions[at], marks[at], reference))
    had_led = marks[first]["leads"]
    marks = [mark | {"leads": at == first} for at, mark in enumerate(marks)]
    names = list(marks[first]["corrected"])
    changes = _own_fields(reference, mentions[first], names, had_led)
    changes |= {name: value for name, value in of_page.items() if name in OF_THE_PAGE}
    if len(visible) < len(reference.mentions) or any(set(one["corrected"]) - set(names) for one in marks):
        names.append("mentions")
    copy = replace(reference, **changes, mentions=mentions if reference.mentions else [], corrected=names)
    copy.private = replace(reference.private, marks=marks)
    return copy


def _rank(mention: Mention, mark: Mark, reference: Reference) -> tuple[bool, ...]:
    return lead_rank(mention, standing_of(mention, mark["corrected"], reference.pattern), mark["leads"])


def _changed(mention: Mention, values: Mapping[str, Any]) -> Mention:
    changed: Any = {**mention, **{name: value for name, value in values.items() if name not in OF_THE_PAGE}}
    if "reader_decided" in mention:
        changed["reader_decided"] = _not_overruled(mention["reader_decided"], values)
    return cast(Mention, changed)


def _own_fields(reference: Reference, lead: Mention, names: Sequence[str], had_led: bool) -> dict[str, Any]:
    taken = [*names, "polarity_confidence"] if had_led else _FROM_THE_LEAD
    decided = reference.reader_decided
    if not had_led:
        decided = list(dict.fromkeys([*lead.get("reader_decided", []), *({"publisher"} & set(decided))]))
    own = {name: lead.get(name) for name in taken if name in _FROM_THE_LEAD}
    return own | {"reader_decided": _not_overruled(decided, names)}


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
