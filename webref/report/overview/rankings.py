"""Counts entries, and ranks what they say, where they lead and who publishes them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from webref.references.shops import without_affiliate
from webref.report.duplicates import group_alike
from webref.report.overview.model import Counts, Entry, Kind, LinkedPage, Publisher, Remark
from webref.text.folding import letters
from webref.urls import url_key
from webref.vocabulary import PublisherKind

_Key = TypeVar("_Key", bound=Hashable)


def counted(entries: Sequence[Entry]) -> Counts:
    sides = Counter(entry.polarity for entry in entries)
    site_sides = Counter(side for _, side in {(entry.site, entry.polarity) for entry in entries})
    return Counts(
        mentions=len(entries),
        positive=sides["positive"],
        neutral=sides["neutral"],
        negative=sides["negative"],
        pages=len({entry.url for entry in entries}),
        sites=len({entry.site for entry in entries}),
        positive_sites=site_sides["positive"],
        negative_sites=site_sides["negative"],
    )


def grouped(entries: Iterable[Entry], key: Callable[[Entry], _Key]) -> defaultdict[_Key, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


def remarks(entries: Sequence[Entry]) -> list[Remark]:
    """What more sites say comes first. Then sites take turns, so that one thread cannot fill a list."""
    groups = group_alike([entry.passage or "" for entry in entries])
    # Without stored text, nothing shows that two entries say the same.
    groups = [part for g in groups for part in ([g] if entries[g[0]].passage else ([one] for one in g))]
    found, turns = [], Counter[str]()
    for group in sorted(groups, key=min):
        counts = counted([entries[index] for index in group])
        remark = Remark(mention=entries[group[0]], pages=counts.pages, sites=counts.sites)
        found.append((turns[remark.mention.site], remark))
        turns[remark.mention.site] += 1
    return [remark for _, remark in sorted(found, key=lambda one: (-one[1].sites, one[0]))]


def linked_pages(entries: Iterable[Entry]) -> list[LinkedPage]:
    """Of pages with as many links, those that are judged come first, and then those nearer the front page."""

    def plain(entry: Entry) -> str:
        return without_affiliate(entry.link or "")

    def rank(page: LinkedPage) -> tuple[object, ...]:
        counts = page.counts
        return -counts.sites, -counts.pages, -counts.negative - counts.positive, len(page.url), page.url

    linking = grouped((entry for entry in entries if entry.link), lambda entry: url_key(plain(entry)))
    pages = (LinkedPage(min(map(plain, group), key=len), counted(group)) for group in linking.values())
    return sorted(pages, key=rank)


def by_publisher(entries: Sequence[Entry]) -> Iterator[tuple[Publisher, list[Entry]]]:
    """A page that names no publisher counts for its site's, if the site has just one."""
    named = grouped((entry for entry in entries if entry.publisher), lambda entry: entry.site)
    names = {site: {letters(entry.publisher or "") for entry in group} for site, group in named.items()}
    sole = {site: next(iter(found)) for site, found in names.items() if len(found) == 1}
    groups = grouped(entries, lambda one: letters(one.publisher or "") or sole.get(one.site) or one.site)
    for group in groups.values():
        site = _commonest(entry.site for entry in group) or ""
        name = _commonest(entry.publisher for entry in group) or site
        kind = _commonest(entry.publisher_kind for entry in group)
        yield Publisher(name=name, kind=kind, site=site, counts=counted(group)), group


def publishers(entries: Sequence[Entry]) -> tuple[list[Publisher], list[Kind]]:
    ranked = []
    by_kind: defaultdict[PublisherKind | None, list[Entry]] = defaultdict(list)
    for publisher, group in by_publisher(entries):
        ranked.append(publisher)
        by_kind[publisher.kind] += group
    kinds = [Kind(kind, counted(group)) for kind, group in by_kind.items()]
    return (
        sorted(ranked, key=lambda one: (-one.counts.pages, -one.counts.mentions, one.name)),
        sorted(kinds, key=lambda one: (one.kind is None, -one.counts.mentions, one.kind)),
    )


def _commonest(values: Iterable[_Key | None]) -> _Key | None:
    counts = Counter(value for value in values if value)
    return max(counts, key=counts.__getitem__, default=None)
