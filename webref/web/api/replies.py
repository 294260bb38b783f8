"""A list as one page of JSON, or whole as a file."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Annotated, Literal

from fastapi import Depends, Query, Response
from fastapi.responses import StreamingResponse

from webref.output.sheets import write_rows
from webref.store.paging import Listing
from webref.web.api.models import Page, Record
from webref.web.context import Context

_MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_CHUNK_BYTES = 1 << 16


@dataclass
class Whole:
    """For lists that are short by nature."""

    context: Context
    format: Annotated[Literal["json", "csv", "xlsx"], Query(description="A file holds every page.")] = "json"

    def of_rows(self, model: type[Record], rows: Iterable[object], cursor: str | None = None) -> Response:
        if self.format == "json":
            page = Page[model](items=list(map(model.model_validate, rows)), next=cursor)  # type: ignore[valid-type]
            return Response(page.model_dump_json(), media_type="application/json")
        # On disk first: a slow reader must not hold the database, nor a failure pass for a short file.
        file = tempfile.TemporaryFile()  # noqa: SIM115
        columns = list(model.model_fields)
        write_rows(file, self.format, columns, ([getattr(row, name) for name in columns] for row in rows))
        name = self.context.request.url.path.rpartition("/")[2]
        headers = {
            "Content-Disposition": f'attachment; filename="{name}.{self.format}"',
            "Content-Length": str(file.tell()),
        }
        return StreamingResponse(_chunks(file), headers=headers, media_type=_MEDIA_TYPES[self.format])


@dataclass
class Paged(Whole):
    after: Annotated[str | None, Query(description="The `next` of the page before.")] = None
    limit: Annotated[int, Query(ge=1, le=1000)] = 100

    def of(self, model: type[Record], listing: Listing) -> Response:
        with self.context.store.read() as connection:
            if self.format != "json":
                return self.of_rows(model, listing.all(connection))
            page = listing.page(connection, self.after, self.limit)
        return self.of_rows(model, page.rows, page.next)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


WholeReply = Annotated[Whole, Depends()]
PagedReply = Annotated[Paged, Depends()]
