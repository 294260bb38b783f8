"""Flattens a parsed document into its visible text, with elements as ranges of that text."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from webref.page.limits import MAX_NESTING, refuse_over

BLOCK_TAGS = frozenset(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main marquee menu nav "
    "ol p pre section summary table tbody tfoot thead tr ul".split()
)
HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
CELL_TAGS = frozenset({"td", "th"})
# A reader never sees the text inside these.
TEXTLESS_TAGS = frozenset(
    "audio canvas datalist head iframe noembed noframes rp rt script select style svg template "
    "textarea title video".split()
)
HIDDEN_SELECTOR = (
    'body :is([hidden]:not([hidden="until-found"]), noscript, [style*="display:none" i], '
    '[style*="display: none" i], [style*="visibility:hidden" i], [style*="visibility: hidden" i])'
)

# The gaps between two pieces of text, weakest first.
_GAPS = ("", " ", "\t", "\n", "\n\n")
_SPACE, _CELL, _LINE, _BLOCK = 1, 2, 3, 4
_GAP_AROUND = dict.fromkeys(BLOCK_TAGS, _BLOCK) | {"td": _CELL, "th": _CELL}
# A page that hides this many times what it shows is waiting for a script to reveal it.
_MOSTLY_HIDDEN = 5
_INDEX = attrgetter("index")


class Element:
    """An element of the page. Its text is `page.text[start:end]`, within its parent's range."""

    __slots__ = ("_attrs", "block", "children", "end", "hidden", "index", "node", "parent", "start", "tag")

    def __init__(
        self, node: LexborNode, tag: str, parent: "Element | None", index: int, hidden: bool
    ) -> None:
        self.node = node
        self.tag = tag
        self.parent = parent
        self.index = index  # in page.elements, which is in document order
        self.hidden = hidden
        # Itself, or the nearest block or cell around it.
        self.block: Element = self if parent is None or tag in _GAP_AROUND else parent.block
        self.children: list[Element] = []
        self.start = self.end = -1
        self._attrs: dict[str, str | None] | None = None

    def get(self, name: str) -> str:
        """An attribute's value, or "" without one."""
        if self._attrs is None:
            self._attrs = self.node.attributes
        return self._attrs.get(name) or ""

    @property
    def names(self) -> str:
        """Its class names, id and role."""
        if self._attrs is None:
            self._attrs = self.node.attributes
        get = self._attrs.get
        return f"{get('class') or ''} {get('id') or ''} {get('role') or ''}"

    def ancestors(self) -> Iterator["Element"]:
        """Nearest first."""
        element = self.parent
        while element is not None:
            yield element
            element = element.parent

    def siblings(self, step: int) -> Iterator["Element"]:
        """Those after (step 1) or before (step -1) this one under its parent, nearest first."""
        family = self.parent.children if self.parent else [self]
        place = bisect_left(family, self.index, key=_INDEX)
        return (family[other] for other in range(place + step, len(family) if step > 0 else -1, step))

    def descendants(self) -> Iterator["Element"]:
        """In document order."""
        stack = self.children[::-1]
        while stack:
            element = stack.pop()
            yield element
            stack += element.children[::-1]

    def __repr__(self) -> str:
        return f"<{self.tag} {self.start}:{self.end}>"


@dataclass(slots=True)
class Run:
    """One visible text node: `page.text[start:end]`."""

    start: int
    end: int
    element: Element


@dataclass(frozen=True, slots=True)
class Outline:
    text: str
    elements: list[Element]
    runs: list[Run]


def outline(tree: LexborHTMLParser) -> Outline:
    hidden = {node.mem_id for node in tree.css(HIDDEN_SELECTOR)}
    walk = _Walk(hidden)
    result = walk.over(tree)
    if walk.hidden_length > _MOSTLY_HIDDEN * len(result.text):
        return _Walk(set()).over(tree)
    return result


