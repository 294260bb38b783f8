"""A backlink export, as far as it is understood and its account may have it fetched."""

from dataclasses import dataclass
from typing import NamedTuple

from webref.addresses import is_internal_host
from webref.errors import InputError
from webref.inputs import read_urls
from webref.store.accounts import Account
from webref.store.target_pages import MAX_PAGES
from webref.urls import ListedUrl, host_of
from webref.web.addresses import OWN_NETWORK
from webref.web.uploads import SentList

# A cell of an export may hold line breaks.
_MAX_LINES = 3 * MAX_PAGES


class LeftOut(NamedTuple):
    line: str
    reason: str
    text: str


@dataclass(frozen=True)
class Export:
    target_id: int
    urls: list[ListedUrl]
    repeats: int
    left_out: list[LeftOut]


def read_export(sent: SentList, column: str, target_id: int, account: Account) -> Export:
    """Raises InputError."""
    if sent.data.count(b"\n") > _MAX_LINES:
        raise InputError("a target keeps 100,000 uploaded pages at most; remove the earlier ones first")
    suffix = f"#{column.strip()}" if column.strip() else ""
    try:
        listed = sent.read(lambda path: read_urls(path + suffix, role="referrer"))
    except InputError as error:
        if str(error).startswith(f"{sent.name}: no URL found"):
            raise InputError("no URL was found in the list") from None
        raise
    left_out = []
    for problem in listed.problems:
        place, _, rest = problem.removeprefix(sent.name).partition(": ")
        reason, _, text = rest.partition(": ")
        left_out.append(LeftOut(place.lstrip(": "), reason, text))
    barred = {
        url.key for url in listed.urls if not account.is_operator and is_internal_host(host_of(url.url))
    }
    entries = [one for one in listed.entries if one.url.key not in barred]
    left_out += (
        LeftOut(str(one.row.number), OWN_NETWORK, one.url.given)
        for one in listed.entries
        if one.url.key in barred
    )
    urls = [url for url in listed.urls if url.key not in barred]
    return Export(target_id, urls, len(entries) - len(urls), left_out)
