"""The digest that a request asks for, built and laid out again only when its rows have changed."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from markupsafe import Markup

from webref.digest.build import Edition, build_digest
from webref.digest.formats.newspaper import newspaper
from webref.digest.model import Digest
from webref.output.translation import Translator
from webref.store.tallies import account_stamp
from webref.web.context import Context
from webref.web.queries import Day, filters_of, latest_day


@dataclass(frozen=True)
class CachedDigest:
    digest: Digest
    _by_language: dict[Translator, Markup] = field(default_factory=dict)

    def html(self, say: Translator) -> Markup:
        if say not in self._by_language:
            self._by_language[say] = newspaper(self.digest, say, on_web_page=True)
        return self._by_language[say]


def _digest(
    context: Context, until: Day | None = None, days: int = 1, category: str | None = None
) -> CachedDigest:
    edition, owner = Edition(until or latest_day(context), days, category), context.owner
    filters = tuple(filters_of(context).values())
    with context.store.read() as connection:
        key = (owner, edition, filters, account_stamp(connection, owner))
        cached: CachedDigest | None = context.state.newspapers.get(key)
        if cached is None:
            cached = CachedDigest(build_digest(connection, owner, edition, context.state.config))
            context.state.newspapers.put(key, cached)
    return cached


RequestedDigest = Annotated[CachedDigest, Depends(_digest)]
