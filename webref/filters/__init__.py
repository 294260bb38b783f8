"""Labelled keyword expressions that pick out changes."""

from dataclasses import dataclass
from functools import cached_property

from webref.filters.expressions import Expression, Hit
from webref.filters.keywords import Span, merge, pieces
from webref.filters.published import Dated
from webref.filters.syntax import ExpressionError, parse
from webref.urls import as_url, host_of, url_key

__all__ = ["Dated", "Expression", "ExpressionError", "Filter", "Hit", "Span", "merge", "parse", "pieces"]


@dataclass(frozen=True)
class Filter:
    label: str
    expression: str
    site: str | None = None  # a host with its subdomains, or the URL of one watched page; None for all
    id: int | None = None

    @cached_property
    def parsed(self) -> Expression:
        return parse(self.expression)

    def match(self, text: str | None, old_text: str | None = None, context: str | None = None) -> Hit | None:
        return self.parsed.match(text, old_text, context)

    def hit(
        self,
        site_url: str,
        text: str | None,
        old_text: str | None = None,
        context: str | None = None,
        dated: Dated | None = None,
    ) -> Hit | None:
        return self.parsed.match(text, old_text, context, dated) if self.covers(site_url) else None

    def covers(self, site_url: str) -> bool:
        if self.site is None:
            return True
        if "/" in self.site:
            return url_key(as_url(self.site)) == url_key(as_url(site_url))
        return f".{host_of(as_url(site_url))}".endswith(f".{host_of(as_url(self.site))}")
