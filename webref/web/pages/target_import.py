"""A target's backlink export. Nothing is saved before it is shown."""

from fastapi import APIRouter, Response

from webref.errors import InputError
from webref.store import target_pages
from webref.web.context import Context, Form, RowId
from webref.web.drafts import Drafts
from webref.web.mentions.records import followed_of
from webref.web.mentions.uploads import Export, read_export
from webref.web.rendering import page_of, redirect, render
from webref.web.uploads import Upload

router = APIRouter()


@router.get("/targets/{target_id}/import")
def ask_for_export(context: Context, target_id: RowId) -> Response:
    return render(context, "target_import", target=followed_of(context, target_id), target_id=target_id)


@router.post("/targets/{target_id}/import")
def review_export(context: Context, target_id: RowId, upload: Upload, form: Form, drafts: Drafts) -> Response:
    shared = {"target": followed_of(context, target_id), "target_id": target_id}
    try:
        export = read_export(upload, form.get("column", ""), target_id, context.account)
        with context.store.read() as connection:
            new = target_pages.count_new_pages(connection, target_id, export.urls)
    except InputError as error:
        return render(context, "target_import", typed=form, problem=str(error), **shared)
    return render(context, "target_review", export=export, new=new, token=drafts.keep(export), **shared)


@router.post("/targets/{target_id}/pages")
def save_export(context: Context, target_id: RowId, form: Form, drafts: Drafts) -> Response:
    target, export = followed_of(context, target_id), drafts.get(form.get("list", ""), Export)
    try:
        if export is None or export.target_id != target_id:
            raise InputError("the list is no longer kept; give it again")
        with context.store.write() as connection:
            target_pages.add_pages(connection, target_id, export.urls)
    except InputError as error:
        return render(context, "target_import", target=target, target_id=target_id, problem=str(error))
    return redirect(context, f"/targets/{target_id}", "Saved. The pages will be read at the next check.")


@router.get("/targets/{target_id}/pages")
def uploaded_pages(
    context: Context, target_id: RowId, state: target_pages.PageState | None = None
) -> Response:
    target = followed_of(context, target_id)
    with context.store.read() as connection:
        counts = target_pages.page_counts(connection, target_id)
    page = page_of(context, target_pages.page_list(target_id, state))
    return render(context, "target_pages", target=target, target_id=target_id, counts=counts, page=page)


@router.post("/targets/{target_id}/pages/delete")
def remove_pages(context: Context, target_id: RowId) -> Response:
    followed_of(context, target_id)
    with context.store.write() as connection:
        target_pages.remove_pages(connection, target_id)
    return redirect(context, f"/targets/{target_id}", "deleted")
