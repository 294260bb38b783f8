"""The reader of one run: its remembered answers, its budget, and when it is given up."""

import asyncio
import json
import logging
from datetime import UTC, datetime
from typing import TypeVar
from weakref import WeakValueDictionary

from scrapy.crawler import Crawler

from webref.reader.chat import DeclinedError
from webref.reader.questions import Question, Reply, UnusableReplyError
from webref.store.background import read_aside, write_aside
from webref.store.database import Store
from webref.store.reader_answers import forget_old_answers, recall_answer, remember_answer
from webref.store.schema import digest
from webref_spiders.errors import RunStoppingError
from webref_spiders.reader.endpoint import Endpoint, ReaderError
from webref_spiders.run.stopping import stopping

logger = logging.getLogger(__name__)

Meaning = TypeVar("Meaning")

# A server with one slot queues the rest, and their wait counts against the timeout.
_AT_ONCE = 2
# The reader is given up when the trouble since its last good answer adds up to this.
_PATIENCE = 6
_UNUSABLE, _FAILED, _SLOW = 1, 2, 3
_UNANSWERED = "reader questions unanswered"


class RunReader:
    def __init__(
        self, endpoint: Endpoint, budget: int, crawler: Crawler, store: Store, account_id: int
    ) -> None:
        self._endpoint, self._crawler, self._store, self._account_id = endpoint, crawler, store, account_id
        self._budget = budget
        self._asked = self._trouble = 0
        self._has_replied = self._is_over = False
        # One question goes alone, until the server has shown that it is there.
        self._slots = asyncio.Semaphore(1)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        with store.write() as connection:
            forget_old_answers(connection, datetime.now(UTC))

    async def ask(self, question: Question[Meaning]) -> Meaning | None:
        key = digest(json.dumps([self._endpoint.url, self._endpoint.model, question.wording]))
        # The items of one page ask the same, and the second finds the first's answer.
        async with self._turns.setdefault(key, asyncio.Lock()):
            known = await read_aside(self._store, recall_answer, self._account_id, key)
            if known is not None:
                self._count("reader answers recalled")
                return question.meaning(question.checked(known))
            async with self._slots:
                answered = await self._put(question) if self._may_ask() else None
            if answered is None:
                self._count(_UNANSWERED)
                return None
            reply, meaning = answered
            self._count("reader answers")
            if question.is_choice:  # so the store gets numbers and labels, and never text
                await write_aside(
                    self._store, remember_answer, self._account_id, key, reply, datetime.now(UTC)
                )
            return meaning

    def _may_ask(self) -> bool:
        if self._asked >= self._budget:
            self._give_up(f"its {self._budget:,} questions are spent (WEBREF_READER_BUDGET)")
        return self._crawler.crawling and not self._is_over

    async def _put(self, question: Question[Meaning]) -> tuple[Reply, Meaning] | None:
        self._asked += 1
        try:
            async with stopping.limit():
                reply = await self._endpoint.reply(question)
            meaning = question.meaning(reply)
        except RunStoppingError:
            pass
        except UnusableReplyError as error:
            self._note(
                f"a reply was of no use, as {error}", 0 if isinstance(error, DeclinedError) else _UNUSABLE
            )
        except ReaderError as error:
            is_hopeless = error.is_lasting or (error.is_slow and not self._has_replied)
            self._note(str(error), _PATIENCE if is_hopeless else _SLOW if error.is_slow else _FAILED)
        else:
            for _ in range(0 if self._has_replied else _AT_ONCE - 1):
                self._slots.release()
            self._trouble, self._has_replied = 0, True
            return reply, meaning
        return None

    def _note(self, reason: str, trouble: int) -> None:
        self._trouble += trouble
        if self._trouble >= _PATIENCE:
            self._give_up(reason)
        else:
            is_first = not self._crawler.stats.get_value(f"webref/{_UNANSWERED}")
            level = logging.WARNING if is_first else logging.INFO
            logger.log(level, "The reader at %s left a question unanswered: %s", self._endpoint.name, reason)

    def _give_up(self, reason: str) -> None:
        if not self._is_over:
            logger.warning("The reader at %s is not asked again in this run: %s", self._endpoint.name, reason)
        self._is_over = True

    def _count(self, what: str) -> None:
        self._crawler.stats.inc_value(f"webref/{what}")
