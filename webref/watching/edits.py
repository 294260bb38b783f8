"""The first visit after an edit of a site's options tells what the page did, and not what the edit did."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from webref.analysis.changes import BlockChange, BlockHistory, Comparison, Noise, was_doubted
from webref.analysis.changes.judging.noise import Reason
from webref.analysis.changes.memory import Memory, open_envelope
from webref.analysis.changes.placement import Placement
from webref.bounded.allowances import TooSlowError
from webref.errors import PageError
from webref.page import Page
from webref.text.language import guess_language
from webref.watching.model import Site
from webref.watching.selectors import parts_of
from webref.watching.snapshots import VisitSnapshot

# With these edited, the same reply can be read again the old way.
REREAD = ("encoding", "render")
_SELECTORS = {"include", "drop"}
_IGNORING = ("ignore", "ignore_words")
# These only choose among the same texts and pages. Any other option may change the reply itself.
_SAME_TEXT = {*_SELECTORS, *_IGNORING, "depth"}
# A corrected selector finds about as much as the old one did: twice or half, give or take a few blocks.
_SIZE_FACTOR = 2
_FEW_BLOCKS = 5
# Between two visits a page seldom changes more of its blocks; a login or another currency does.
_USUAL_SHARE = 0.25


@dataclass(frozen=True, kw_only=True)
class Edit:
    before: Site  # has the options that the memory was made with
    site: Site
    old_way: Sequence[Page] = ()  # the reply as `before` reads it, where that differs
    is_rerouted: bool = False  # the page's scripts are given a fragment that they were not given before

    def compare(self, snapshot: VisitSnapshot, memory: bytes) -> Comparison:
        """A new baseline, with the changes that were waiting. Raises PageError for a failed visit."""
        self._refuse_an_outage(snapshot, memory)
        fresh = snapshot.against(None, self.site)
        try:
            is_correction = self._is_correction(snapshot, memory, fresh)
        except TooSlowError:  # the old selectors, which may be why they were edited
            return fresh
        if is_correction and self._edited <= _SELECTORS:
            with suppress(PageError):
                return snapshot.against(memory, self.site)
        # The old way is exact unless the page has outgrown it, which is often why it was edited.
        findings = []
        for pages in filter(None, (self.old_way, snapshot.pages)):
            with suppress(PageError):
                findings.append(self._pending(snapshot, pages, memory, is_correction))
        told, doubtful = min(findings, key=lambda found: sum(map(len, found)), default=([], []))
        held_back = [
            Noise(kind=each.kind, text=each.text, old_text=each.old_text, reason=Reason.OPTIONS.value)
            for each in doubtful
        ]
        return replace(fresh, status="changed" if told else "baseline", changes=told, held_back=held_back)

    def _refuse_an_outage(self, snapshot: VisitSnapshot, memory: bytes) -> None:
        """It must not become the new baseline."""
        if snapshot.options.is_second_look:
            return
        try:
            snapshot.against(memory, self.before)
        except PageError as error:
            if was_doubted(str(error)) and (self._edited <= _SAME_TEXT or self._has_shrunk(snapshot, memory)):
                raise

    def _has_shrunk(self, snapshot: VisitSnapshot, memory: bytes) -> bool:
        """A login or a translation makes a strange reply too, but not a much smaller one."""
        if self.old_way:
            with suppress(PageError):
                replace(snapshot, pages=self.old_way).against(memory, self.before)
                return False
        fresh = snapshot.against(None, self.site).memory
        return not self.is_rerouted and _content_size(fresh) * _SIZE_FACTOR < _content_size(memory)

    @property
    def _edited(self) -> set[str]:
        old, new = self.before.view, self.site.view | ({"url": self.site.url} if self.is_rerouted else {})
        return {name for name in old | new if old.get(name) != new.get(name)}

    def _pending(
        self, snapshot: VisitSnapshot, pages: Sequence[Page], memory: bytes, is_correction: bool
    ) -> tuple[list[BlockChange], list[BlockChange]]:
        """The changes that are the page's doing, and those that look like the edit's."""
        known = open_envelope(memory).unpack().bases
        pages_of_both = [pages[0], *(page for page in pages[1:] if page.base_url in known)]
        # Other selectors may well keep little of the baseline, which is then no sign of an outage.
        common = replace(
            snapshot, pages=pages_of_both, options=replace(snapshot.options, is_second_look=True)
        )
        # Fingerprints can be compared only under the same `ignore`.
        ignored_before = {name: getattr(self.before, name) for name in _IGNORING}
        changes, after = _settled(common, memory, self.site.model_copy(update=ignored_before))
        if not is_correction and self._edited & _SELECTORS:
            seen_before = {(each.kind, each.fingerprint) for each in _settled(common, memory, self.before)[0]}
            changes = [each for each in changes if (each.kind, each.fingerprint) in seen_before]
        changes = [each for each in changes if not _is_ignored(each, self.site)]
        unexplained = self._edited - _SAME_TEXT - set(REREAD if pages is self.old_way else ())
        doubted: set[str] = set()
        if unexplained:
            old = snapshot.blocks(common.recalled(memory, self.site if is_correction else self.before))
            doubted = _kinds_in_doubt(changes, old, snapshot.blocks(after))
        if pages is self.old_way and "encoding" in self._edited:
            changes = _legible(changes, pages[0], snapshot.pages[0])
        return [c for c in changes if c.kind not in doubted], [c for c in changes if c.kind in doubted]

    def _is_correction(self, snapshot: VisitSnapshot, memory: bytes, fresh: Comparison) -> bool:
        """Selectors that match nothing have given way to others, which find about as much as they did."""
        old, new = set(parts_of(self.before.include)), set(parts_of(self.site.include))
        is_whole = not snapshot.kept_by(self.before)
        if not (is_whole or (new - old and old - new and old - new <= set(snapshot.lost(self.before)))):
            return False
        was, now = (
            len(snapshot.blocks(snapshot.recalled(memory, self.site))),
            len(snapshot.blocks(fresh.memory)),
        )
        if not is_whole:
            was -= len(snapshot.blocks(snapshot.recalled(memory, self.before)))
            with suppress(PageError):  # what still matches may be empty
                now -= len(snapshot.blocks_now(self.before))
        small, large = sorted((was, now))
        return was > 0 and large <= small * _SIZE_FACTOR + _FEW_BLOCKS


def _content_size(memory: bytes | None) -> int:
    known = open_envelope(memory).unpack() if memory else Memory()
    content = (each for each in known.occurrences if each.placement is Placement.CONTENT)
    return sum(known.records[each.key].features.size for each in content)


def _settled(snapshot: VisitSnapshot, memory: bytes, site: Site) -> tuple[list[BlockChange], bytes]:
    """The changes and the next memory. A new baseline follows, so no removal can wait for the next visit."""
    outcome = snapshot.against(memory, site)
    after = outcome.memory or memory
    return outcome.changes + (snapshot.against(after, site).changes if outcome.awaits_visit else []), after


def _kinds_in_doubt(changes: list[BlockChange], old: list[BlockHistory], new: list[BlockHistory]) -> set[str]:
    """Where another request was sent: the kinds of change that look like its doing."""
    counts: Counter[str] = Counter(change.kind for change in changes)
    left = len({block.fingerprint for block in old} - {block.fingerprint for block in new})
    texts = [" ".join(filter(None, (block.text for block in side))) for side in (old, new)]
    is_translated = all(texts) and [*map(guess_language, texts)].count("ja") == 1
    if is_translated or left > max(1, len(old) / 2):
        return set(counts)
    return {kind for kind, count in counts.items() if count > max(_FEW_BLOCKS, len(old) * _USUAL_SHARE)}


def _legible(changes: list[BlockChange], garbled: Page, decoded: Page) -> list[BlockChange]:
    """A wrong encoding spoils the words, but leaves the lines where they are."""
    old, new = garbled.text.split("\n"), decoded.text.split("\n")
    lines = dict(zip(old, new, strict=True)) if len(old) == len(new) else {}
    return [
        replace(each, text=each.text and "\n".join(lines.get(line, line) for line in each.text.split("\n")))
        for each in changes
    ]


def _is_ignored(change: BlockChange, site: Site) -> bool:
    text, old_text = change.text or "", change.old_text or ""
    for pattern in site.ignored:
        text, old_text = pattern.sub("", text), pattern.sub("", old_text)
    return text.split() == old_text.split() and change.text != change.old_text
