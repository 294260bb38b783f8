"""What a page may cost. Each limit is far above what real pages need."""

from selectolax.lexbor import LexborHTMLParser

from webref.errors import PageError

MAX_BYTES = 10 * 1024 * 1024
MAX_TAGS = 500_000
MAX_NESTING = 10_000
MAX_LINKS = 50_000
MAX_BLOCKS = 100_000
# A securities report has a few hundred pages.
MAX_PDF_PAGES = 500
MAX_PDF_LETTERS = 1_500_000
MAX_PDF_SECONDS = 60

# Small enough that the parser, which is quadratic in depth, is quick on any one slice.
_SLICE = 32_768
# A slice of an ordinary page ends inside a few dozen open elements.
_ORDINARY_DEPTH = 48


def refuse_over(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise PageError(f"more than {limit:,} {what}")


def check_markup(html: str) -> None:
    """Refuse markup that would be too costly to parse, without parsing it whole."""
    refuse_over(MAX_BYTES, len(html), "characters")
    tags = html.count("<")
    refuse_over(MAX_TAGS, tags, "tags")
    if tags <= MAX_NESTING:
        return
    depth = 0
    for start in range(0, len(html), _SLICE):
        depth += max(0, _depth_at_end(html[start : start + _SLICE]) - _ORDINARY_DEPTH)
        refuse_over(MAX_NESTING, depth, "levels of nesting")


def _depth_at_end(markup: str) -> int:
    # Inside a cell, the slice's own <td> and <tr> close what they would close in the page.
    node, depth = LexborHTMLParser(f"<table><td>{markup}<hr id=webref-end>").css_first("#webref-end"), 0
    while node is not None:
        node, depth = node.parent, depth + 1
    return depth
