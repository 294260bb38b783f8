"""How much time such work gets, and where it runs."""

import signal
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from webref.bounded.workers import HAS_TIMERS, Worker, borrowed
from webref.errors import PageError, StoppedError

T = TypeVar("T")

# For one expression on one page. Ordinary ones take milliseconds.
EXPRESSION_SECONDS = 10
# All the expressions of a page together get this many times the limit of one.
_TOGETHER = 3
# After so many different runaways, their owner's other expressions are suspects too.
_MANY_RUNAWAYS = 3
_MANY_OVERRUNS = 10
# An attempt ends when this many ticks have fallen within users' expressions: a tenth of a second.
_TICK_SECONDS, _MOST_TICKS = 0.02, 5
_LONGEST_NAME = 200


class TooSlowError(PageError):
    pass


class WouldBlockError(Exception):
    """An attempt is given up: the work is to be done again, under an `Allowance` and in a thread."""


@dataclass(frozen=True)
class Task:
    name: str  # as a failure names it
    function: str  # module:name
    seconds: float | None = None  # in place of the limit for expressions
    is_isolated: bool = False  # its worker serves nothing else


class Budget:
    """An account's, or a host's, for one run: what has run away once does not get the whole limit again."""

    def __init__(self, seconds: float = EXPRESSION_SECONDS) -> None:
        self.seconds = seconds
        self.overruns: Counter[str] = Counter()

    def limit_of(self, task: Task) -> float:
        whole, overruns = task.seconds or self.seconds, self.overruns[task.name]
        if overruns >= _MANY_OVERRUNS:
            return whole / 100
        return whole / 10 if overruns or len(self.overruns) >= _MANY_RUNAWAYS else whole


class Allowance:
    """The time for one page or request. Its tasks run in workers."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._spent: defaultdict[str, float] = defaultdict(float)
        self._runaways: set[str] = set()
        self._worker: Worker | None = None
        self._is_stopped = False

    def run(self, work: Callable[[], T]) -> T:
        with _current_is(self):
            return work()

    def stop(self) -> None:
        """From another thread, which no longer wants the result. Every task fails at once."""
        self._is_stopped = True
        if worker := self._worker:
            worker.kill()

    def call(self, task: Task, arguments: tuple[object, ...]) -> Any:
        left = min(
            self._budget.limit_of(task) - self._spent[task.name],
            _TOGETHER * (task.seconds or self._budget.seconds) - sum(self._spent.values()),
        )
        if left > 0 and task.name not in self._runaways:
            try:
                result, took = self._in_a_worker(task, left, arguments)
            except TimeoutError:
                pass
            else:
                self._spent[task.name] += took
                return result
        self._budget.overruns[task.name] += task.name not in self._runaways
        self._runaways.add(task.name)
        raise TooSlowError(f"{task.name} takes too long")

    def _in_a_worker(self, task: Task, seconds: float, arguments: tuple[object, ...]) -> tuple[Any, float]:
        try:
            with borrowed(is_shared=not task.is_isolated) as self._worker:
                if self._is_stopped:
                    raise StoppedError("stopped before the end")
                return self._worker.call(seconds, task.function, *arguments)
        except ChildProcessError:
            raise PageError(f"{task.name} takes too much memory, or crashes its reader") from None
        finally:
            self._worker = None


class Attempt:
    """Spares ordinary work the workers. In the main thread a signal can end a regular expression."""

    def __init__(self) -> None:
        self._ticks = 0
        self._is_ticking = self._is_inside = False

    def run(self, work: Callable[[], T]) -> T:
        """Raises WouldBlockError."""
        try:
            with _current_is(self):
                return work()
        finally:
            if self._is_ticking:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def call(self, task: Task, arguments: tuple[object, ...]) -> Any:
        raise WouldBlockError

    def interruptibly(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        if not self._is_ticking:
            if not HAS_TIMERS or threading.current_thread() is not threading.main_thread():
                raise WouldBlockError
            signal.signal(signal.SIGVTALRM, self._tick)
            signal.setitimer(signal.ITIMER_VIRTUAL, _TICK_SECONDS, _TICK_SECONDS)
            self._is_ticking = True
        self._is_inside = True
        try:
            return function(*arguments)
        finally:
            self._is_inside = False

    def _tick(self, *_: object) -> None:
        self._ticks += self._is_inside
        if self._is_inside and self._ticks >= _MOST_TICKS:
            self._is_inside = False
            raise WouldBlockError


_current: ContextVar[Allowance | Attempt | None] = ContextVar("allowance", default=None)


@contextmanager
def _current_is(allowance: Allowance | Attempt) -> Iterator[None]:
    token = _current.set(allowance)
    try:
        yield
    finally:
        _current.reset(token)


def named(kind: str, text: str) -> str:
    return f"the {kind} {text[:_LONGEST_NAME]}{'…' if text[_LONGEST_NAME:] else ''}"


def bounded(task: Task, *arguments: object) -> Any:
    """What the task's function returns. Raises PageError. Outside any allowance, each call has its own."""
    return (_current.get() or Allowance(Budget())).call(task, arguments)


def interruptible(task: Task, function: Callable[..., T], *arguments: object) -> T:
    """The same, of a `function` that heeds signals, as Python and `re` do."""
    if isinstance(attempt := _current.get(), Attempt):
        return attempt.interruptibly(function, arguments)
    result: T = bounded(task, *arguments)
    return result
