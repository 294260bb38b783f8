"""An overview as one HTML file that loads nothing, runs nothing and prints on A4."""

from importlib.resources import files

from markupsafe import Markup

from webref.output import charts
from webref.output.citations import citations
from webref.output.templates import Templates
from webref.output.translation import Translator
from webref.report.build import Report
from webref.report.formats import as_html_part
from webref.report.overview.model import Overview
from webref.report.overview.sections import sections
from webref.report.overview.tables import Address, Tables, shown
from webref.report.overview.wording import Wording
from webref.text.cleaning import one_line

_templates = Templates(
    "webref.report",
    one_line=one_line,
    shown=shown,
    address=lambda value: value.url if isinstance(value, Address) else None,
)


def as_html(overview: Overview, say: Translator, passages: Report | None = None) -> str:
    """`passages` are folded away at the end, and are not printed."""
    css = files("webref.report").joinpath("templates/overview.css").read_text(encoding="utf-8")
    values = {
        "overview": overview,
        "wording": Wording(overview, say),
        "sides": Tables(overview, say).sides,
        "sections": sections(overview, say),
        "charts": overview_charts(overview, say),
        "citations": citations(overview.sources, say),
        "passages": as_html_part(passages, say) if passages and passages.pages + len(passages.lost) else None,
    }
    return _templates.render("overview.html", say, css=Markup(css), **values) + "\n"


def overview_charts(overview: Overview, say: Translator) -> dict[str, charts.Chart]:
    """`mentions`, `sites` and `competitors`."""
    months, sides = overview.figures.months, Tables(overview, say).sides
    days = [one.month for one in months]
    tone = [(name, [getattr(one.counts, side) for one in months]) for side, name in sides.items()]
    sites = [
        (say("All sites"), [one.counts.sites for one in months]),
        (say("Critical sites"), [one.counts.negative_sites for one in months]),
        (say("Favourable sites"), [one.counts.positive_sites for one in months]),
    ]
    brands = [
        (one.name, [month.counts.mentions for month in one.months])
        for one in (overview.figures, *overview.competitors)
    ]
    return {
        "mentions": charts.by_month(days, tone, stacked=True, height=240),
        "sites": charts.by_month(days, sites, stacked=False, height=190),
        "competitors": charts.by_month(days, brands, stacked=False, height=220),
    }
