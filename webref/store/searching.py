"""Searches a list in the language of filters. The index narrows it, and the filters' matcher decides."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

import sqlalchemy as sa

from webref.filters import Dated, ExpressionError, parse
from webref.filters.terms import lookup_for
from webref.store.paging import Listing, Parts

MENTION_COLUMNS = ("passage", "anchor_text", "title", "publisher", "author", "url")
EVENT_COLUMNS = ("passage", "old_passage", "title", "publisher", "url")

AnyList = TypeVar("AnyList", Listing, Parts)


def matching(found: AnyList, search: str, *columns: str, by_name: bool = False) -> AnyList:
    """Rows whose columns, taken together, match. None does if `parse` refuses the search."""
    if not search.strip():
        return found
    try:
        lookup = lookup_for(parse(search))
    except ExpressionError:
        return found.where(sa.false())
    if lookup and (index := found.index) and index.covers(columns):
        found = found.where(index.finds(lookup))
        if index.decides(lookup, columns):
            return found
    return found.keeping(finder(search, *columns, by_name=by_name))


def finder(search: str, *columns: str, by_name: bool = False) -> Callable[[Any], bool]:
    """With `by_name` a URL's words count too, as a site is known by them. Raises ExpressionError."""
    if not search.strip():
        return lambda _: True
    expression, today = parse(search), datetime.now().astimezone().date()

    def is_found(row: Any) -> bool:
        texts = [getattr(row, name) or "" for name in columns]
        if by_name:
            texts += [text.partition("://")[2] for text in texts]
        dated = Dated(getattr(row, "published_at", None), today) if expression.asks_dates else None
        return expression.holds(texts, dated)

    return is_found
