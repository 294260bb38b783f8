"""What a site's owner has asked to be told, or not to be told again.

A rule only moves a difference between the changes and the noise. The comparison and its memory stay as they
would be without it, so adding or undoing one can neither invent nor lose another change.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from webref.analysis.changes import BlockChange, Change, Comparison, HeldBack, Noise
from webref.analysis.changes.fingerprints import hashed, normalise
from webref.analysis.changes.judging.noise import Reason
from webref.analysis.changes.places import NOT_THE_PAGES_DOING, place_of_text
from webref.errors import InputError
from webref.vocabulary import ChangeKind
from webref.watching.edit_patterns import Pattern, fillings, moved_to, pattern_of, signs_in

MAX_RULES = 200
# In bytes. Less, such as "Sold out", means something else under each item.
_SPEAKS_FOR_ITSELF = 60
# With fewer words that stay, only its last wording tells a line from others.
_FEWEST_FIXED = 2


@dataclass(frozen=True, kw_only=True)
class Rule:
    """Plain data, stored as JSON. The texts are those of the difference that it was made from."""

    key: str
    kind: ChangeKind
    text: str | None
    old_text: str | None
    # Of a rule to tell: the noise that it lets through.
    reason: str | None = None
    place: str = ""
    # Of a rule to keep silent.
    context: str | None = None
    link: str | None = None
    fingerprint: str | None = None
    pattern: Pattern = field(default_factory=list)
    latest: str = ""  # a hash of the line's present wording

    @classmethod
    def to_tell(cls, noise: Noise) -> Self:
        key, place = key_of(noise), _place(noise)
        return cls(
            key=key,
            kind=noise.kind,
            text=noise.text,
            old_text=noise.old_text,
            reason=noise.reason,
            place=place,
        )

    @classmethod
    def to_mute(cls, change: BlockChange) -> Self:
        return cls(
            key=_digest(repr(change)),
            kind=change.kind,
            text=change.text,
            old_text=change.old_text,
            context=change.context,
            link=change.link,
            fingerprint=change.fingerprint,
            pattern=pattern_of(change.old_text, change.text) if change.old_text and change.text else [],
            latest=_digest(change.text),
        )

    def mutes(self, change: BlockChange) -> bool:
        if self.reason:
            return False
        if not (self.text or self.old_text):  # no text is stored
            return change.fingerprint == self.fingerprint
        if "edited" in (self.kind, change.kind):
            return self.kind == change.kind and self.context == change.context and self._is_like(change)
        own = normalise(self.text or self.old_text or "")
        is_same = own == normalise(change.text or change.old_text or "") and self.link == change.link
        return is_same and (self.context == change.context or len(own.encode()) >= _SPEAKS_FOR_ITSELF)

    def _is_like(self, edit: Change) -> bool:
        texts, own = (edit.old_text or "", edit.text or ""), (self.old_text or "", self.text or "")
        if set(map(normalise, texts)) == set(map(normalise, own)):
            return self.link == edit.link or own[0] != own[1] or texts[0] == texts[1]
        old, new = (fillings(self.pattern, text) for text in texts)
        if old is None or new is None or texts[0] == texts[1]:
            return False
        if not new:  # only figures move
            return self.link == edit.link
        first = pattern_of(*own)
        allowed = {sign for text in own for sign in signs_in(fillings(first, text) or [])}
        return signs_in(old) | signs_in(new) <= allowed and self._is_same_line(texts[0], old, new)

    def _is_same_line(self, old_text: str, old: list[list[str]], new: list[list[str]]) -> bool:
        """In a longer line that merely fits, a slot also takes in words that did not move."""
        fixed = sum(isinstance(each, str) and each.isalnum() for each in self.pattern)
        is_snug = all(a[0] != b[0] and a[-1] != b[-1] for a, b in zip(old, new, strict=True))
        return _digest(old_text) == self.latest or (fixed >= _FEWEST_FIXED and is_snug)

    def following(self, differences: Iterable[Change | HeldBack]) -> Self:
        """Kept up with its line, so that a new price beside a muted counter is told once and no more."""
        rule = self
        for each in differences if self.pattern else ():
            is_here = not isinstance(each, Change) or _item(each.context) == _item(rule.context)
            if each.text and is_here and _digest(each.old_text) == rule.latest:
                fits = fillings(rule.pattern, each.text) is not None
                if pattern := rule.pattern if fits else moved_to(rule.pattern, each.text):
                    rule = replace(rule, pattern=pattern, latest=_digest(each.text))
        return rule


def key_of(noise: Noise) -> str:
    """Of the rule that held it back, or else of the one that would let it through."""
    return noise.place if noise.reason == Reason.MUTED else _digest(repr((noise.reason, _place(noise))))


def _place(noise: Noise) -> str:
    return noise.place or place_of_text(noise.text or noise.old_text)


def can_be_told(noise: HeldBack) -> bool:
    return noise.reason not in NOT_THE_PAGES_DOING


def with_rule(rules: Sequence[Rule], rule: Rule) -> list[Rule]:
    others = [each for each in rules if each.key != rule.key]
    if len(others) >= MAX_RULES:
        raise InputError("a site may have 200 rules at most; undo some, or leave a part of the page out")
    return [*others, rule]


def wanted_by(rules: Sequence[Rule]) -> frozenset[tuple[str, str]]:
    return frozenset((rule.reason, rule.place) for rule in rules if rule.reason)


def without_muted(outcome: Comparison, rules: Sequence[Rule]) -> Comparison:
    """What is muted is listed as noise, with its rule's key for a place."""
    told, muted = [], []
    for change in outcome.changes:
        if key := next((rule.key for rule in rules if rule.mutes(change)), None):
            texts = {"text": change.text, "old_text": change.old_text}
            muted.append(Noise(kind=change.kind, reason=Reason.MUTED.value, place=key, **texts))
        else:
            told.append(change)
    if not muted:
        return outcome
    status = outcome.status if told else "unchanged"
    return replace(outcome, status=status, changes=told, held_back=[*muted, *outcome.held_back])


def _digest(text: str | None) -> str:
    return hashed(normalise(text or "")).hex()


def _item(context: str | None) -> str:
    """A row's context ends with the columns that changed."""
    return (context or "").rsplit(": ", 1)[0]
