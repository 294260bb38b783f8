"""CPU time of `references` for a page, with each tokeniser, and beside another checkout.

    python -m benchmarks.references_speed [--pages 300] [--corpus FOLDER] [--checkout FOLDER]

The pages are the corpus's, if it is there, and the made-up ones of `benchmarks.scale`. Each has a link to a
target. They are replayed with no browser. The contenders run side by side, so that a busy moment weighs on
all alike, and start-up, measured on twenty pages, is taken off.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.served_pages import referring_page
from evaluation.cases import PASSAGES
from evaluation.corpus import DEFAULT_FOLDER, Corpus
from tests.support import Project, Reply
from tests.support.project import ROOT

FEW = 20


def real_pages(folder, count):
    """{URL: (page, target)}, one a site while they last."""
    corpus = Corpus(folder)
    cases = list({case.url: case for case in corpus.development(PASSAGES)}.values())
    chosen = (cases[n * len(cases) // count] for n in range(count))
    return {one.url: (Reply(corpus.read(one), content_type=one.content_type), one.target) for one in chosen}


def made_up_pages(count):
    targets = [f"https://target.example/{n % 100}" for n in range(count)]
    return {
        f"https://site{n % 8}.example/{n}": (referring_page(n, targets[n]), targets[n]) for n in range(count)
    }


def cpu_seconds(contenders, pages):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        settings = Project(folder).archive({url: page for url, (page, _) in pages.items()})
        (folder / "pages.txt").write_text("\n".join(pages))
        (folder / "targets.txt").write_text("\n".join({target for _, target in pages.values()}))
        words = [
            "crawl",
            "references",
            "-a",
            "pages=pages.txt",
            "-a",
            "targets=targets.txt",
            "-a",
            "sources=none",
        ]
        running, spent = [], {}
        for number, (name, (checkout, tokenizer)) in enumerate(contenders.items()):
            project = Project(folder, f"sqlite:///{folder / f'{number}.db'}", cold=True)
            project.environment |= {"PYTHONPATH": str(checkout), "WEBREF_TOKENIZER": tokenizer}
            with (folder / f"{number}.log").open("w") as log:
                running.append((name, project, project.start(*words, settings=settings, stderr=log)))
        for number, (name, project, process) in enumerate(running):
            _, status, usage = os.wait4(process.pid, 0)
            assert status == 0, (folder / f"{number}.log").read_text()
            ((found,),) = project.sql("SELECT count(DISTINCT url) FROM page_references")
            assert found > 0.9 * len(pages), (name, found)
            spent[name] = usage.ru_utime + usage.ru_stime
        return spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=300)
    parser.add_argument("--corpus", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--checkout", type=Path, help="of another commit, which runs with janome")
    options = parser.parse_args()
    contenders = {"other checkout": (options.checkout.resolve(), "janome")} if options.checkout else {}
    contenders |= {tokenizer: (ROOT, tokenizer) for tokenizer in ("janome", "fugashi")}
    sets = {"real": real_pages(options.corpus, options.pages)} if options.corpus.is_dir() else {}
    print(f"{'':25}ms a page  as a share of the first")
    for kind, pages in (sets | {"made-up": made_up_pages(options.pages)}).items():
        few, whole = (cpu_seconds(contenders, dict(list(pages.items())[:count])) for count in (FEW, None))
        each = {name: (whole[name] - few[name]) / (len(pages) - FEW) for name in contenders}
        for name, seconds in each.items():
            share = seconds / next(iter(each.values()))
            print(f"{kind:9}{name:16}{seconds * 1000:9.1f}{share:7.2f}", flush=True)


if __name__ == "__main__":
    main()
