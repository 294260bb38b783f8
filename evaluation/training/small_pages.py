"""Cuts labelled pages down to small ones.

The corpus has few pages of a dozen lines, and none that is only a post or a list. Without such examples the
model takes whatever is short for furniture.
"""

from html import escape
from itertools import takewhile
from random import Random

from evaluation.region_labels import ParagraphLabel
from webref.page import Element, Page
from webref.page.landmarks import Landmark, Landmarks
from webref.page.paragraphs import Paragraphs

_MOST_CONTENT, _MOST_FURNITURE = 8, 10
_WEIGHT = 0.3
_STRUCTURAL = ("ul", "ol", "dl", "table", "tr", "a")


def small_page(
    page: Page, labels: dict[int, ParagraphLabel], random: Random
) -> tuple[Page, dict[int, ParagraphLabel]]:
    """A few lines of the content, with or without some declared furniture, and with or without names."""
    paragraphs, landmarks = page.derived(Paragraphs).all, page.derived(Landmarks)
    whole = [
        index
        for index in labels
        if paragraphs[index][:2] == (paragraphs[index].block.start, paragraphs[index].block.end)
    ]
    content = [index for index in whole if labels[index].is_content]
    # Short lines and links are what the model has to be told about.
    starts = random.sample(range(len(content)), min(len(content), 3))
    first = min(starts, key=lambda at: paragraphs[content[at]].end - paragraphs[content[at]].start, default=0)
    kept = content[first : first + random.randint(1, _MOST_CONTENT)]
    is_bare = random.random() < 0.6
    if kept and (not is_bare or random.random() < 0.5):
        furniture = [
            index
            for index in whole
            if not labels[index].is_content
            and landmarks.of(paragraphs[index].block) & ~(Landmark.NOTICES | Landmark.CAROUSEL)
        ]
        kept += random.sample(furniture, min(len(furniture), random.randint(1, _MOST_FURNITURE)))
    small = Page(_markup([paragraphs[index].block for index in sorted(kept)], is_bare), page.url)
    by_text = {
        page.text_of(paragraphs[index].block): labels[index]._replace(weight=_WEIGHT) for index in kept
    }
    texts = (small.text[start:end] for start, end, _ in small.derived(Paragraphs).all)
    return small, {index: by_text[text] for index, text in enumerate(texts) if text in by_text}


def _markup(blocks: list[Element], is_bare: bool) -> str:
    parts, opened = [], list[Element]()
    for block in blocks:
        boxes = [*takewhile(lambda box: box.tag != "body", block.ancestors())][::-1]
        if is_bare:
            boxes = [box for box in boxes if box.tag in _STRUCTURAL]
        while opened != boxes[: len(opened)]:
            parts.append(f"</{opened.pop().tag}>")
        for box in [*boxes[len(opened) :], block]:
            parts.append(f"<{box.tag}>" if is_bare else f'<{box.tag} class="{escape(box.names)}">')
        parts.append(f"{block.node.inner_html}</{block.tag}>")
        opened = boxes
    return "".join(parts)
