"""A publisher model from a user's own labels, with its cross-validated figures."""

import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from evaluation.training.publisher.examples import Example
from evaluation.training.publisher.figures import cross_validate
from evaluation.training.publisher.labels import Label, read_labels
from evaluation.training.publisher.parts import fit
from webref.archive import ArchiveWriter
from webref.errors import InputError
from webref.inputs.files import read_bytes
from webref.output.files import check_writable, whole_or_nothing
from webref.page import Page
from webref.text.words import get_tokenizer
from webref.urls import ListedUrl, site_of
from webref_spiders.cli.visiting import VisitingCommand
from webref_spiders.download.fetcher import Fetcher

# One for each fold of the cross-validation.
_MIN_SITES = 5


def train_own_model(
    command: VisitingCommand, labels_file: str, model_file: str, *, with_figures: bool
) -> None:
    labels = read_labels(labels_file)
    _check_sites({site_of(label.url) for label in labels})
    output = Path(model_file).expanduser()
    check_writable(output)
    if output.exists() and output.samefile(Path(labels_file).expanduser()):
        raise InputError(f"-o {output} would overwrite the labels")
    examples = _examples(command, labels, Path(labels_file).expanduser().parent)
    sites = {example.site for example in examples}
    _check_sites(sites)
    rendered = sum(example.clues.page.layout is not None for example in examples)
    print(f"{len(examples)} pages of {len(sites)} sites, {rendered} rendered", flush=True)
    with whole_or_nothing(output, append=False) as file:
        file.write(fit(examples).packed().to_bytes())
    print(f"Wrote {output}. To use it: -s WEBREF_PUBLISHER_MODEL={output}", flush=True)
    if with_figures:
        print(f"\nFive-fold cross-validation, split by site:\n{cross_validate(examples).report()}")


def _examples(command: VisitingCommand, labels: list[Label], folder: Path) -> list[Example]:
    pages: dict[str, Page] = {}

    async def keep(url: ListedUrl, page: Page, fetcher: Fetcher) -> None:
        pages[url.given] = await fetcher.lay_out(page)

    with tempfile.TemporaryDirectory() as scratch:
        archive = _pack(labels, folder, Path(scratch, "pages.warc")) if labels[0].file else None
        failures = command.visit([ListedUrl.parse(label.url) for label in labels], keep, archive)
    for url, reason in sorted(failures.items()):
        print(f"Left out {url}: {reason}", file=sys.stderr)
    tokenizer = get_tokenizer(command.config.tokenizer)
    return [
        Example(pages[label.url], label.publishers, label.kind, tokenizer)
        for label in labels
        if label.url in pages
    ]


def _check_sites(sites: set[str]) -> None:
    if len(sites) < _MIN_SITES:
        raise InputError(f"training needs pages from {_MIN_SITES} sites or more, and has {len(sites)}")


def _pack(labels: list[Label], folder: Path, path: Path) -> Path:
    """Saved pages are replayed from an archive, so that rendering them asks the web for nothing."""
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
