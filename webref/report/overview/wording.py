"""The sentences and headings of an overview, which every format for people shares."""

from collections.abc import Iterator
from datetime import date

from babel.dates import format_date

from webref.output.days import day_in_words
from webref.output.translation import Translator
from webref.report.overview.model import Overview


class Wording:
    def __init__(self, overview: Overview, say: Translator) -> None:
        self._overview, self._say = overview, say
        self.headings = {
            "complaints": say("Complaints"),
            "undated_complaints": say("Complaints without a date"),
            "months": say("Month by month"),
            "competitors": say("Beside competitors"),
            "praise": say("Praise"),
            "linked_pages": say("Most linked pages"),
            "publishers": say("Top publishers"),
            "new": say("Newly found"),
            "reworded": say("Reworded"),
            "lost": say("Lost"),
            "method": say("How this was counted"),
        }

    def title(self) -> str:
        return self._say("What the web says about {target}", target=self._overview.figures.name)

    def day(self, day: date) -> str:
        return day_in_words(day, self._say)

    def period(self) -> str:
        say, since, until = self._say, self._overview.period.since, self._overview.period.until
        if since and until:
            return say("{since} to {until}", since=self.day(since), until=self.day(until))
        if since:
            return say("Since {day}", day=self.day(since))
        return say("Up to {day}", day=self.day(until)) if until else say("All dates")

    def basis(self) -> str:
        is_published = self._overview.period.by == "published"
        return self._say("By date of publication") if is_published else self._say("By the day found")

    def dateline(self) -> list[str]:
        return [self.period(), self.basis(), self._say("Made on {day}", day=self.day(self._overview.made_on))]

    def summary(self) -> Iterator[str]:
        say, overview = self._say, self._overview
        figures, total = overview.figures, overview.figures.total
        if not figures.stored_pages:
            yield say("Nothing is stored for {name} yet.", name=figures.name)
        elif not total.mentions:
            yield say("No other site said anything about it in this period.")
        else:
            yield say(
                "{mentions} on {sites}: {negative:,} negative, {neutral:,} neutral, {positive:,} positive.",
                mentions=self.mentions(total.mentions),
                sites=say.ngettext("{n} site", "{n} sites", total.sites),
                negative=total.negative,
                neutral=total.neutral,
                positive=total.positive,
            )
        most, *others = sorted(figures.months, key=lambda one: -one.counts.mentions)
        if others and most.counts.mentions > others[0].counts.mentions and not figures.earlier.mentions:
            month = format_date(most.month, say.pgettext("date pattern", "MMMM y"), say.language)
            count = self.mentions(most.counts.mentions)
            yield say("The busiest month was {month}, with {mentions}.", month=month, mentions=count)
        if (undated := figures.undated.mentions) and overview.period.holds(None):
            yield say.ngettext(
                "{n} mention has no date, and is in the total but in no month.",
                "{n} mentions have no date, and are in the total but in no month.",
                undated,
            )
        elif undated:
            yield say.ngettext(
                "{n} more mention has no date, and is counted apart.",
                "{n} more mentions have no date, and are counted apart.",
                undated,
            )

    def mentions(self, count: int) -> str:
        return self._say.ngettext("{n} mention", "{n} mentions", count)

    def not_looked_for(self) -> list[str]:
        """So that a competitor's zero is not taken for silence."""
        unread = (one.name for one in self._overview.competitors if not one.stored_pages)
        return [self._say("Nothing is stored for {name} yet.", name=name) for name in unread]

    def method(self) -> Iterator[str]:
        say = self._say
        yield say(
            "A mention is a passage in which another site says something. "
            "The other rows of this table count only towards the most linked pages, "
            "and own sites and products never do."
        )
        if self._overview.period.by == "published":
            yield say("A mention's date is the day on which its page or post was first published.")
        else:
            yield say("A mention's date is the day on which it was first found, however old its page is.")
        yield say(
            "New, reworded and lost pages go by the day on which that was noticed. Lost ones are in no total."
        )
        yield say(
            "Polarity, publishers and dates are read by a program and can be wrong. "
            "The figures cover the pages that were found, and not the whole web."
        )
