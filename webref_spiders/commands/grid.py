"""`scrapy grid`: a screenshot that shows how a page's publisher was found."""

import argparse
from pathlib import Path

from webref.errors import InputError, WebrefError
from webref.output.options import Output
from webref.page import Page
from webref.text.words import get_tokenizer
from webref.urls import ListedUrl
from webref_spiders.cli.visiting import VisitingCommand
from webref_spiders.download.fetcher import Fetcher


class Command(VisitingCommand):
    usage = "URL [-o FILE.png]"
    summary = "Draw the grid, the chosen cells and the publisher over a screenshot of a page"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "-o", "--output", metavar="FILE.png", default="grid.png", help="default: %(default)s"
        )

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        from webref.analysis.publisher import load_model
        from webref.analysis.publisher.overlay import Overlay

        url, path = _url(args), Path(opts.output).expanduser()
        if path.suffix.lower() != ".png":
            raise InputError(f"-o {path}: the picture is a PNG, so its name must end in .png")
        output = Output(path, "png")
        model, tokenizer = load_model(self.config.publisher_model), get_tokenizer(self.config.tokenizer)
        drawn: list[tuple[str, bytes]] = []

        async def draw(_: ListedUrl, page: Page, fetcher: Fetcher) -> None:
            measured, screenshot = await fetcher.screenshot(page)
            overlay = Overlay(measured, tokenizer, model)
            # The browser paints the overlay too: it has the fonts for a name in any script.
            picture = (await fetcher.screenshot(Page(overlay.html(screenshot), page.url)))[1]
            drawn.append((overlay.caption, picture))

        failures = self.visit([url], draw)
        if not drawn:
            raise WebrefError(f"cannot draw {url.given}: {failures.get(url.given, 'no page came back')}")
        caption, picture = drawn[0]
        output.write(picture)
        print(f"{caption}\nWrote {path}")


def _url(args: list[str]) -> ListedUrl:
    if len(args) != 1:
        raise InputError("give one URL")
    try:
        return ListedUrl.parse(args[0])
    except InputError as error:
        raise InputError(f"{args[0]}: {error}") from None
