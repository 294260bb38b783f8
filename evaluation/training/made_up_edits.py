"""Makes two versions of a saved page, which differ as pages do from one visit to the next."""

import re
from random import Random

from evaluation.region_labels import ParagraphLabel
from webref.page import Element, Page
from webref.page.paragraphs import Paragraphs
from webref.page.structure import RecordKind, records_at

_EDITS_OF_A_KIND = 7  # in the content, and as many round it
_MARK = "data-made-up"
_DIGIT = re.compile(r"\d")


def versions(page: Page, labels: dict[int, ParagraphLabel], random: Random) -> tuple[Page, Page]:
    """What one version lacks is real text in its real place, which has come or gone in the other."""
    paragraphs = page.derived(Paragraphs).all
    drafts = Page(page.html, page.url), Page(page.html, page.url)
    chosen: dict[Element, bool] = {}
    for is_content in (True, False):
        places = [index for index, label in labels.items() if label.is_content == is_content]
        for index in random.sample(places, min(len(places), _EDITS_OF_A_KIND)):
            start, end, block = paragraphs[index]
            if (block.start, block.end) == (start, end) and block.tag not in ("body", "html"):
                chosen[block] = is_content
    texts = [page.text[start:end] for start, end, _ in paragraphs]
    for draft in drafts:
        for block, is_content in chosen.items():
            draft.elements[_entry(page, block).index].node.attrs[_MARK] = str(is_content)
    for block in chosen:
        draft = random.choice(drafts)
        if random.random() < 0.4:
            draft.elements[_entry(page, block).index].node.attrs["hidden"] = ""
        else:
            _edit(draft.elements[block.index], random.choice(texts), random)
    first, second = (Page(draft.tree.html or "", page.url) for draft in drafts)
    return first, second


def is_news(element: Element) -> bool | None:
    """None for what was not edited."""
    marks = (each.get(_MARK) for each in (element, *element.ancestors()))
    return next((mark == "True" for mark in marks if mark), None)


def _entry(page: Page, block: Element) -> Element:
    """A card or list entry comes and goes whole."""
    kinds = (RecordKind.CARD, RecordKind.LIST_ENTRY, RecordKind.ROW)
    ranges = {
        (each.start, each.end)
        for each in records_at(page, block.start)
        if each.kind in kinds and each.end - each.start < 300
    }
    return next((box for box in block.ancestors() if (box.start, box.end) in ranges), block)


def _edit(block: Element, other: str, random: Random) -> None:
    """Another figure, a few other words, or another link with other words."""
    nodes = [
        node for node in block.node.traverse(include_text=True) if node.tag == "-text" and node.text().strip()
    ]
    node = max(nodes, key=lambda node: len(node.text()))
    text, link = node.text().strip(), node.parent if node.parent and node.parent.tag == "a" else None
    if _DIGIT.search(text) and random.random() < 0.7:
        text = _DIGIT.sub(lambda digit: str((int(digit[0]) + 1) % 10), text, count=1)
    elif link and random.random() < 0.6:
        link.attrs["href"], text = f"/{random.getrandbits(24)}", (other[::-1] * 9)[: len(text)]
    else:
        place = random.randrange(len(text))
        text = text[:place] + other[:6] + text[place + 4 :]
    node.replace_with(text)
