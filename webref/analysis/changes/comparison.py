"""One visit against the site's memory."""

from collections.abc import Sequence
from datetime import datetime

from webref.analysis.changes import upgrades
from webref.analysis.changes.block_features import RULES
from webref.analysis.changes.controls import controls, toggled
from webref.analysis.changes.differences import Difference, Sighting
from webref.analysis.changes.fingerprints import page_digest
from webref.analysis.changes.first_visits import kept_whole, with_blocks
from webref.analysis.changes.judging import judge
from webref.analysis.changes.judging.noise import Reason, Verdicts
from webref.analysis.changes.matching import match
from webref.analysis.changes.memory import Memory, open_envelope, seal
from webref.analysis.changes.places import asked_for, place_of
from webref.analysis.changes.reading import Reader
from webref.analysis.changes.recording import confirm_removals, record_visit
from webref.analysis.changes.results import BlockChange, CompareOptions, Comparison, Noise
from webref.analysis.changes.strikes import restruck, struck_keys
from webref.analysis.changes.telling import as_changes
from webref.analysis.changes.versions import Recipe
from webref.analysis.changes.visit_pair import VisitPair
from webref.page import Page


def compare(
    memory: bytes | None,
    pages: Sequence[Page],
    at: datetime,
    options: CompareOptions,
    last_visit: datetime | None = None,
) -> Comparison:
    """Raises PageError where the reply is not the page; the old memory then still holds.

    `last_visit` is the last one that did not fail. Quiet visits leave no trace in the memory, so
    without it a block that has left counts as last seen when the page last changed.
    """
    # New rules read even an unchanged page, so that they describe its blocks before any of them ticks.
    latest, digest = Recipe.latest(options), page_digest(pages) + bytes([RULES])
    envelope = open_envelope(memory) if memory else None
    earlier = Recipe.named(envelope.recipe, options) if envelope else None
    is_same = envelope and (envelope.digest, envelope.has_text) == (digest, options.store_text)
    if envelope and is_same and earlier == latest and envelope.is_settled:
        return Comparison(status="unchanged")

    now = int(at.timestamp())
    if not envelope and (kept := kept_whole(pages, options, now)):
        return Comparison(status="baseline", memory=seal(kept, latest.name, options.store_text, digest))
    known = envelope.unpack() if envelope else Memory()
    if known.kept:
        known = with_blocks(known, earlier, pages) if earlier else Memory()
        earlier = earlier if known.occurrences else None
    recipe = earlier or latest
    reader = Reader(known, recipe, now)
    seen = int(last_visit.timestamp()) if last_visit else known.visited_at
    visits = side_by_side(reader, pages, options, seen, is_first=not earlier)
    verdicts = judge(visits)
    asked = _let_through(verdicts, options)
    confirmed, removals = confirm_removals(known, visits.new_keys, options.store_text)
    on_page = controls(reader.pages)
    changes = [change for _, change in _told(verdicts, None, visits)]
    changes += (change for _, change in as_changes([*asked], visits))
    struck = struck_keys(visits.new)
    changes += restruck(struck if known.struck is None else known.struck, struck, visits)
    changes += (*toggled(known.disabled, on_page), *removals)
    known.struck = struck
    known.disabled = {key: control.is_disabled for key, control in on_page.items()}
    gone = record_visit(known, visits, verdicts, _told(verdicts, Reason.AWAITED, visits))

    # What may be back at the next visit can be known again only if that visit cuts the page as this one did.
    awaits_visit = Reason.AWAITED in verdicts.values()
    following = Recipe(recipe.version, options) if awaits_visit or visits.unreached else latest
    if following != recipe:
        upgrades.convert(known, visits.new, reader.pages, following)
    sealed = seal(known, following.name, options.store_text, digest)
    if not earlier:
        return Comparison(status="baseline", memory=sealed)
    return Comparison(
        status="changed" if changes else "unchanged",
        changes=changes,
        held_back=[
            Noise(
                kind=each.kind, text=each.text, old_text=each.old_text, reason=why.value, place=place_of(each)
            )
            for each, why in verdicts.items()
            if why and each not in asked
        ],
        # With a page missing, only a block whose departure is reported is known to be gone.
        gone={each.name.hex() for each in gone + confirmed if each.removal_told or not options.is_partial},
        memory=sealed,
        awaits_visit=awaits_visit,
    )


def side_by_side(
    reader: Reader, pages: Sequence[Page], options: CompareOptions, last_visit: int, *, is_first: bool = False
) -> VisitPair:
    """The visit that `reader` remembers, and this one."""
    old, now = reader.remembered(), reader.now
    new = reader.read(pages, recheck_samples=reader.options.fingerprint != options.fingerprint)
    upgrades.redescribe_departed(old, new, options, now)
    differences = [] if is_first else match(old, new, now)
    return VisitPair(old, new, differences, now, last_visit, options, pages[0], reader.unreached)


def _let_through(verdicts: Verdicts, options: CompareOptions) -> dict[Difference, None]:
    """Noise that is to be told. It is remembered as noise, except a removal, which would be told twice."""
    asked = asked_for(verdicts, options.wanted) if options.wanted else []
    verdicts.update({each: None for each in asked if verdicts[each] is Reason.AWAITED})
    return dict.fromkeys(each for each in asked if verdicts[each])


def _told(verdicts: Verdicts, reason: Reason | None, visits: VisitPair) -> list[tuple[Sighting, BlockChange]]:
    return list(as_changes([each for each, why in verdicts.items() if why is reason], visits))
