"""Where a run goes from each page: into its frames, and through the sites of the seeds."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from scrapy import Request
from scrapy.http import Response

from webref.page import Page
from webref.urls import ListedUrl, site_of
from webref_spiders.references.frontier import Frontier, frame_urls, onward_urls

# Framesets nest, but a page that frames itself under new URLs would never end.
_MAX_FRAME_DEPTH = 3


class Crawl:
    def __init__(self, seeds: Iterable[ListedUrl], request: Callable[[str, str, int, int], Request]) -> None:
        """`request` takes a URL, its source, the links left and its depth in frames."""
        self.seeds = {url.key: url for url in seeds}
        self._sites = {site_of(url.url) for url in self.seeds.values()}
        self._request = request
        self._frontier = Frontier()

    def start(self, depth: int) -> Iterator[Request]:
        for url, left in self._frontier.reach((seed.url, depth) for seed in self.seeds.values()):
            yield self._request(url, "seeds", left, 0)

    def arrive(self, response: Response) -> None:
        """A seed may have moved to another site."""
        if response.meta.get("listed_key") in self.seeds:
            self._sites.add(site_of(response.url))

    def from_sitemap(self, entries: list[tuple[str, bool]], left: int) -> Iterator[Request]:
        """A sitemap's pages are one link away, but are read even at depth 0."""
        steps = (
            (url, left if is_sitemap else max(left - 1, 0))
            for url, is_sitemap in entries
            if is_sitemap or site_of(url) in self._sites
        )
        return self._to(self._frontier.reach(steps))

    def onward(self, page: Page, response: Response) -> Iterator[Request]:
        meta = response.meta
        frames = frame_urls(page) if meta["frame_depth"] < _MAX_FRAME_DEPTH else []
        for url in frames:
            with suppress(ValueError):
                yield self._request(url, meta["source"], meta["links_left"], meta["frame_depth"] + 1)
        if meta["source"] == "seeds" and self.seeds:
            links = onward_urls(page, self._sites, with_pdfs=True)
            onward = [(url, 0) for url in frames] + [(url, 1) for url in links]
            requested = meta.get("redirect_urls", [response.url])[0]
            yield from self._to(self._frontier.leave(requested, meta["links_left"], onward))

    def _to(self, steps: Iterable[tuple[str, int]]) -> Iterator[Request]:
        for url, left in steps:
            with suppress(ValueError):  # a host name that cannot be encoded
                yield self._request(url, "seeds", left, 0)
