"""What a reader gets of an overview, in order and cut to length: the same in HTML, text and Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webref.output.excerpts import edit_excerpts, excerpt
from webref.output.translation import Translator
from webref.report.overview.model import Development, Entry, Overview, Remark
from webref.report.overview.tables import Table, Tables
from webref.report.overview.wording import Wording
from webref.text.cleaning import one_line

# The workbook and the JSON have them all.
_PRAISE = 5
_LISTED = 10
_PASSAGE = 400


class Quote(NamedTuple):
    mention: Entry
    text: str
    old_text: str | None
    facts: list[str]  # who and when


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    count: int | None = None
    quotes: Sequence[Quote] = ()
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()


def sections(overview: Overview, say: Translator) -> list[Section]:
    return list(_Sections(overview, say))


class _Sections:
    def __init__(self, overview: Overview, say: Translator) -> None:
        self._overview, self._say = overview, say
        self._wording, self._tables = Wording(overview, say), Tables(overview, say)

    def __iter__(self) -> Iterator[Section]:
        overview, tables, titles = self._overview, self._tables, self._wording.headings
        if overview.complaints:
            yield self._remarks("complaints", overview.complaints, _LISTED, overview.figures.total.negative)
        elif overview.figures.total.mentions:
            yield Section("complaints", titles["complaints"], notes=[self._say("No complaint was found.")])
        if undated := overview.undated_complaints:
            yield self._remarks("undated_complaints", undated, _LISTED, overview.figures.undated.negative)
        yield Section("months", titles["months"], tables=[tables.months()])
        if overview.competitors:
            both, notes = (
                [tables.competitors(), tables.competitors_by_month()],
                self._wording.not_looked_for(),
            )
            yield Section("competitors", titles["competitors"], tables=both, notes=notes)
        if overview.praise:
            yield self._remarks("praise", overview.praise, _PRAISE, overview.figures.total.positive)
        if overview.linked_pages:
            yield self._ranking("linked_pages", len(overview.linked_pages), tables.linked_pages(_LISTED))
        if overview.publishers:
            yield self._ranking(
                "publishers", len(overview.publishers), tables.publishers(_LISTED), tables.kinds()
            )
        for key, found in (("new", overview.new), ("reworded", overview.reworded), ("lost", overview.lost)):
            if found:
                quotes = [self._development(key, one) for one in found[:_LISTED]]
                yield Section(key, titles[key], len(found), quotes, notes=self._more(len(found) - _LISTED))
        notes = list(self._wording.method())
        yield Section("method", titles["method"], tables=[tables.counted_apart()], notes=notes)

    def _more(self, count: int) -> list[str]:
        return [self._say("{n:,} more not listed", n=count)] if count > 0 else []

    def _ranking(self, key: str, count: int, *tables: Table) -> Section:
        return Section(key, self._wording.headings[key], tables=tables, notes=self._more(count - _LISTED))

    def _remarks(self, key: str, remarks: Sequence[Remark], limit: int, count: int) -> Section:
        quotes = []
        for remark in remarks[:limit]:
            facts = self._facts(remark.mention)
            if remark.pages > 1:
                facts.append(self._say("{n:,} pages say nearly the same", n=remark.pages))
            quotes.append(Quote(remark.mention, self._text(remark.mention.passage), None, facts))
        return Section(
            key, self._wording.headings[key], count, quotes, notes=self._more(len(remarks) - limit)
        )

    def _development(self, key: str, one: Development) -> Quote:
        say, text, old_text = self._say, self._text(one.passage), None
        facts = self._facts(one.mention)
        if key != "new" or self._overview.period.by == "published":
            facts.append(say("noticed {day}", day=self._wording.day(one.noticed)))
        if one.old_passage and one.passage:
            old_text, text = edit_excerpts(one_line(one.old_passage), one_line(one.passage), _PASSAGE)
        elif one.old_passage:
            old_text, text = self._text(one.old_passage), say("(taken out)")
        elif key == "reworded" and one.passage:
            facts.append(say("added to the page"))
        return Quote(one.mention, text, old_text, facts)

    def _text(self, passage: str | None) -> str:
        return excerpt(one_line(passage), _PASSAGE) or self._say("(no passage)")

    def _facts(self, entry: Entry) -> list[str]:
        say, day = self._say, self._wording.day
        who = ", ".join(dict.fromkeys(filter(None, (entry.author, entry.publisher or entry.site))))
        if self._overview.period.by == "found":
            return [one_line(who), say("found {day}", day=day(entry.found))]
        when = say("published {day}", day=day(entry.published)) if entry.published else say("undated")
        return [one_line(who), when]
