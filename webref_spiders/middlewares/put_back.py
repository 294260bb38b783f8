"""When a run is stopped, requests that still wait for their host go back to the queue."""

from scrapy import Request

from webref_spiders.download.pacing import RunStoppingError


class PutBack:
    """JOBDIR and Redis keep the queue for later. Scrapy would fetch them all first, at the host's pace."""

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        return request.replace(dont_filter=True) if isinstance(exception, RunStoppingError) else None
