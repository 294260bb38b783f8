"""What is typed into a search box. A mistake in it is told on the page that has the box."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Query

from webref.errors import InputError
from webref.filters import ExpressionError, Hit, Span, parse
from webref.web.context import API, Context, RequestContext
from webref.web.language import translator_for

_SYNTAX = 'A filter expression: whole words, "phrases", prefix*, AND, OR, NOT and parentheses.'


def worded(context: RequestContext, error: InputError) -> str:
    """In the language of the request."""
    translate = partial(translator_for(context.request).pgettext, "problem")
    return error.worded(translate) if isinstance(error, ExpressionError) else translate(str(error))


def keep_on_form(context: RequestContext, error: InputError) -> None:
    """The page is shown all the same, under this problem. The API refuses."""
    if context.request.url.path.startswith(API):
        raise error
    context.request.state.problem = worded(context, error)


def _search(context: Context, q: Annotated[str, Query(max_length=200, description=_SYNTAX)] = "") -> str:
    try:
        _wanted(q)
    except ExpressionError as error:
        keep_on_form(context, error)
    return q


Search = Annotated[str, Depends(_search)]


def _wanted(search: str) -> Hit:
    return parse(search).wanted if search.strip() else Hit()


def spans_of(search: str, text: str) -> list[Span]:
    """What to highlight."""
    try:
        return _wanted(search).find(text)
    except ExpressionError:
        return []
