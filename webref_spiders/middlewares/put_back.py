"""When a run is stopped, requests that have not been answered go back to the queue."""

from scrapy import Request

from webref_spiders.errors import RunStoppingError


class PutBack:
    """JOBDIR and Redis keep the queue for later. Scrapy would fetch them all first, at the host's pace."""

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        # Without an errback, it was fetched on the side, and has never been in the queue.
        is_put_back = isinstance(exception, RunStoppingError) and request.errback
        return request.replace(dont_filter=True) if is_put_back else None
