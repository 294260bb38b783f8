"""Which sources a run asks about which targets."""

import logging
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from webref.errors import InputError
from webref.references.followed import Followed
from webref.references.sources import source_words
from webref.store.source_runs import SourceRun, save_source_runs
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
        self._unusable: dict[tuple[str, Followed], str] = {}

    def about(self, target: Followed) -> list[str]:
        chosen = self.of_run
        if not self._is_fixed and target.sources is not None:
            chosen = self._stored(target, target.sources)
            self._made = chosen | self._made
        return [name for name, source in chosen.items() if target.addresses or isinstance(source, NameSource)]

    def _stored(self, target: Followed, argument: str) -> dict[str, Source]:
        """One that is not set up, or no longer, must not cost the others their turn."""
        chosen: dict[str, Source] = {}
        for name in source_words(argument):
            try:
                chosen |= choose_sources(self._spider, name)
            except InputError as error:
                self._unusable[name, target] = str(error)
        return chosen

    def plan(self, targets: Iterable[Followed]) -> tuple[dict[str, Source], dict[str, list[Followed]]]:
        """The sources to ask, and the targets of each."""
        asked: dict[str, list[Followed]] = {}
        for target in targets:
            for name in self.about(target):
                asked.setdefault(name, []).append(target)
        self._record_unusable()
        return {name: self._made[name] for name in asked}, asked

    def _record_unusable(self) -> None:
        failed, now = [], datetime.now(UTC)
        for (name, target), reason in self._unusable.items():
            logger.warning("%s is not asked about %s: %s", name, target.given, reason)
            failed.append(SourceRun(name, target.given, "failed", 0, reason, now, target.kind))
        if failed:
            with self._spider.store.write() as connection:
                save_source_runs(connection, self._spider.context.run_id, failed)
