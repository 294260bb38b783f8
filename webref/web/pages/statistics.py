"""Hits as charts, with keywords or sites side by side."""

from collections import Counter
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from webref.output import charts
from webref.web import queries
from webref.web.context import Context
from webref.web.language import translator_for
from webref.web.rendering import render
from webref.web.statistics import HitFilter, Statistics

router = APIRouter()

_SITES_RANKED = 12


@router.get("/statistics")
def statistics(
    context: Context,
    counted: queries.Hits,
    compare: Literal["keywords", "sites"] = "keywords",
    site: Annotated[tuple[int, ...], Query()] = (),
) -> Response:
    say = translator_for(context.request)
    names = {keyword: keyword.label if keyword else say("All new text") for keyword in counted.keywords}
    return render(
        context,
        "statistics",
        counted=counted,
        filters={one.id: one.label for one in queries.filters_of(context).values()},
        sites={row.id: row.title or row.url for row in counted.sites.values()},
        charts=_charts(counted, names, compare, site),
    )


def _charts(
    counted: Statistics, names: dict[HitFilter, str], compare: str, chosen_sites: tuple[int, ...]
) -> dict[str, charts.Chart]:
    by_site = {keyword: counted.by_site(keyword) for keyword in names}
    totals: Counter[int] = sum(by_site.values(), Counter())
    if not totals:
        return {}
    ranked = sorted(set(chosen_sites) or totals, key=lambda site: (-totals[site], site))[:_SITES_RANKED]
    labels = {site: counted.sites[site].title or counted.sites[site].url for site in ranked}
    if compare == "keywords":
        lines = [(name, counted.over_time(keyword)) for keyword, name in names.items()]
        # A bar for each keyword, in that keyword's colour.
        parts = [(names[one], [by_site[one].total() * (one is other) for other in names]) for one in names]
        site_parts = [(name, [by_site[keyword][site] for site in ranked]) for keyword, name in names.items()]
    else:
        ranked = ranked[: charts.MAX_SERIES]
        lines = [(labels[site], _daily(counted, site)) for site in ranked]
        parts = [(labels[site], [by_site[keyword][site] for keyword in names]) for site in ranked]
        site_parts = [(labels[one], [totals[one] * (one == other) for other in ranked]) for one in ranked]
    return {
        "over_time": charts.over_time(counted.days, lines),
        "by_site": charts.ranking([labels[site] for site in ranked], site_parts),
        "by_keyword": charts.ranking(list(names.values()), parts),
    }


def _daily(counted: Statistics, site: int) -> list[int]:
    each_keyword = (counted.over_time(keyword, site) for keyword in counted.keywords)
    return [sum(day) for day in zip(*each_keyword, strict=True)]
