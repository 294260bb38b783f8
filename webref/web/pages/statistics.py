"""Hits as charts, with keywords or sites side by side. Each figure links to its changes."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from webref.output import charts
from webref.output.translation import Translator
from webref.web import queries
from webref.web.context import Context
from webref.web.language import translator_for
from webref.web.rendering import render
from webref.web.statistics import Statistics, Wanted

router = APIRouter()

_SITES_RANKED = 12


class Figure(NamedTuple):
    number: int
    link: str


class Group(NamedTuple):
    """One site, or all that are not shown by themselves."""

    name: str
    site_ids: Sequence[int]
    query: dict[str, Sequence[int]]


class Shown(NamedTuple):
    chart: charts.Chart
    figures: list[list[Figure]]  # by series


@router.get("/statistics")
def statistics(
    context: Context, counted: queries.Hits, compare: Literal["keywords", "sites"] = "keywords"
) -> Response:
    figures = _Figures(counted, translator_for(context.request))
    return render(
        context,
        "statistics",
        counted=counted,
        filters={one.id: one.label for one in queries.filters_of(context).values()},
        sites={row.id: row.title or row.url for row in counted.sites.values()},
        totals=[(name, figures.of(wanted)) for wanted, name in figures.names.items()],
        charts=figures.of_keywords() if compare == "keywords" else figures.of_sites(),
    )


class _Figures:
    def __init__(self, counted: Statistics, say: Translator) -> None:
        self._counted, self._say = counted, say
        self.names = {one: one[0].label if one else say("All new text") for one in counted.keywords}
        self._hits = {one: counted.hits(one) for one in counted.keywords}
        self._totals: Counter[int] = sum((one.by_site for one in self._hits.values()), Counter())

    def of(self, wanted: Wanted, group: Group | None = None, day: date | None = None) -> Figure:
        counted, hits = self._counted, self._hits[wanted]
        counts = hits.days[(day - counted.days[0]).days] if day else hits.by_site
        query = {
            "filter": [one.id for one in wanted if one.id],
            "keyword": [one.expression for one in wanted if not one.id],
            "kind": "new",
            "since": day or counted.days[0],
            "until": day or counted.until,
            **(group.query if group else {"site": list(counted.site_ids)}),
        }
        number = sum(counts[site] for site in group.site_ids) if group else counts.total()
        return Figure(number, f"/changes?{urlencode(query, doseq=True)}")

    def of_keywords(self) -> dict[str, Shown]:
        if not self._totals:
            return {}
        days, groups, names = self._counted.days, self._groups(_SITES_RANKED), list(self.names.values())
        by_site = [[self.of(one, at) for at in groups] for one in self.names]
        return {
            "over_time": self._over_time(
                names, [[self.of(one, day=day) for day in days] for one in self.names]
            ),
            "by_site": _ranking([group.name for group in groups], names, by_site),
            "by_keyword": _ranking(names, names, _each_in_its_colour([*map(self.of, self.names)])),
        }

    def of_sites(self) -> dict[str, Shown]:
        if not self._totals:
            return {}
        days, wanted = self._counted.days, self._counted.any_keyword
        groups = self._groups(charts.MAX_SERIES)
        self._hits[wanted], names = self._counted.hits(wanted), [group.name for group in groups]
        by_keyword = [[self.of(one, at) for one in self.names] for at in groups]
        return {
            "over_time": self._over_time(
                names, [[self.of(wanted, at, day) for day in days] for at in groups]
            ),
            "by_site": _ranking(names, names, _each_in_its_colour([self.of(wanted, at) for at in groups])),
            "by_keyword": _ranking(list(self.names.values()), names, by_keyword),
        }

    def _groups(self, room: int) -> list[Group]:
        ranked = sorted(self._counted.site_ids or self._totals, key=lambda site: (-self._totals[site], site))
        shown = ranked if len(ranked) <= room else ranked[: room - 1]
        rows = (self._counted.sites[site] for site in shown)
        groups = [Group(row.title or row.url, [row.id], {"site": [row.id]}) for row in rows]
        if rest := ranked[len(shown) :]:
            groups.append(Group(self._say("Other sites"), rest, {"not_site": shown}))
        return groups

    def _over_time(self, names: Sequence[str], figures: list[list[Figure]]) -> Shown:
        return Shown(charts.over_time(self._counted.days, _series(names, figures)), figures)


def _ranking(labels: Sequence[str], names: Sequence[str], figures: list[list[Figure]]) -> Shown:
    return Shown(charts.ranking(labels, _series(names, figures)), figures)


def _series(names: Sequence[str], figures: list[list[Figure]]) -> list[charts.Series]:
    return [(name, [one.number for one in its]) for name, its in zip(names, figures, strict=True)]


def _each_in_its_colour(figures: Sequence[Figure]) -> list[list[Figure]]:
    return [[one if one is other else Figure(0, "") for other in figures] for one in figures]
