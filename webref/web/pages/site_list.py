"""The list of sites, and what is done to many of them at once."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response

from webref.errors import InputError
from webref.store.heartbeats import next_turn
from webref.store.paging import Listing, Row
from webref.store.watching import listing as stored
from webref.text.folding import fold
from webref.watching import Site, format_interval
from webref.watching.intervals import parse_interval
from webref.web import queries
from webref.web.context import MAX_ID, Context, Form, RequestContext
from webref.web.rendering import redirect, render
from webref.web.site_problems import translated

router = APIRouter(prefix="/sites")

_PAGE_SIZE = 100
_NEVER = datetime.min.replace(tzinfo=UTC)
_DEFAULT_INTERVAL = format_interval(Site.model_fields["interval"].default)

Column = Literal["added", "name", "category", "state", "interval", "changed", "visited", "updates"]
# Each in the order that is wanted first.
_ORDERS: dict[Column, tuple[Callable[[Row], Any], bool]] = {
    "added": (lambda row: row.id, True),
    "name": (lambda row: fold(row.title or row.url.rpartition("://")[2]), False),
    "category": (lambda row: (row.category is None, fold(row.category or "").split("/")), False),
    "state": (lambda row: (not row.paused, row.failures, bool(row.reason), row.status is None), True),
    "interval": (lambda row: parse_interval(row.options.get("interval", _DEFAULT_INTERVAL)), False),
    "changed": (lambda row: row.changed_at or _NEVER, True),
    "visited": (lambda row: row.visited_at or _NEVER, True),
    "updates": (lambda row: row.update_count, True),
}


class _View:
    def __init__(
        self,
        listing: queries.Sites,
        sort: Column = "added",
        reverse: bool = False,
        page: Annotated[int, Query(ge=1, le=MAX_ID)] = 1,
    ) -> None:
        self.listing: Listing = listing
        self.sort, self.reverse, self.page = sort, reverse, page

    def rows(self, context: RequestContext) -> list[Row]:
        key, is_descending = _ORDERS[self.sort]
        with context.store.read() as connection:
            return sorted(self.listing.all(connection), key=key, reverse=is_descending != self.reverse)


View = Annotated[_View, Depends()]


async def _ticked(request: Request, _: Form) -> list[int]:
    """A field may hold several, since a form has room for only so many."""
    words = " ".join(map(str, (await request.form()).getlist("site"))).split()
    return [int(word) for word in words if word.isdecimal() and len(word) < len(str(MAX_ID))]


@router.get("")
def sites(context: Context, view: View) -> Response:
    return _list(context, view, [])


@router.post("")
def act_on_sites(
    context: Context, view: View, form: Form, ticked: Annotated[list[int], Depends(_ticked)]
) -> Response:
    ids = [row.id for row in view.rows(context)] if form.get("all") else ticked
    action = "delete" if "confirmed" in form else form.get("action", "")
    chosen = context.read(stored.sites_by_id, ids)
    back = f"/sites?{context.request.url.query}".rstrip("?")
    try:
        if not chosen:
            raise InputError("tick at least one site")
        if action == "delete" and "confirmed" not in form:
            return render(context, "site_deletion", chosen=chosen, back=back)
        return redirect(context, back, _act(context, action, chosen, form.get("value", "").strip()))
    except InputError as error:
        return _list(context, view, ticked, problem=translated(context, error), typed=form)


def _act(context: RequestContext, action: str, chosen: list[stored.StoredSite], value: str) -> str:
    """Returns the notice."""
    ids = [each.id for each in chosen]
    match action:
        case "pause" | "resume":
            context.write(stored.set_options, ids, paused=action == "pause")
        case "interval" if not value:
            raise InputError("type the new interval, such as 6h")
        case "category" | "interval":
            context.write(stored.set_options, ids, **{action: value})
        case "visit":
            if not (awake := [each.id for each in chosen if not each.site.paused]):
                raise InputError("a paused site is not visited; resume it first")
            context.write(stored.make_due, awake)
            return (
                "They are due now."
                if len(awake) == len(ids)
                else "They are due now, except those that are paused."
            )
        case "delete":
            context.write(stored.delete_sites, ids)
            return "deleted"
        case _:
            raise InputError("choose what to do")
    return "saved"


def _list(context: RequestContext, view: _View, ticked: list[int], **values: Any) -> Response:
    rows = view.rows(context)
    pages = max(-(-len(rows) // _PAGE_SIZE), 1)
    page = min(view.page, pages)
    with context.store.read() as connection:
        is_attended = next_turn(connection, "watch", datetime.now(UTC)) is not None
    return render(
        context,
        "sites",
        sites=rows[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE],
        total=len(rows),
        view=view,
        is_descending=_ORDERS[view.sort][1] != view.reverse,
        page=page,
        pages=pages,
        ticked=ticked,
        is_attended=is_attended,
        default_interval=_DEFAULT_INTERVAL,
        categories=context.read(stored.categories_of),
        **values,
    )
