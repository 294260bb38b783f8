"""The digest as headings and lists: plain text and Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from webref.digest.formats.common import Phrases, by_site, worth_reading
from webref.digest.model import Digest, Item, Mention
from webref.filters import Span, pieces
from webref.output import markdown
from webref.output.changes import joined
from webref.output.links import href
from webref.output.translation import Translator

# Enough to see what a word or story is about. JSON and HTML have the others.
_EXAMPLES = 3


class _Text:
    def __init__(self, digest: Digest, say: Translator) -> None:
        self.digest = digest
        self.say = say
        self.phrases = Phrases(digest, say)

    def escape(self, text: str) -> str:
        return text

    def link(self, label: str, url: str | None) -> str:
        """`label` is already escaped."""
        return f"{label} <{address}>" if (address := href(url)) and label != url else label

    def heading(self, level: int, text: str) -> str:
        return f"\n{'=' * (4 - level)} {text} {'=' * (4 - level)}\n"

    def write(self) -> str:
        phrases = self.phrases
        facts = (phrases.period(), phrases.basis(), self.digest.category, *phrases.totals())
        lines = [self.heading(1, phrases.title()), self._facts(facts)]
        lines += (f"\n{self.escape(note)}" for note in phrases.notes())
        sections = {
            "top_stories": self._stories(),
            "hot_words": self._hot_words(),
            "filters": self._filters(),
            "removals": self._removals(),
            "ranking": self._ranking(),
            "references": self._references(),
            "active_sites": self._sites(),
            "active_categories": self._categories(),
            "archival_pages": self._archival_pages(),
            "days": self._days(),
        }
        for name, section in phrases.in_order(sections).items():
            if body := list(section):
                lines += [self.heading(2, phrases.names[name]), *body]
        return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip() + "\n"

    def _facts(self, facts: Iterable[str | None]) -> str:
        return " · ".join(self.escape(fact.strip()) for fact in facts if fact)

    def _marked(self, text: str, spans: Sequence[Span]) -> str:
        parts = ((self.escape(part), is_marked) for part, is_marked in pieces(text, spans))
        return "".join(f"**{part}**" if is_marked else part for part, is_marked in parts).strip()

    def _item(self, item: Item, *extra: str, with_source: bool = True) -> str:
        say = self.say
        day = self.phrases.short_day(item.at) if self.digest.length > 1 else None
        states = (self.phrases.kind(item), say("gone") if item.gone else None)
        facts = self._facts((*((item.site_name, day) if with_source else ()), *states, *extra))
        label = self.link(self._marked(item.text or item.link or "", item.highlights), item.link)
        old_text = item.old_text if item.old_text != item.text else None
        line = joined(self.escape(self.phrases.context(item)), self.escape(old_text or ""), label)
        return f"- {line} ({facts})" if facts else f"- {line}"

    def _not_listed(self, count: int) -> list[str]:
        return ["\n" + self.say("{n:,} more not listed", n=count)] if count else []

    def _stories(self) -> Iterator[str]:
        for story in self.digest.top_stories:
            facts = self._facts((self.phrases.sites(len(story.sites)), self.phrases.articles(story.count)))
            yield f"- {self.link(self.escape(story.title.strip()), story.link)} ({facts})"
            yield from (
                f"  {self._item(item)}" for item in story.articles[: max(_EXAMPLES, len(story.sites))]
            )

    def _hot_words(self) -> Iterator[str]:
        phrases = self.phrases
        for hot in self.digest.hot_words:
            sub_words = self.say("With: {words}", words=", ".join(hot.sub_words)) if hot.sub_words else None
            kind = phrases.names[hot.word_class]
            facts = (kind, phrases.articles(hot.count), phrases.usually(hot.usual), sub_words)
            yield f"- {self.escape(hot.word)} ({self._facts(facts)})"
            examples = sorted(hot.articles, key=lambda item: not item.highlights)[:_EXAMPLES]
            yield from (f"  {self._item(item)}" for item in examples)

    def _filters(self) -> Iterator[str]:
        for found in self.digest.filters:
            count = self.phrases.hits(found.count) if found.count else self.say("No hits")
            yield self.heading(3, self._facts((found.label, count)))
            yield from map(self._item, found.hits)
            yield from self._not_listed(found.count - len(found.hits))

    def _removals(self) -> Iterator[str]:
        yield from map(self._item, self.digest.removals)
        yield from self._not_listed(self.digest.removal_count - len(self.digest.removals))

    def _ranking(self) -> Iterator[str]:
        for entry in worth_reading(self.digest):
            names = ("freshness", "popularity", "urgency")
            yield self._item(
                entry.article, *(f"{self.phrases.names[name]} {getattr(entry, name):.0%}" for name in names)
            )

    def _references(self) -> Iterator[str]:
        for name, count, mentions in self.phrases.reference_lists:
            if count:
                yield self.heading(3, f"{self.phrases.names[name]} · {count:,}")
                yield from (line for mention in mentions for line in self._mention(mention))
                yield from self._not_listed(count - len(mentions))
        if undated := self.phrases.undated():
            yield f"\n{self.escape(undated)}"
        for citation in self.phrases.citations:
            yield f"\n{self.escape(citation.words)} {self.link(citation.url, citation.url)}"

    def _mention(self, mention: Mention) -> Iterator[str]:
        polarity = self.phrases.names.get(mention.polarity or "")
        facts = self._facts(
            (self.phrases.about(mention), mention.publisher, polarity, *self.phrases.dates(mention))
        )
        yield f"- {self.link(self._facts([mention.title or mention.url]), mention.url)} ({facts})"
        if mention.passage:
            yield f"  - “{self.escape(mention.passage)}”"
        if mention.old_passage:
            yield f"  - {self.say('before: {text}', text=self.escape(mention.old_passage))}"

    def _sites(self) -> Iterator[str]:
        for site in self.digest.active_sites:
            usual = None if site.usual is None else self.phrases.usually(site.usual)
            facts = self._facts((*self.phrases.activity(site), usual))
            yield f"- {self.link(self.escape(site.name), site.site)} ({facts})"

    def _categories(self) -> Iterator[str]:
        for one in self.digest.active_categories:
            facts = self._facts((self.phrases.sites(one.active_sites), *self.phrases.activity(one)))
            yield f"- {self.escape(one.category)} ({facts})"

    def _archival_pages(self) -> Iterator[str]:
        for page in self.digest.archival_pages:
            facts = self._facts(self.phrases.archival(page))
            yield f"- {self.link(self.escape(page.name), page.site)} ({facts})"

    def _days(self) -> Iterator[str]:
        for day in self.digest.days:
            facts = (self.phrases.day(day.date), *self.phrases.new_text(day))
            yield self.heading(3, self._facts(facts))
            for items in by_site(day):
                yield f"- {self.link(self.escape(items[0].site_name), items[0].site)}"
                for item in items:
                    yield f"  {self._item(item, with_source=False)}"
                    if item.summary:
                        yield f"    - {self.escape(item.summary)}"
            yield from self._not_listed(day.links + day.paragraphs - len(day.items))


class _Markdown(_Text):
    def escape(self, text: str) -> str:
        return markdown.escape(text)

    def link(self, label: str, url: str | None) -> str:
        return markdown.link(label, href(url))

    def heading(self, level: int, text: str) -> str:
        return f"\n{'#' * level} {text}\n"


def to_text(digest: Digest, say: Translator) -> str:
    return _Text(digest, say).write()


def to_markdown(digest: Digest, say: Translator) -> str:
    return _Markdown(digest, say).write()
