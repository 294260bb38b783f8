"""Who stands behind a page, and the evidence."""

from fastapi import APIRouter, Response

from webref.store import lists
from webref.urls import as_url
from webref.web import queries
from webref.web.context import Context, RowId
from webref.web.rendering import page_of, render

router = APIRouter(prefix="/profiles")


@router.get("")
def profiles(context: Context, listing: queries.Profiles) -> Response:
    return render(context, "profiles", page=page_of(context, listing))


@router.get("/{profile_id}")
def profile(context: Context, profile_id: RowId) -> Response:
    row = queries.row_of(context, lists.profile_list, profile_id)
    target = context.read(lists.find_target, as_url(row.url))
    return render(context, "profile", profile=row, target=target)
