"""A list that is pasted or uploaded, handed to the readers that the commands use."""

import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Protocol, TypeVar, cast

from fastapi import Depends, Request
from starlette.datastructures import UploadFile

from webref.errors import InputError
from webref.text.cleaning import printable
from webref.web.context import Context, Form
from webref.web.guards import MAX_UPLOAD_MB

_SUFFIX = re.compile(r"\.[A-Za-z0-9]{1,8}")
_LONGEST_NAME = 80


class Understood(Protocol):
    """A dataclass, such as `SiteList` or `UrlList`."""

    @property
    def problems(self) -> list[str]: ...


T = TypeVar("T", bound=Understood)


@dataclass(frozen=True)
class SentList:
    name: str  # only to be shown
    data: bytes

    def read(self, reader: Callable[[str], T]) -> T:
        """`reader` gets a path of our making, so nothing that was sent can name one of the server's files."""
        if not self.data.strip():
            raise InputError("paste a list or choose a file")
        if len(self.data) > MAX_UPLOAD_MB * 1024 * 1024:
            raise InputError("the list is larger than 10 MB; split it")
        suffix = PurePosixPath(self.name).suffix
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "list" + (suffix if _SUFFIX.fullmatch(suffix) else ""))
            path.write_bytes(self.data)
            try:
                understood = reader(str(path))
            except InputError as error:
                raise InputError(str(error).replace(str(path), self.name)) from None
        problems = [problem.replace(str(path), self.name) for problem in understood.problems]
        return cast(T, replace(cast(Any, understood), problems=problems))


async def _sent(request: Request, _: Context, form: Form) -> SentList:
    """The field `file`, or else the field `text`."""
    file = (await request.form()).get("file")
    if isinstance(file, UploadFile) and file.filename:
        return SentList(printable(file.filename)[-_LONGEST_NAME:], await file.read())
    return SentList("text", form.get("text", "").encode(errors="replace"))


Upload = Annotated[SentList, Depends(_sent)]
