"""The digest that a request asks for, built and laid out again only when its rows have changed."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from fastapi import Depends
from markupsafe import Markup

from webref.digest.build import Edition, build_digest
from webref.digest.formats.newspaper import newspaper
from webref.digest.model import Digest
from webref.digest.period import window
from webref.output.translation import Translator
from webref.store.tallies import account_stamp, stretch_stamp
from webref.web.context import Context, RequestContext
from webref.web.queries import Day, filters_of, latest_day

# More changes than this take some seconds to read for stories and hot words.
_READ_AT_ONCE = 2000


@dataclass(frozen=True)
class CachedDigest:
    digest: Digest
    is_whole: bool = True
    _by_language: dict[Translator, Markup] = field(default_factory=dict)

    def html(self, say: Translator) -> Markup:
        if say not in self._by_language:
            self._by_language[say] = newspaper(self.digest, say, on_web_page=True)
        return self._by_language[say]


def _edition(
    context: Context, until: Day | None = None, days: int = 1, category: str | None = None
) -> Edition:
    return Edition(until or latest_day(context), days, category)


RequestedEdition = Annotated[Edition, Depends(_edition)]


def digest_of(context: RequestContext, edition: Edition, *, may_be_partial: bool = False) -> CachedDigest:
    """A partial one has the totals, filters, removals and references of a busy period, and no analysis."""
    owner, config, filters = context.owner, context.state.config, tuple(filters_of(context).values())
    with context.store.read() as connection:
        key = (owner, edition, filters, account_stamp(connection, owner))
        cached: CachedDigest | None = context.state.newspapers.get(key)
        if cached:
            return cached
        size, _ = stretch_stamp(connection, window(owner, edition.since, edition.until))
        if may_be_partial and size > _READ_AT_ONCE:
            counted = build_digest(connection, owner, replace(edition, max_blocks=0), config)
            return CachedDigest(replace(counted, is_sampled=False, days=[]), is_whole=False)
        cached = CachedDigest(build_digest(connection, owner, edition, config))
    context.state.newspapers.put(key, cached)
    return cached
