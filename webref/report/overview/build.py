"""Works out the figures of a target and its competitors. Pure: records in, overview out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import get_args

from webref.references.standing import Standing
from webref.report.overview.entries import Record, ReferringPage, local_day, referring_pages
from webref.report.overview.model import Development, Entry, Figures, Month, Overview
from webref.report.overview.period import Period
from webref.report.overview.rankings import counted, grouped, linked_pages, publishers, remarks


class Mentions:
    """One target's, the latest first, divided by a period."""

    def __init__(self, record: Record, period: Period, today: date) -> None:
        self.name, self._period = record.target.given, period
        self.pages = referring_pages(record, today)
        live = (entry for page in self.pages.values() if not page.is_lost for entry in page.entries.values())
        latest_first = sorted(live, key=lambda entry: (-(self.day(entry) or date.min).toordinal(), entry.url))
        self.listed = [entry for entry in latest_first if not (day := self.day(entry)) or period.holds(day)]
        self.held = [entry for entry in self.listed if period.holds(self.day(entry))]
        self.said = [entry for entry in self.held if entry.standing == "said"]
        self.undated = [entry for entry in self.listed if entry.standing == "said" and not self.day(entry)]

    def day(self, entry: Entry) -> date | None:
        return entry.published if self._period.by == "published" else entry.found

    def figures(self, months: Sequence[date], all_said: int) -> Figures:
        by_month = grouped(self.said, lambda entry: (day := self.day(entry)) and day.replace(day=1))
        by_standing = grouped(self.held, lambda entry: entry.standing)
        earlier = [one for month, group in by_month.items() if month and month < months[0] for one in group]
        return Figures(
            name=self.name,
            stored_pages=len(self.pages),
            total=counted(self.said),
            share=len(self.said) / all_said if all_said else None,
            months=[Month(month, counted(by_month[month])) for month in months],
            earlier=counted(earlier),
            undated=counted(self.undated),
            apart={one: counted(by_standing[one]) for one in get_args(Standing) if one != "said"},
        )


def build_overview(record: Record, competitors: Sequence[Record], period: Period, today: date) -> Overview:
    ours, *others = compared = [Mentions(one, period, today) for one in (record, *competitors)]
    days = {day for one in compared for entry in one.said if (day := one.day(entry))}
    months, all_said = period.months(days, today), sum(len(one.said) for one in compared)
    by_side = grouped(ours.said, lambda entry: entry.polarity)
    left_out = [] if period.holds(None) else ours.undated
    ranked, kinds = publishers(ours.said)
    news = {kind: developments(record, ours.pages, period, kind) for kind in ("new", "reworded", "lost")}
    shown = [*ours.listed, *(one.mention for found in news.values() for one in found)]
    return Overview(
        target_kind=record.target.kind,
        period=period,
        made_on=today,
        figures=ours.figures(months, all_said),
        competitors=[one.figures(months, all_said) for one in others],
        complaints=remarks(by_side["negative"]),
        undated_complaints=remarks([entry for entry in left_out if entry.polarity == "negative"]),
        praise=remarks(by_side["positive"]),
        linked_pages=linked_pages(entry for entry in ours.held if entry.standing not in ("own", "product")),
        publishers=ranked,
        kinds=kinds,
        new=news["new"],
        reworded=news["reworded"],
        lost=news["lost"],
        mentions=ours.listed,
        sources=sorted(
            {entry.source for group in (shown, *(one.listed for one in others)) for entry in group}
        ),
    )


def developments(
    record: Record, pages: Mapping[str, ReferringPage], period: Period, kind: str
) -> list[Development]:
    """Remarks before bare links, then the latest first."""
    found = list(_noticed(record, pages, period, kind))
    if kind != "reworded":  # a page that comes and goes is told once
        found = list({one.mention.url: one for one in found}.values())
    found.sort(key=lambda one: (one.noticed, one.mention.published or date.min), reverse=True)
    return sorted(found, key=lambda one: one.mention.standing != "said")


def _noticed(
    record: Record, pages: Mapping[str, ReferringPage], period: Period, kind: str
) -> Iterator[Development]:
    for event in record.events:
        page, day = pages.get(event.url), local_day(event.at)
        if event.kind != kind or not page or page.telling.standing == "own" or not period.holds(day):
            continue
        if kind != "reworded" and page.is_lost != (kind == "lost"):
            continue  # it has since gone, or come back
        if kind == "new":
            # An old post is no news because we have only now come across it.
            written = page.telling.published if period.by == "published" else None
            if not written or written >= (period.since or written):
                yield Development(
                    noticed=day, mention=page.telling, passage=page.telling.passage, old_passage=None
                )
            continue
        now = page.entries.get(event.mention or "", page.telling)
        mention = replace(now, polarity=event.polarity or "neutral", passage_type=event.passage_type)
        yield Development(noticed=day, mention=mention, passage=event.passage, old_passage=event.old_passage)
