"""Which sources a run asks about which targets."""

import logging
from collections.abc import Iterable
from typing import Any

from webref.errors import InputError
from webref.references.followed import Followed
from webref_spiders.sources import Source
from webref_spiders.sources.base import NameSource
from webref_spiders.sources.registry import choose_sources
from webref_spiders.spider import WebrefSpider

logger = logging.getLogger(__name__)


class AskedSources:
    def __init__(self, spider: WebrefSpider[Any], argument: str | None) -> None:
        """A replay asks only those that the run itself names. Raises InputError."""
        self._spider = spider
        self._is_fixed = bool(spider.archive) or argument is not None
        unnamed = "none" if spider.archive else "default"
        self.of_run = choose_sources(spider, unnamed if argument is None else argument)
        self._made = dict(self.of_run)

    def about(self, target: Followed) -> list[str]:
        chosen = self.of_run
        if not self._is_fixed and target.sources is not None:
            try:
                chosen = choose_sources(self._spider, target.sources)
            except InputError as error:
                # Its settings have gone since it was stored, which must not cost the other targets their run.
                logger.warning("No source is asked about %s: %s", target.given, error)
                return []
            self._made = chosen | self._made
        return [name for name, source in chosen.items() if target.addresses or isinstance(source, NameSource)]

    def plan(self, targets: Iterable[Followed]) -> tuple[dict[str, Source], dict[str, list[Followed]]]:
        """The sources to ask, and the targets of each."""
        asked: dict[str, list[Followed]] = {}
        for target in targets:
            for name in self.about(target):
                asked.setdefault(name, []).append(target)
        return {name: self._made[name] for name in asked}, asked
