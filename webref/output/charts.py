"""Charts as inline SVG, coloured by the style sheet, each with its figures for a table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import pygal
from lxml import etree
from markupsafe import Markup

from webref.text.cleaning import printable
from webref.text.folding import display_width

Series = tuple[str, Sequence[int]]

MAX_SERIES = 8  # more colours cannot be told apart
_LABEL_COLUMNS = 26
_DATES_SHOWN = 6
_MONTHS_SHOWN = 12
# Of the lines after the first. Each shows those under it, where they are equal.
_DASHES = ("16 8", "8 16", "4 20", "0 9 4 11", "0 14 3 7", "0 5 2 17", "0 19 2 3")
_BARE = {"js": [], "css": [], "show_legend": False, "no_prefix": True, "margin": 8}


@dataclass(frozen=True)
class Chart:
    svg: Markup
    labels: Sequence[str]
    series: Sequence[Series]


def over_time(days: Sequence[date], series: Sequence[Series], height: int = 250) -> Chart:
    """Bars for one series, and lines for a comparison."""
    kind = pygal.Bar if len(series) == 1 else pygal.Line
    chart = kind(width=900, height=height, show_minor_x_labels=False, truncate_label=-1, **_BARE)
    chart.config(margin_left=36, margin_right=28, margin_bottom=18, margin_top=14, show_dots=len(days) <= 31)
    chart.x_labels = [day.isoformat() for day in days]
    chart.x_labels_major = chart.x_labels[:: -math.ceil(len(days) / _DATES_SHOWN)]
    tree = _drawn(chart, series, max(max(values) for _, values in series))
    for label in tree.iterfind(".//g[@class='axis x']//text"):
        day = date.fromisoformat(label.text)
        label.text = f"{day.month}/{day.day}"
    return Chart(_markup(tree), chart.x_labels, series)


def by_month(months: Sequence[date], series: Sequence[Series], *, stacked: bool, height: int) -> Chart:
    """Bars with a part for each series, or else lines. Its labels are numerals, which suit any language."""
    kind = pygal.StackedBar if stacked else pygal.Line
    chart = kind(width=900, height=height, show_minor_x_labels=False, truncate_label=-1, **_BARE)
    chart.config(margin_left=24, margin_right=28, margin_top=14, show_dots=len(months) <= 31, dots_size=3.5)
    chart.x_labels = [f"{month:%Y-%m}" for month in months]
    chart.x_labels_major = chart.x_labels[:: -math.ceil(len(months) / _MONTHS_SHOWN)]
    columns = zip(*(values for _, values in series), strict=True)
    tree = _drawn(chart, series, max(sum(column) if stacked else max(column) for column in columns))
    return Chart(_markup(tree), chart.x_labels, series)


def ranking(labels: Sequence[str], series: Sequence[Series]) -> Chart:
    """One bar for each label, from the top down, with a part for each series."""
    chart = pygal.HorizontalStackedBar(width=480, height=44 + 30 * len(labels), **_BARE)
    shown = [_shortened(label) for label in reversed(labels)]
    # pygal takes every character for a narrow one, so it gets blanks of the right width to lay out.
    chart.x_labels = ["_" * max(1, *map(display_width, shown))] * len(shown)
    chart.config(truncate_label=-1, margin_right=18, style=pygal.style.Style(label_font_size=12))
    highest = max(map(sum, zip(*(values for _, values in series), strict=True)))
    tree = _drawn(chart, [(name, values[::-1]) for name, values in series], highest)
    for label, text in zip(tree.xpath(".//text[starts-with(., '_')]"), shown, strict=True):
        label.text = text
    return Chart(_markup(tree), labels, series)


def _drawn(chart: Any, series: Sequence[Series], highest: int) -> Any:
    step = _step(highest)
    chart.y_labels = list(range(0, max(highest, 1) + step, step))
    for _, values in series:
        chart.add("", list(values))
    tree = chart.render_tree()
    # Its script, styles and tooltips, which the Content-Security-Policy would refuse.
    etree.strip_elements(tree, "defs", "title", "desc", etree.Comment)
    etree.strip_attributes(tree, "style", "id")
    tree.set("aria-hidden", "true")
    for place, dashes in enumerate(_DASHES, 1):
        for line in tree.xpath(f".//g[contains(@class, 'serie-{place} ')]/path[contains(@class, 'line')]"):
            line.set("stroke-dasharray", dashes)
    return tree


def _markup(tree: Any) -> Markup:
    return Markup(etree.tostring(tree, encoding="unicode"))


def _step(highest: int) -> int:
    """A round, whole number that gives at most five guide lines."""
    power = 10 ** max(len(str(highest)) - 2, 0)
    return int(next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * 5 >= highest))


def _shortened(label: str) -> str:
    text = printable(label[: _LABEL_COLUMNS + 1])
    while display_width(text) > _LABEL_COLUMNS:
        text = text[:-2] + "…"
    return text
