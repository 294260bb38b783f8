"""Output files: checked before the work that fills them starts, and never left half written."""

import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from webref.errors import InputError


def check_writable(path: Path) -> None:
    """Raise InputError unless the file, and any missing folder above it, can be made. Makes nothing."""
    try:
        nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if nearest != path and not nearest.is_dir():
            raise InputError(f"cannot write {path}: {nearest} is not a folder")
        if path.is_file():
            # Only opening shows that Excel on Windows holds the file.
            path.open("ab").close()
        elif not os.access(nearest, os.W_OK):
            raise InputError(f"cannot write {path}: no permission to write in {nearest}")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def whole_or_nothing(path: Path, *, append: bool) -> Iterator[IO[bytes]]:
    """Open a file for writing. If the block fails, the file is as it was before."""
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as file:
            yield file
    elif append and path.exists():
        size = path.stat().st_size
        try:
            with path.open("ab") as file:
                yield file
        except BaseException:
            if path.stat().st_size != size:
                os.truncate(path, size)
            raise
    else:
        draft = Draft(path)
        try:
            with draft.open() as file:
                yield file
            draft.publish()
        finally:
            draft.discard()


class Draft:
    """A file beside `path`, which takes its place in one step."""

    _numbers = itertools.count()

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._draft = self._path.with_name(f".webref-{os.getpid()}-{next(self._numbers)}.part")

    def open(self) -> IO[bytes]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        file = self._draft.open("wb")
        if self._path.exists():
            shutil.copymode(self._path, self._draft)
        return file

    def publish(self) -> None:
        """Once it is closed."""
        self._draft.replace(self._path)

    def discard(self) -> None:
        self._draft.unlink(missing_ok=True)
