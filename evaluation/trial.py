"""One run of scoring: which cases, whose answers, and whether the misses are shown."""

import json
import zlib
from dataclasses import dataclass
from functools import cached_property

from evaluation.answers import Answers, Item
from evaluation.cases import BYLINES, PUBLISHER, AnyCase, LabelSet
from evaluation.corpus import Corpus
from evaluation.split import host
from webref.errors import InputError


@dataclass(frozen=True)
class Trial:
    corpus: Corpus
    answers: Answers
    on_development: bool = False
    every: int = 1
    shows_misses: bool = False

    def __post_init__(self) -> None:
        if self.every < 1:
            raise InputError("--every must be 1 or more")
        if not self.on_development and (self.shows_misses or self.every > 1):
            raise InputError("--misses and --every need --development: the sites set aside are never read")

    def cases(self, label_set: LabelSet[AnyCase]) -> list[AnyCase]:
        side = self.corpus.development if self.on_development else self.corpus.set_aside
        return [case for case in side(label_set) if zlib.crc32(host(case.url).encode()) % self.every == 0]

    @cached_property
    def profiles(self) -> dict[str, Item]:
        """By URL. One crawl serves three tasks."""
        return self.answers.profiles([*self.cases(PUBLISHER), *self.cases(BYLINES)])

    def miss(self, file: str, **facts: object) -> None:
        if self.shows_misses:
            print(json.dumps({"file": file, **facts}, ensure_ascii=False))
