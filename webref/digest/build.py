"""Builds a digest from the store."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

import sqlalchemy as sa

from webref.config import Config
from webref.digest import activity
from webref.digest.analysis import PeriodAnalysis
from webref.digest.history import EarlierDays
from webref.digest.items import MAX_TEXT, ShownSite, shown
from webref.digest.model import Day, Digest, FilterHits, Item
from webref.digest.period import StoredDay, added_up, read_days, window
from webref.digest.references import reference_news
from webref.errors import InputError
from webref.output.options import DateBasis
from webref.store.changes import may_hit
from webref.store.digests import NewBlock, Window, all_blocks, sample_removals
from webref.store.filters import list_filters
from webref.store.watching.listing import StoredSite, list_sites
from webref.text.cleaning import printable
from webref.text.folding import fold
from webref.text.words import get_tokenizer

MAX_DAYS = 366
# Four of each weekday.
LOOK_BACK_DAYS = 28
# The paper's 600 sites gave 4,000 new links and paragraphs a week.
MAX_BLOCKS = 6000
MAX_HITS = 200
MAX_REMOVALS = 200


@dataclass(frozen=True)
class Edition:
    """Which digest is wanted. Days are those of the machine's time zone, and `until` is included."""

    until: date
    days: int = 1
    category: str | None = None  # with its sub-categories
    max_blocks: int = MAX_BLOCKS  # read of the period, and as many of the days before; the rest are counted
    by: DateBasis = "found"  # of references; a watched site's change has only the day found

    def __post_init__(self) -> None:
        if not 1 <= self.days <= MAX_DAYS:
            raise InputError(f"a digest covers 1 to {MAX_DAYS} days, not {self.days}")

    @property
    def since(self) -> date:
        return self.until - timedelta(days=self.days - 1)


def build_digest(connection: sa.Connection, account_id: int, edition: Edition, config: Config) -> Digest:
    """Raises InputError for a category that the account does not have."""
    all_sites = list_sites(connection, account_id)
    sites = in_category(all_sites, edition.category)
    shown_sites = {site.id: ShownSite(site) for site in sites}
    period = window(account_id, edition.since, edition.until)

    def read(first: date, count: int) -> list[StoredDay]:
        dates = [first + timedelta(days=offset) for offset in range(count)]
        days = read_days(connection, account_id, shown_sites, dates, edition.max_blocks)
        return days if config.store_text else [replace(day, blocks=_without_text(day.blocks)) for day in days]

    days = read(edition.since, edition.days)
    is_analysed = bool(days and edition.max_blocks)
    earlier = read(edition.since - timedelta(days=LOOK_BACK_DAYS), LOOK_BACK_DAYS) if is_analysed else []
    blocks = [block for day in days for block in day.blocks]
    history = EarlierDays([day.blocks for day in earlier])
    analysis = PeriodAnalysis(blocks, history, shown_sites, get_tokenizer(config.tokenizer))
    filters, hits = _filter_hits(connection, period, shown_sites) if config.store_text else ([], Counter())
    daily = activity.usual_output(sites, earlier, edition.since)
    active = activity.site_activity(
        sites,
        days,
        usual={site_id: rate * edition.days for site_id, rate in daily.items()},
        filter_hits=hits,
        hot_articles=analysis.hot_articles_by_site(),
    )
    tally = added_up(day.tally for day in days)
    removal_count, removals = _removals(connection, period, shown_sites, config.store_text)
    listed = [_listed(day, shown_sites) for day in reversed(days)]
    deletions = _deletions(removals, listed)
    return Digest(
        since=edition.since,
        until=edition.until,
        category=shown(edition.category),
        watched_sites=len(sites),
        links=tally.links,
        paragraphs=tally.paragraphs,
        has_text=any(block.text for block in blocks) if blocks else config.store_text,
        is_sampled=len(blocks) < tally.total,
        history_days=history.days,
        top_stories=analysis.top_stories(),
        hot_words=analysis.hot_words(),
        filters=filters,
        ranking=analysis.ranking(activity.paces(active), edition.until),
        references=reference_news(connection, period, edition.by, config.store_text),
        active_sites=list(active.values()),
        active_categories=activity.category_activity(list(active.values())),
        archival_pages=activity.archival_pages(connection, period.account_id, sites, all_sites),
        days=listed,
        removal_count=removal_count,
        removals=sorted(removals, key=lambda item: item not in deletions),
        leads_with_removals=bool(deletions),
    )


def in_category(sites: Sequence[StoredSite], category: str | None) -> Sequence[StoredSite]:
    if not category:
        return sites
    wanted = _category_key(category)
    if found := [site for site in sites if _category_key(site.site.category or "").startswith(wanted)]:
        return found
    known = sorted({printable(site.site.category) for site in sites if site.site.category})
    hint = f"the categories are {', '.join(known)}" if known else "no site has one"
    raise InputError(f"no site is in the category {category!r}; {hint}")


def _category_key(category: str) -> str:
    return "".join(f"{step.strip()}/" for step in fold(category).split("/") if step.strip())


def _without_text(blocks: Sequence[NewBlock]) -> list[NewBlock]:
    return [block._replace(text=None, old_text=None, context=None) for block in blocks]


def _removals(
    connection: sa.Connection, period: Window, shown_sites: Mapping[int, ShownSite], with_text: bool
) -> tuple[int, list[Item]]:
    count, blocks = sample_removals(connection, period, shown_sites, MAX_REMOVALS, MAX_TEXT + 1)
    blocks = sorted(blocks if with_text else _without_text(blocks), key=lambda block: block.site_id)
    items = (shown_sites[block.site_id].item(block) for block in blocks)
    return count, [item for item in items if item.text or item.link]


def _deletions(removals: Sequence[Item], listed: Sequence[Day]) -> list[Item]:
    """Removed text, but not from a page that took in new links: there it has made room for them."""
    rolling = {item.site for day in listed for item in day.items if item.kind == "added" and item.link}
    return [item for item in removals if not item.link and item.site not in rolling]


def _listed(day: StoredDay, shown_sites: Mapping[int, ShownSite]) -> Day:
    blocks = sorted(day.blocks, key=lambda block: (-day.tallies[block.site_id].total, block.site_id))
    items = (shown_sites[block.site_id].item(block) for block in blocks)
    links, paragraphs = day.tally
    return Day(
        date=day.date, links=links, paragraphs=paragraphs, items=[i for i in items if i.text or i.link]
    )


def _filter_hits(
    connection: sa.Connection, period: Window, shown_sites: Mapping[int, ShownSite]
) -> tuple[list[FilterHits], Counter[int]]:
    """Each filter's hits, and their number by site id. Filters see every block, never a sample."""
    filters = list_filters(connection, period.account_id)
    covering = {key: [one for one in filters if one.covers(site.url)] for key, site in shown_sites.items()}
    hits: dict[str, list[Item]] = {one.label: [] for one in filters}
    by_label: Counter[str] = Counter()
    by_site: Counter[int] = Counter()
    for block in all_blocks(connection, period, may_hit(filters)) if filters else ():
        for one in covering.get(block.site_id, ()):
            if hit := one.match(block.text, block.old_text, block.context):
                by_label[one.label] += 1
                by_site[block.site_id] += 1
                if by_label[one.label] <= MAX_HITS:
                    hits[one.label].append(shown_sites[block.site_id].item(block, hit))
    return [
        FilterHits(
            label=printable(one.label),
            expression=printable(one.expression),
            site=shown(one.site),
            count=by_label[one.label],
            hits=hits[one.label],
        )
        for one in filters
    ], by_site
