"""The rows behind a target's figures."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from webref.errors import InputError
from webref.output.citations import citations
from webref.report.overview.rankings import counted, grouped
from webref.vocabulary import EventKind
from webref.web.context import MAX_ID, Context, RowId
from webref.web.language import translator_for
from webref.web.mention_rendering import render_mentions
from webref.web.mentions import records
from webref.web.mentions.narrowing import Chosen, Narrowed
from webref.web.rendering import PAGE_SIZE

router = APIRouter()

Count = Annotated[int, Query(ge=0, le=MAX_ID)]


@router.get("/targets/{target_id}/mentions")
def mentions(
    context: Context,
    target_id: RowId,
    narrowing: Narrowed,
    group: Literal["site"] | None = None,
    after: Count = 0,
) -> Response:
    studied, chosen, problem = records.study(context, target_id), None, None
    try:
        chosen = Chosen(studied, narrowing)
    except InputError as error:
        problem = str(error)
    entries = chosen.entries if chosen else []
    sites = [(site, counted(its)) for site, its in grouped(entries, lambda one: one.site).items()]
    sites.sort(key=lambda one: (-one[1].negative, -one[1].mentions, one[0]))
    return render_mentions(
        context,
        "target_mentions",
        studied,
        narrowing=narrowing,
        chosen=chosen,
        group=group,
        citations=citations({one.source for one in entries}, translator_for(context.request)),
        problem=problem,
        **_page(sites if group else entries, after),
    )


@router.get("/targets/{target_id}/news")
def news(
    context: Context, target_id: RowId, kind: EventKind = "new", seen: Count = 0, after: Count = 0
) -> Response:
    studied = records.study(context, target_id)
    by_kind = records.news_of(context, studied, seen)
    return render_mentions(
        context,
        "target_news",
        studied,
        kind=kind,
        seen=seen,
        news=by_kind,
        citations=citations({one.mention.source for one in by_kind[kind]}, translator_for(context.request)),
        **_page(by_kind[kind], after),
    )


def _page(rows: Sequence[object], after: int) -> dict[str, Any]:
    end = after + PAGE_SIZE
    return {"shown": rows[after:end], "total": len(rows), "following": end if end < len(rows) else None}
