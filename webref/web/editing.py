"""What forms and the API can change. Bad input raises InputError, and changes nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from webref.alerts.destinations import save_destination
from webref.errors import InputError
from webref.filters import Filter
from webref.store import alerts, filters, lists
from webref.store.watching.listing import delete_sites, find_site, save_sites
from webref.urls import as_url
from webref.watching import Site
from webref.watching.identity import site_key
from webref.web.addresses import one_url
from webref.web.checks import LISTS, Check, Spider, Stored
from webref.web.context import RequestContext, found
from webref.web.queries import filters_of, row_of


def save_site(context: RequestContext, options: Mapping[str, Any], site_id: int | None = None) -> int:
    url = str(options.get("url", ""))
    if site_id:
        stored = row_of(context, lists.site_list, site_id).url
        if url not in ("", stored):
            raise InputError("a site's history belongs to its URL; add the new URL as another site")
        site = Site.read({**options, "url": stored})
    else:
        site = Site.read({**options, "url": one_url(url, context.account).given})
    with context.store.write() as connection:
        known = None if site_id else find_site(connection, context.owner, site.url)
        if known and site_key(known.site.url) == site_key(site.url):
            raise InputError("this site is already watched")
        return save_sites(connection, context.owner, [site])[0]


def delete_site(context: RequestContext, site_id: int) -> None:
    context.write(delete_sites, [row_of(context, lists.site_list, site_id).id])


def delete_target(context: RequestContext, target_id: int) -> None:
    context.write(lists.delete_target, row_of(context, lists.target_list, target_id).id)


def save_filter(
    context: RequestContext, label: str, expression: str, site: str | None, filter_id: int | None = None
) -> Filter:
    stored, label = filters_of(context), " ".join(label.split())
    if filter_id and label != found(stored.get(filter_id)).label:
        raise InputError("alerts know a filter by its label; add the new label as another filter")
    if not filter_id and any(one.label == label for one in stored.values()):
        raise InputError("another filter has this label")
    return context.write(filters.save_filter, label, expression, site)


def delete_filter(context: RequestContext, filter_id: int) -> None:
    label = found(filters_of(context).get(filter_id)).label
    if any(label in destination.filters for destination in destinations_of(context).values()):
        raise InputError("an alert destination uses this filter; take it off there first")
    context.write(filters.delete_filter, label)


def destinations_of(context: RequestContext) -> dict[int, alerts.Destination]:
    return {one.id: one for one in context.read(alerts.list_destinations)}


def destination_of(context: RequestContext, destination_id: int) -> alerts.Destination:
    return found(destinations_of(context).get(destination_id))


def save_alerts(
    context: RequestContext,
    url: str,
    every_hours: int,
    labels: Sequence[str],
    destination_id: int | None,
    published_within: int | None,
    name: str | None = None,
) -> alerts.Destination:
    if destination_id and url == destination_of(context, destination_id).shown_url:
        url = ""  # the masked form must not replace the secret
    return context.write(
        save_destination,
        url,
        every_hours,
        labels,
        destination_id,
        published_within=published_within,
        name=name,
        mail_url=context.state.config.mail_url,
    )


def delete_alerts(context: RequestContext, destination_id: int) -> None:
    context.write(alerts.delete_destination, destination_of(context, destination_id).id)


def check_now(context: RequestContext, spider: Spider, text: str) -> Check:
    """Like the spider itself, this adds what is not stored yet. A record's own button names its id."""
    url = one_url(text, context.account)
    if stored_id := id_of_url(context, spider, url.given):
        return check_stored(context, spider, stored_id)
    return context.state.checks.start(context.account, spider, url)


def id_of_url(context: RequestContext, spider: Spider, url: str) -> int | None:
    if spider == "watch":
        site = context.read(find_site, url)
        return site.id if site and site_key(site.site.url) == site_key(url) else None
    row = context.read(lists.find_target if spider == "references" else lists.find_profile, as_url(url))
    return row.id if row else None


def check_stored(context: RequestContext, spider: Spider, stored_id: int) -> Check:
    row = row_of(context, LISTS[spider], stored_id)
    if spider == "watch" and row.paused:
        raise InputError("this site is paused")
    return context.state.checks.start(context.account, spider, Stored(row.url, row.id))


def check_of(context: RequestContext, check_id: int) -> Check:
    return found(next((one for one in context.state.checks.of(context.account) if one.id == check_id), None))
