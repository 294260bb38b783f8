"""The corpus's pages as the stages get them in a crawl."""

import argparse
import gzip
import hashlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib.resources import files
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import msgspec
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from evaluation.cases import PageCase
from evaluation.corpus import Corpus
from webref.errors import PageError, WebrefError
from webref.page import Layout, Page
from webref.page.decoding import decode_page
from webref.urls import ListedUrl
from webref_spiders.cli.visiting import VisitingCommand
from webref_spiders.download.fetcher import Fetcher

AnyPageCase = TypeVar("AnyPageCase", bound=PageCase)

# A busy machine must not change what is learned.
_RENDER_SECONDS = 600


def pages(corpus: Corpus, cases: Iterable[AnyPageCase]) -> Iterator[tuple[AnyPageCase, Page]]:
    """Without a browser, as a crawl first reads them. Those that a crawl refuses are left out."""
    page = None
    for case in sorted(cases, key=lambda case: case.url):
        with suppress(PageError):
            if page is None or page.url != case.url:
                page = decode_page(corpus.read(case), case.content_type, case.url)
            page.check_limits()
            yield case, page


def laid_out_pages(corpus: Corpus, cases: Iterable[AnyPageCase]) -> Iterator[tuple[AnyPageCase, Page]]:
    """With a browser's measurements where the style sheets were saved. A page is measured once, and kept."""
    kept = {}
    for case, page in pages(corpus, cases):
        if case.styles:
            kept[case] = _cache_file(corpus, case, page)
        else:
            yield case, page
    if missing := {case: path for case, path in kept.items() if not path.exists()}:
        print(f"Measuring {len(missing)} pages in a browser", flush=True)
        # A process can crawl only once.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            process.submit(_measure, corpus, missing).result()
    for case, path in kept.items():
        if not path.exists():
            raise WebrefError(f"the browser could not measure {case.url}")
        if content := path.read_bytes():
            html, layout = msgspec.msgpack.decode(gzip.decompress(content), type=tuple[str, Layout])
            yield case, Page(html, case.url).with_layout(layout)


def _cache_file(corpus: Corpus, case: PageCase, page: Page) -> Path:
    script = files("webref_spiders.rendering").joinpath("measure.js").read_bytes()
    key = hashlib.sha256(
        msgspec.msgpack.encode([script, case.url, page.html, *map(corpus.read, case.styles)])
    )
    return corpus.labels.parent / ".cache" / "layouts" / key.hexdigest()


def _measure(corpus: Corpus, paths: dict[AnyPageCase, Path]) -> None:
    by_url = {case.url: path for case, path in paths.items()}

    async def keep(url: ListedUrl, page: Page, fetcher: Fetcher) -> None:
        if layout := (await fetcher.lay_out(page)).layout:
            _write(by_url[url.given], gzip.compress(msgspec.msgpack.encode((page.html, layout))))

    with TemporaryDirectory() as folder:
        corpus.pack(paths, archive := Path(folder, "pages.warc"))
        for url in _Visit().visit(list(map(ListedUrl.parse, by_url)), keep, archive):
            _write(by_url[url], b"")  # no stage gets this page, such as one that only redirects


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(content)
    path.with_suffix(".part").replace(path)


class _Visit(VisitingCommand):
    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings()
        self.settings.setmodule("webref_spiders.settings")
        self.settings.update({"WEBREF_RENDER": "auto", "WEBREF_RENDER_TIMEOUT": _RENDER_SECONDS}, "cmdline")
        self.crawler_process = AsyncCrawlerProcess(self.settings)

    def short_desc(self) -> str:
        return "Measure pages"

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        raise NotImplementedError
