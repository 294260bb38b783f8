"""Who stands behind a page, and the evidence."""

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.store import lists
from webref.store.profiles import delete_profile
from webref.urls import as_url
from webref.web import editing, queries
from webref.web.context import Context, Form, RowId
from webref.web.rendering import page_of, redirect, render

router = APIRouter(prefix="/profiles")


@router.get("")
def profiles(context: Context, listing: queries.Profiles) -> Response:
    return render(context, "profiles", page=page_of(context, listing))


@router.post("")
def look_up(context: Context, form: Form, listing: queries.Profiles) -> Response:
    try:
        check = editing.check_now(context, "profile", form.get("url", ""))
    except InputError as error:
        return render(context, "profiles", page=page_of(context, listing), typed=form, problem=str(error))
    return redirect(context, f"/checks/{check.id}")


@router.get("/{profile_id}")
def profile(context: Context, profile_id: RowId) -> Response:
    row = queries.row_of(context, lists.profile_list, profile_id)
    target = context.read(lists.find_target, as_url(row.url))
    return render(context, "profile", profile=row, target=target)


@router.post("/{profile_id}/delete")
def delete(context: Context, profile_id: RowId) -> Response:
    context.write(delete_profile, queries.row_of(context, lists.profile_list, profile_id).id)
    return redirect(context, "/profiles", "deleted")
