"""What every page that shows a target's mentions needs."""

from collections import defaultdict
from typing import Any

from fastapi import Response

from webref.output.days import day_in_words
from webref.store.correcting import ListedCorrection, list_corrections
from webref.web.context import RequestContext
from webref.web.language import translator_for
from webref.web.mentions.records import Studied
from webref.web.rendering import render


def render_mentions(context: RequestContext, template: str, studied: Studied, **values: Any) -> Response:
    request, say = context.request, translator_for(context.request)
    corrections = context.read(list_corrections)
    applied: defaultdict[str | None, list[ListedCorrection]] = defaultdict(list)  # by mention or page
    for one in corrections:
        if one.status == "applied" and one.field != "hidden":
            applied[one.mention or one.url].append(one)
    hidden = request.session.pop("hidden", None)
    shared = {
        "studied": studied,
        "target": studied.target,
        "home": f"/targets/{studied.id}",
        "back": f"{request.url.path}?{request.url.query}",
        "day_of": lambda day: day_in_words(day, say),
        "applied": applied,
        "just_hidden": next((one for one in corrections if one.id == hidden), None),
    }
    return render(context, template, **(shared | values))
