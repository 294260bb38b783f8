"""Which sites and categories were busiest, and which quiet pages are most linked to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import accumulate

import sqlalchemy as sa

from webref.digest.items import ShownSite, shown
from webref.digest.model import ArchivalPage, CategoryActivity, SiteActivity
from webref.digest.period import StoredDay, added_up
from webref.errors import PageError
from webref.store.digests import Tally, referring_pages
from webref.store.schema import url_digest
from webref.store.watching.inspection import site_blocks
from webref.store.watching.listing import StoredSite
from webref.text.cleaning import printable
from webref.urls import host_of

MAX_ARCHIVAL = 20
# A page that has never changed need not wait for months to be listed.
_NEVER_CHANGED_FOR = timedelta(days=7)
# Opening a site's memory takes some milliseconds.
_MAX_LINKING_SITES = 500


def site_activity(
    sites: Sequence[StoredSite],
    days: Sequence[StoredDay],
    *,
    usual: Mapping[int, float],
    filter_hits: Mapping[int, int],
    hot_articles: Mapping[int, int],
) -> dict[int, SiteActivity]:
    """By site id, the busiest first, without those that had nothing new."""
    tallies = {site.id: added_up(day.tallies.get(site.id, Tally()) for day in days) for site in sites}
    return {
        site.id: SiteActivity(
            site=(shown_site := ShownSite(site)).url,
            name=shown_site.name,
            category=shown(site.site.category),
            links=tallies[site.id].links,
            paragraphs=tallies[site.id].paragraphs,
            usual=round(usual[site.id], 1) if site.id in usual else None,
            filter_hits=filter_hits.get(site.id, 0),
            hot_articles=hot_articles.get(site.id, 0),
        )
        for site in sorted(sites, key=lambda site: -tallies[site.id].total)
        if tallies[site.id].total
    }


def usual_output(sites: Sequence[StoredSite], earlier: Sequence[StoredDay], since: date) -> dict[int, float]:
    """New blocks a day before `since`, for each site that was watched then."""
    usual = {}
    for site in sites:
        if earlier and site.state.first_read_at:
            # The first visit finds nothing new.
            start = max(site.state.first_read_at.astimezone().date() + timedelta(days=1), earlier[0].date)
            if start < since:
                total = sum(day.tallies.get(site.id, Tally()).total for day in earlier)
                usual[site.id] = total / (since - start).days
    return usual


def paces(active: Mapping[int, SiteActivity]) -> dict[int, float]:
    """Each site's output as a multiple of its usual. A quiet site's single post is no rush."""
    return {
        site_id: (site.links + site.paragraphs) / (site.usual + 1)
        for site_id, site in active.items()
        if site.usual is not None
    }


def category_activity(sites: Sequence[SiteActivity]) -> list[CategoryActivity]:
    members: dict[str, list[SiteActivity]] = defaultdict(list)
    for site in sites:
        for category in accumulate(site.category.split("/") if site.category else (), "{}/{}".format):
            members[category].append(site)
    categories = [
        CategoryActivity(
            category=category,
            active_sites=len(own),
            links=sum(site.links for site in own),
            paragraphs=sum(site.paragraphs for site in own),
            filter_hits=sum(site.filter_hits for site in own),
            hot_articles=sum(site.hot_articles for site in own),
        )
        for category, own in members.items()
    ]
    return sorted(categories, key=lambda one: -one.links - one.paragraphs)


def archival_pages(
    connection: sa.Connection, account_id: int, sites: Sequence[StoredSite], all_sites: Sequence[StoredSite]
) -> list[ArchivalPage]:
    """Those of `sites` that do not change, by how many stored referrers and watched pages link to them."""
    quiet = {
        url_digest(site.site.listed.url): (site, since) for site in sites if (since := _quiet_since(site))
    }
    if not quiet:
        return []
    linkers: dict[str, set[str]] = {page: set() for page in quiet}
    hosts = {ShownSite(site).host for site, _ in quiet.values()}
    referrers = referring_pages(connection, account_id, quiet)
    for page, linker in (*referrers, *_watched_links(connection, all_sites, hosts)):
        if page in linkers:
            linkers[page].add(linker)
    pages = [
        ArchivalPage(
            site=printable(site.site.url),
            name=ShownSite(site).name,
            linked_by=len(linkers[page]),
            unchanged_since=since.astimezone().replace(microsecond=0),
        )
        for page, (site, since) in quiet.items()
    ]
    return sorted(pages, key=lambda page: -page.linked_by)[:MAX_ARCHIVAL]


def _quiet_since(site: StoredSite) -> datetime | None:
    state = site.state
    if not (state.first_read_at and state.read_at):
        return None
    never_changed = state.activity == "new" and state.read_at - state.first_read_at >= _NEVER_CHANGED_FOR
    return (
        (state.changed_at or state.first_read_at) if never_changed or state.activity == "archival" else None
    )


def _watched_links(
    connection: sa.Connection, sites: Sequence[StoredSite], hosts: set[str]
) -> Iterator[tuple[str, str]]:
    """URL digests: of each link to one of `hosts` that another host's site remembers, and of that site."""
    for site in sites[:_MAX_LINKING_SITES]:
        others = hosts - {ShownSite(site).host}
        try:
            blocks = site_blocks(connection, site)
        except PageError:  # a damaged memory, which the next visit replaces
            continue
        for link in {block.link for block in blocks if block.link}:
            if host_of(link).removeprefix("www.") in others:
                yield url_digest(link), url_digest(site.site.listed.url)
