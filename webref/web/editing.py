"""What forms and the API can change. Bad input raises InputError, and changes nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from webref.alerts.destinations import save_destination
from webref.errors import InputError
from webref.filters import Filter
from webref.store import alerts, filters, lists, references, watching
from webref.watching import Site
from webref.web.addresses import one_url
from webref.web.checks import Check, Spider
from webref.web.choices import filters_of, row_of
from webref.web.desk import Desk, found


def save_site(desk: Desk, options: Mapping[str, Any], site_id: int | None = None) -> int:
    url = str(options.get("url", ""))
    if site_id:
        stored = row_of(desk, lists.site_list, site_id).url
        if url not in ("", stored):
            raise InputError("a site's history belongs to its URL; add the new URL as another site")
        site = Site.read({**options, "url": stored})
    else:
        site = Site.read({**options, "url": one_url(url, desk.account).given})
    with desk.store.write() as connection:
        if not site_id and watching.find_site(connection, desk.account.id, site.url):
            raise InputError("this site is already watched")
        return watching.save_sites(connection, desk.account.id, [site])[0]


def delete_site(desk: Desk, site_id: int) -> None:
    site = row_of(desk, lists.site_list, site_id)
    with desk.store.write() as connection:
        watching.delete_sites(connection, desk.account.id, [site.id])


def save_target(desk: Desk, text: str, target_id: int | None = None) -> int:
    if target_id:
        row_of(desk, lists.target_list, target_id)
    url = one_url(text, desk.account)
    with desk.store.write() as connection:
        if target_id:
            lists.move_target(connection, desk.account.id, target_id, url)
        else:
            references.add_targets(connection, desk.account.id, [url])
        return int(found(lists.find_target(connection, desk.account.id, url.url)).id)


def delete_target(desk: Desk, target_id: int) -> None:
    target = row_of(desk, lists.target_list, target_id)
    with desk.store.write() as connection:
        lists.delete_target(connection, desk.account.id, target.id)


def save_filter(
    desk: Desk, label: str, expression: str, site: str | None, filter_id: int | None = None
) -> Filter:
    stored, label = filters_of(desk), " ".join(label.split())
    if filter_id and label != found(stored.get(filter_id)).label:
        raise InputError("alerts know a filter by its label; add the new label as another filter")
    if not filter_id and any(one.label == label for one in stored.values()):
        raise InputError("another filter has this label")
    with desk.store.write() as connection:
        return filters.save_filter(connection, desk.account.id, label, expression, site)


def delete_filter(desk: Desk, filter_id: int) -> None:
    label = found(filters_of(desk).get(filter_id)).label
    if any(label in destination.filters for destination in destinations_of(desk).values()):
        raise InputError("an alert destination uses this filter; take it off there first")
    with desk.store.write() as connection:
        filters.delete_filter(connection, desk.account.id, label)


def destinations_of(desk: Desk) -> dict[int, alerts.Destination]:
    with desk.store.read() as connection:
        return {one.id: one for one in alerts.list_destinations(connection, desk.account.id)}


def save_alerts(
    desk: Desk, url: str, every_hours: int, labels: Sequence[str], destination_id: int | None = None
) -> alerts.Destination:
    if destination_id and url == found(destinations_of(desk).get(destination_id)).shown_url:
        url = ""  # the masked form must not replace the secret
    with desk.store.write() as connection:
        return save_destination(
            connection,
            desk.account.id,
            url,
            every_hours=every_hours,
            filters=labels,
            destination_id=destination_id,
        )


def delete_alerts(desk: Desk, destination_id: int) -> None:
    destination = found(destinations_of(desk).get(destination_id))
    with desk.store.write() as connection:
        alerts.delete_destination(connection, desk.account.id, destination.id)


def check_now(desk: Desk, spider: Spider, text: str) -> Check:
    """Like the spider itself, this adds a site or target that is not stored yet."""
    url = one_url(text, desk.account)
    if spider == "watch":
        with desk.store.read() as connection:
            stored = watching.find_site(connection, desk.account.id, url.given)
        if stored and stored.site.paused:
            raise InputError("this site is paused")
    return desk.office.checks.start(desk.account, spider, url)


def check_of(desk: Desk, check_id: int) -> Check:
    return found(next((one for one in desk.office.checks.of(desk.account) if one.id == check_id), None))
