"""`scrapy train`: a publisher model from labelled pages, with its cross-validated figures."""

import argparse
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from webref.errors import InputError, import_extra
from webref.inputs.files import read_bytes
from webref.output.files import check_writable, whole_or_nothing
from webref.page import Page
from webref.text.words import get_tokenizer
from webref.urls import ListedUrl, site_of
from webref_spiders.cli.visiting import VisitingCommand
from webref_spiders.download.fetcher import Fetcher

if TYPE_CHECKING:
    from evaluation.training.publisher.examples import Example
    from evaluation.training.publisher.labels import Label

# One for each fold of the cross-validation.
_MIN_SITES = 5


class Command(VisitingCommand):
    def syntax(self) -> str:
        return "LABELS.jsonl [-o MODEL] [--no-figures]"

    def short_desc(self) -> str:
        return "Train the publisher model on labelled pages, and print five-fold figures"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "-o", "--output", metavar="MODEL", default="publisher-model.zip", help="default: %(default)s"
        )
        parser.add_argument("--no-figures", action="store_true", help="skip the cross-validation")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        if len(args) != 1:
            raise InputError("give one file of labels: JSON Lines with url, publishers and kind")
        import_extra("sklearn", "train")
        from evaluation.training.publisher.figures import cross_validate
        from evaluation.training.publisher.labels import read_labels
        from evaluation.training.publisher.parts import fit

        labels = read_labels(args[0])
        _check_sites({site_of(label.url) for label in labels})
        output = Path(opts.output).expanduser()
        check_writable(output)
        if output.exists() and output.samefile(Path(args[0]).expanduser()):
            raise InputError(f"-o {output} would overwrite the labels")
        examples = self._examples(labels, Path(args[0]).expanduser().parent)
        sites = {example.site for example in examples}
        _check_sites(sites)
        rendered = sum(example.clues.page.layout is not None for example in examples)
        print(f"{len(examples)} pages of {len(sites)} sites, {rendered} rendered", flush=True)
        with whole_or_nothing(output, append=False) as file:
            file.write(fit(examples).packed().to_bytes())
        print(f"Wrote {output}. To use it: -s WEBREF_PUBLISHER_MODEL={output}", flush=True)
        if not opts.no_figures:
            print(f"\nFive-fold cross-validation, split by site:\n{cross_validate(examples).report()}")

    def _examples(self, labels: "list[Label]", folder: Path) -> "list[Example]":
        from evaluation.training.publisher.examples import Example

        pages: dict[str, Page] = {}

        async def keep(url: ListedUrl, page: Page, fetcher: Fetcher) -> None:
            pages[url.given] = await fetcher.lay_out(page)

        with tempfile.TemporaryDirectory() as scratch:
            archive = _pack(labels, folder, Path(scratch, "pages.warc")) if labels[0].file else None
            failures = self.visit([ListedUrl.parse(label.url) for label in labels], keep, archive)
        for url, reason in sorted(failures.items()):
            print(f"Left out {url}: {reason}", file=sys.stderr)
        tokenizer = get_tokenizer(self.config.tokenizer)
        return [
            Example(pages[label.url], label.publishers, label.kind, tokenizer)
            for label in labels
            if label.url in pages
        ]


def _check_sites(sites: set[str]) -> None:
    if len(sites) < _MIN_SITES:
        raise InputError(f"training needs pages from {_MIN_SITES} sites or more, and has {len(sites)}")


def _pack(labels: "list[Label]", folder: Path, path: Path) -> Path:
    """Saved pages are replayed from an archive, so that rendering them asks the web for nothing."""
    from webref.archive import ArchiveWriter

    writer, now = ArchiveWriter(path), datetime.now(UTC)
    try:
        for label in labels:
            html = f"text/html; charset={label.charset}" if label.charset else "text/html"
            files = [
                (label.url, label.file, html),
                *((css.url, css.file, "text/css") for css in label.styles),
            ]
            for url, file, content_type in files:
                assert file is not None
                writer.write(url, now, 200, [("Content-Type", content_type)], read_bytes(folder / file))
    finally:
        writer.close()
    return path