class _Walk:
    """One pass without recursion, since unclosed tags nest thousands deep."""

    def __init__(self, hidden: set[int]) -> None:
        self.hidden = hidden
        self.hidden_length = 0
        self.parts: list[str] = []
        self.length = 0
        self.gap = 0
        self.preformatted = 0
        self.elements: list[Element] = []
        self.runs: list[Run] = []
        # Opened since the last text: where they start depends on the gap before the next text.
        self.unplaced: list[Element] = []

    def over(self, tree: LexborHTMLParser) -> Outline:
        assert tree.root is not None
        current = self._open(tree.root, "html", None)
        node, depth = tree.root.first_child, 0
        while True:
            while node is None:
                self._close(current)
                if current.parent is None:
                    self._place(self.length)
                    return Outline("".join(self.parts), self.elements, self.runs)
                node, current, depth = current.node.next, current.parent, depth - 1
            tag = node.tag
            if tag == "-text":
                raw = node.text_content or ""
                if not raw.isspace() or self.preformatted:
                    self._text(raw, current)
                elif not (self.gap or current.hidden):  # most text nodes are the markup's indentation
                    self.gap = _SPACE
            elif tag and tag[0] != "-":
                current, depth = self._open(node, tag, current), depth + 1
                if depth > MAX_NESTING:
                    refuse_over(MAX_NESTING, depth, "levels of nesting")
                node = None if tag in TEXTLESS_TAGS else node.first_child
                continue
            node = node.next

    def _open(self, node: LexborNode, tag: str, parent: Element | None) -> Element:
        hidden = parent is not None and (parent.hidden or node.mem_id in self.hidden)
        element = Element(node, tag, parent, len(self.elements), hidden)
        self.elements.append(element)
        self.unplaced.append(element)
        if parent is not None:
            parent.children.append(element)
        if hidden:
            return element
        if tag == "br":
            self.gap = _BLOCK if self.gap >= _LINE else _LINE
        elif (gap := _GAP_AROUND.get(tag, 0)) > self.gap:
            self.gap = gap
        if tag == "pre":
            self.preformatted += 1
        return element

    def _close(self, element: Element) -> None:
        if element.start >= 0:
            element.end = self.length
            if self.unplaced:
                self._place(self.length)
        else:
            element.end = 0  # closed without text
            if self.gap <= _SPACE and self.unplaced[0] is element:
                self._place(self.length)
        if element.hidden:
            return
        if (gap := _GAP_AROUND.get(element.tag, 0)) > self.gap:
            self.gap = gap
        if element.tag == "pre":
            self.preformatted -= 1

    def _place(self, offset: int) -> None:
        for element in self.unplaced:
            element.start = offset
            if element.end == 0:
                element.end = offset
        self.unplaced.clear()

    def _text(self, raw: str, element: Element) -> None:
        if element.hidden:
            self.hidden_length += len(" ".join(raw.split()))
            return
        if not self.gap and raw[:1].isspace():
            self.gap = _SPACE
        if self.preformatted and (raw[:1].isspace() or raw[-1:].isspace() or "\n" in raw):
            self.gap = max(self.gap, _gap_in(raw[: len(raw) - len(raw.lstrip())]))
            text = _keep_lines(raw)
        else:  # most of the text in a <pre> is single words of highlighted code
            text = " ".join(raw.split())
        if not text:
            return
        start = self.length
        if start and self.gap:
            self.parts.append(_GAPS[self.gap])
            start += len(_GAPS[self.gap])
        self.parts.append(text)
        self.length = start + len(text)
        self.runs.append(Run(start, self.length, element))
        if self.unplaced:
            self._place(start)
        if not raw[-1].isspace():
            self.gap = 0
        else:
            self.gap = _gap_in(raw[len(raw.rstrip()) :]) if self.preformatted else _SPACE


def _gap_in(space: str) -> int:
    lines = space.count("\n")
    return _BLOCK if lines > 1 else _LINE if lines else _SPACE if space else 0


def _keep_lines(raw: str) -> str:
    lines = "\n".join(" ".join(line.split()) for line in raw.strip().split("\n"))
    return "\n\n".join(filter(None, (paragraph.strip("\n") for paragraph in lines.split("\n\n"))))
