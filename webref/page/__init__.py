"""A read-only model of one page, built once and read by every analysis."""

from webref.page.layout import Box, Layout
from webref.page.model import Link, Occurrence, Page, Spot
from webref.page.outline import BLOCK_TAGS, CELL_TAGS, HEADING_TAGS, Element, Run

__all__ = [
    "BLOCK_TAGS",
    "CELL_TAGS",
    "HEADING_TAGS",
    "Box",
    "Element",
    "Layout",
    "Link",
    "Occurrence",
    "Page",
    "Run",
    "Spot",
]
