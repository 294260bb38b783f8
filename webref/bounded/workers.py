"""Processes that call functions for us, since nothing else can stop libxml2, PDFium or a thread's `re`."""

import faulthandler
import pickle
import pkgutil
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from webref.errors import PageError

MAX_MEMORY = 1024 * 1024 * 1024
HAS_TIMERS = hasattr(signal, "setitimer")
_MAIN = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
# The limit is on CPU time, so that a busy machine fails nothing. That by the clock is so many times longer.
_CLOCK_FACTOR = 10
_MOST_IDLE = 2


class Worker:
    """It keeps its own limits, and so ends even if its parent was killed."""

    def __init__(self) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _MAIN, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C lets the pages in hand be finished
            )
        except OSError as error:
            raise PageError(f"a worker process could not be started: {error}") from error

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, seconds: float, function: str, *arguments: object) -> tuple[Any, float]:
        """What `module:function` returns, and its CPU time.

        Raises its PageError, TimeoutError, or ChildProcessError if the worker crashed or ran out of memory.
        """
        process = self._process
        assert process.stdin and process.stdout
        try:
            pickle.dump((seconds, function, arguments), process.stdin)
            process.stdin.flush()
            result, took = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            is_late = not HAS_TIMERS or -process.wait() in (signal.SIGPROF, signal.SIGALRM)
            self.close()
            raise (TimeoutError if is_late else ChildProcessError) from None
        if isinstance(result, PageError):
            raise result
        return result, took

    def kill(self) -> None:
        """From any thread."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass


_idle: deque[Worker] = deque()


@contextmanager
def borrowed(*, is_shared: bool) -> Iterator[Worker]:
    """A shared worker is kept for the next call."""
    worker = (is_shared and _take_idle()) or Worker()
    try:
        yield worker
    except PageError:
        raise
    except BaseException:
        is_shared = False  # it may be in the middle of a call
        raise
    finally:
        if is_shared and worker.is_alive and len(_idle) < _MOST_IDLE:
            _idle.append(worker)
        else:
            worker.close()


def _take_idle() -> Worker | None:
    with suppress(IndexError):
        while not (worker := _idle.pop()).is_alive:
            worker.close()
        return worker
    return None


def serve() -> None:
    """The worker's side. It ends when its input does."""
    with suppress(ImportError, ValueError, OSError):  # not every system has these
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    while True:
        try:
            seconds, name, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        function = pkgutil.resolve_name(name)
        start = time.process_time()
        _die_after(seconds)
        try:
            result = function(*arguments)
        except PageError as error:
            result = error
        _die_after(0)
        pickle.dump((result, time.process_time() - start), sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _die_after(seconds: float) -> None:
    """0 for never. These signals, unhandled, end a process wherever it is."""
    if HAS_TIMERS:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds and max(seconds, 1) * _CLOCK_FACTOR)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()
