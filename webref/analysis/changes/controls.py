"""Buttons and options that come into use or go out of it, which no text on the page shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from webref.analysis.changes.blocks import control_labels
from webref.analysis.changes.context import context_by
from webref.analysis.changes.fingerprints import CONTROLS, DISABLED, hashed
from webref.analysis.changes.markup import LONGEST_LABEL
from webref.analysis.changes.results import BlockChange
from webref.page import Element, Page
from webref.page.landmarks import Landmark, Landmarks

# A pager's or a carousel's arrows are disabled at its ends.
_MARGINS = ~(Landmark.NOTICES | Landmark.SIDE | Landmark.RELATED)
_MOST_CONTROLS = 2000


class Control(NamedTuple):
    label: str
    is_disabled: bool
    page: Page
    element: Element


def controls(pages: Sequence[Page]) -> dict[bytes, Control]:
    """By a key of their label, their context and their place among those with the same."""
    counts: Counter[str] = Counter()
    found = {}
    for page in pages:
        for control in islice(_controls_on(page), _MOST_CONTROLS):
            name = f"{control.label}\n{page.derived(context_by, control.element)}"
            counts[name] += 1
            found[hashed(f"{counts[name]} {name}")] = control
    return found


def toggled(was_disabled: dict[bytes, bool], now: dict[bytes, Control]) -> Iterator[BlockChange]:
    for key, control in now.items():
        if was_disabled.get(key, control.is_disabled) != control.is_disabled:
            states = f"{control.label} (available)", f"{control.label} (unavailable)"
            yield BlockChange(
                kind="edited",
                text=states[control.is_disabled],
                old_text=states[not control.is_disabled],
                context=context_by(control.page, control.element),
                block_type="paragraph",
                fingerprint=key.hex(),
            )


def _controls_on(page: Page) -> Iterator[Control]:
    disabled = set(page.css(DISABLED))
    for element in page.css(CONTROLS):
        if element.hidden or page.derived(Landmarks).of(element) & _MARGINS:
            continue
        is_off = element in disabled or (
            bool(disabled) and any(up in disabled for up in element.ancestors() if up.tag == "fieldset")
        )
        for label, is_option_off in _labels(page, element):
            if any(map(str.isalnum, label)):
                yield Control(
                    " ".join(label.split())[: 2 * LONGEST_LABEL], is_off or is_option_off, page, element
                )


def _labels(page: Page, control: Element) -> list[tuple[str, bool]]:
    if control.tag == "select":
        return [(option.text(), "disabled" in option.attrs) for option in control.node.css("option")]
    if control.get("type").lower() in ("radio", "checkbox"):
        labels = (
            each for each in (control.parent, next(control.siblings(1), None)) if each and each.tag == "label"
        )
        return [(page.text_of(each), False) for each in labels][:1]
    if control.tag == "input":
        return [(label, False) for label in control_labels(control)]
    return [(page.text_of(control), False)]
