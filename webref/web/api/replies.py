"""A list as one page of JSON, or whole as a file."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import IO, Annotated, Literal

from fastapi import Depends, Query, Response
from fastapi.responses import StreamingResponse

from webref.output.sheets import write_rows
from webref.store.paging import Listing, Parts
from webref.store.schema import Selection
from webref.web.api.models import DatedPage, Dating, Page, Record
from webref.web.context import Context

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_CHUNK_BYTES = 1 << 16


@dataclass
class Whole:
    """For lists that are short by nature."""

    context: Context
    format: Annotated[Literal["json", "csv", "xlsx"], Query(description="A file holds every page.")] = "json"

    def of_rows(
        self,
        model: type[Record],
        rows: Iterable[object],
        cursor: str | None = None,
        dating: Dating | None = None,
    ) -> Response:
        if self.format == "json":
            page_class = DatedPage[model] if dating else Page[model]  # type: ignore[valid-type]
            page = page_class(items=list(map(model.model_validate, rows)), next=cursor, **dict(dating or {}))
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
        if dating:
            headers |= {"Webref-Date": dating.date, "Webref-Undated-Left-Out": str(dating.undated_left_out)}
        return StreamingResponse(_chunks(file), headers=headers, media_type=MEDIA_TYPES[self.format])


@dataclass
class Paged(Whole):
    after: Annotated[str | None, Query(description="The `next` of the page before.")] = None
    limit: Annotated[int, Query(ge=1, le=1000)] = 100

    def of(self, model: type[Record], listing: Listing | Parts, dating: Dating | None = None) -> Response:
        with self.context.store.read() as connection:
            if self.format != "json":
                return self.of_rows(model, listing.all(connection), dating=dating)
            page = listing.page(connection, self.after, self.limit)
        return self.of_rows(model, page.rows, page.next, dating)

    def dated(
        self, model: type[Record], listing_of: Callable[[Selection], Listing | Parts], selection: Selection
    ) -> Response:
        """Says which date the list goes by, and on its first page how many it leaves out for having none."""
        left_out: int | None = None if self.after and self.format == "json" else 0
        if left_out == 0 and selection.leaves_out_undated:
            with self.context.store.read() as connection:
                rows = listing_of(replace(selection, with_undated=True)).all(connection)
                left_out = sum(row.published_at is None for row in rows)
        return self.of(model, listing_of(selection), Dating(date=selection.date, undated_left_out=left_out))


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


WholeReply = Annotated[Whole, Depends()]
PagedReply = Annotated[Paged, Depends()]
