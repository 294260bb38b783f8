"""A visit with steps waits its turn in the queue like any other, but only the browser can make it."""

from scrapy import Request
from scrapy.http import Response


class StandIn:
    """After robots.txt, so that a host that does not answer takes none of the few tabs."""

    def process_request(self, request: Request) -> Response | None:
        return Response(request.url, status=204) if request.meta.get("left_to_browser") else None
