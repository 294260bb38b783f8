"""CPU time from HTML to a page's content, as a share of trafilatura's `extract`.

    python -m benchmarks.regions [CORPUS]

The pages are the labelled ones of the sites set aside, or made up where there is no corpus.
"""

import sys
from pathlib import Path

from trafilatura import extract
from w3lib.encoding import html_to_unicode

from benchmarks.subject import made_up_page, seconds
from evaluation.cases import POOL
from evaluation.corpus import Corpus
from webref.page import Page
from webref.page.regions import Regions


def corpus_documents(corpus):
    for case in corpus.set_aside(POOL):
        if case.content:
            yield html_to_unicode(case.content_type, corpus.read(case))[1], case.url


def main():
    if sys.argv[1:]:
        documents = list(corpus_documents(Corpus(Path(sys.argv[1]))))
    else:
        documents = [(made_up_page(seed), f"https://site{seed}.example/") for seed in range(60)]
    ours = seconds(lambda document: Regions(Page(*document)).content_text, documents)
    theirs = seconds(lambda document: extract(*document), documents)
    each = 1000 / (len(documents) - 1)
    print(
        f"{len(documents)} pages; trafilatura takes {theirs * each:.1f} ms a page; webref {ours / theirs:.2f}"
    )


if __name__ == "__main__":
    main()
