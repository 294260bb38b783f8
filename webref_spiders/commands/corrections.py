"""`scrapy corrections`: put right or hide what was found about a target."""

import argparse
import re
import sys

from webref.errors import InputError
from webref.output.options import Output
from webref.output.sheets.values import to_json
from webref.references.corrections import CorrectedField
from webref.references.labels import LABEL_SETS, labels_of
from webref.store.correcting import ListedCorrection, Subject, correct, list_corrections, undo
from webref.store.mentions import corrected_references
from webref.text.cleaning import shortened
from webref.text.folding import fold
from webref_spiders.cli.command import WebrefCommand

_FIELDS: dict[CorrectedField, tuple[str, str]] = {
    "polarity": ("--polarity", "positive, negative or neutral"),
    "passage_type": ("--type", "description, page_opinion or content_opinion"),
    "publisher": ("--publisher", "the name of the page's publisher, or '' for none"),
    "publisher_kind": ("--kind", "company, government, education, nonprofit, media, individual or other"),
    "published_at": ("--published", "the day of publication, or none"),
}
# No URL is without these, so anything else is meant as a mention's id.
_URL_MARK = re.compile("[./:]")


class Command(WebrefCommand):
    usage = "set ID|URL [options] | hide ID|URL | hide --site HOST | list | undo NUMBER... | labels SET"
    summary = "Correct or hide mentions, pages and sites, or list and undo that"

    def long_desc(self) -> str:
        return f"{self.summary}. An ID is in the first column of: export mentions"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        for field, (option, meaning) in _FIELDS.items():
            add(option, dest=field, metavar="VALUE", help=f"with set: {meaning}")
        add("--target", help="with a page's URL: only what it says of this URL, name or brand")
        add("--site", metavar="HOST", help="with hide: every page on this host and its subdomains")
        add("-O", "--output", metavar="FILE", help="with labels: replace FILE (default: stdout)")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        values = {field: getattr(opts, field) for field in _FIELDS if getattr(opts, field) is not None}
        is_bare = not values and opts.target is None and opts.site is None
        match args:
            case ["labels", name] if is_bare and name in LABEL_SETS:
                self._labels(name, Output.of_document(opts.output, "jsonl", ["jsonl"]))
            case ["labels", *_] if is_bare:
                raise InputError(f"say which labels: {', '.join(LABEL_SETS)}")
            case _ if opts.output:
                raise InputError("-O goes with: corrections labels SET")
            case ["set", *named]:
                self._correct(named, opts, values)
            case ["hide", *named] if not values:
                self._correct(named, opts, {"hidden": None})
            case ["list"] if is_bare:
                with self.account() as (connection, owner):
                    _show(list_corrections(connection, owner))
            case ["undo", *numbers] if is_bare and numbers and all(map(str.isdecimal, numbers)):
                with self.account(write=True) as (connection, owner):
                    undone = [undo(connection, owner, number) for number in dict.fromkeys(map(int, numbers))]
                for one in undone:
                    print(f"Undid correction {one.id}: {_change(one)} of {_subject(one)}")
            case _:
                raise InputError(f"usage: corrections {self.usage}")

    def _correct(
        self, named: list[str], opts: argparse.Namespace, values: dict[CorrectedField, str | None]
    ) -> None:
        """All or nothing."""
        subjects = [
            Subject(url=text, site=opts.site, target=opts.target)
            if _URL_MARK.search(fold(text))
            else Subject(mention=text, site=opts.site, target=opts.target)
            for text in dict.fromkeys(named)
        ]
        with self.account(write=True) as (connection, owner):
            made = [
                one
                for subject in subjects or [Subject(site=opts.site, target=opts.target)]
                for one in correct(connection, owner, subject, values, among_everyones=not self.viewer(owner))
            ]
        _show(made)
        for one in made:
            if one.site and one.status == "absent":
                print(
                    f"No page of {one.site} is stored. Any that is found later will be hidden.",
                    file=sys.stderr,
                )

    def _labels(self, name: str, output: Output) -> None:
        with self.account() as (connection, owner):
            labels = labels_of(name, corrected_references(connection, self.viewer(owner)))
        output.write("".join(to_json(label) + "\n" for label in labels).encode())
        print(f"Labels written: {len(labels):,}", file=sys.stderr)


def _show(corrections: list[ListedCorrection]) -> None:
    for one in corrections:
        day, passage = one.at.astimezone().date(), shortened(one.passage or "", 80)
        print(one.id, day, one.status, _change(one), _subject(one), passage, sep="\t")


def _change(one: ListedCorrection) -> str:
    return one.field if one.field == "hidden" else f"{one.field}={one.value or ''}"


def _subject(one: ListedCorrection) -> str:
    if one.site:
        return f"the site {one.site}"
    return " ".join(filter(None, (one.mention, one.url, one.target and f"about {one.target}")))
