"""`scrapy train`: a publisher model from labelled pages, with its cross-validated figures."""

import argparse

from webref.errors import InputError, import_extra
from webref_spiders.cli.visiting import VisitingCommand


class Command(VisitingCommand):
    usage = "LABELS.jsonl [-o MODEL] [--no-figures]"
    summary = "Train the publisher model on labelled pages, and print five-fold figures"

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
        from evaluation.training.publisher.own_model import train_own_model

        train_own_model(self, args[0], opts.output, with_figures=not opts.no_figures)
