"""CPU time from HTML to a page's content, as a share of trafilatura's `extract`.

    python -m benchmarks.regions [CORPUS]

The pages are the labelled ones of the sites set aside, or made up where there is no corpus.
"""

import gc
import sys
import time
from collections import Counter
from pathlib import Path

from trafilatura import extract
from w3lib.encoding import html_to_unicode

from benchmarks.subject import made_up_page
from evaluation.cases import POOL
from evaluation.corpus import Corpus
from webref.page import Page
from webref.page.regions import Regions
from webref_spiders.extensions.gc import GarbageCollector


def corpus_documents(corpus):
    for case in corpus.set_aside(POOL):
        if case.content:
            yield html_to_unicode(case.content_type, corpus.read(case))[1], case.url


def main():
    if sys.argv[1:]:
        documents = list(corpus_documents(Corpus(Path(sys.argv[1]))))
    else:
        documents = [(made_up_page(seed), f"https://site{seed}.example/") for seed in range(60)]
    GarbageCollector()  # as in a crawl
    spent = Counter()
    for number, document in enumerate(documents):
        # Side by side for each page, so that a busy moment weighs on all alike.
        for name, work in steps(*document).items():
            start = time.process_time()
            work()
            spent[name] += (time.process_time() - start) * (number > 0)  # the first loads the model
    theirs = spent.pop("trafilatura")
    print(f"{len(documents)} pages; trafilatura takes {1000 * theirs / (len(documents) - 1):.1f} ms a page")
    for name, seconds in spent.items():
        print(f"{name}: {seconds / theirs:.2f}")


def steps(html, url):
    pages = []
    return {
        "the page model": lambda: (pages.append(Page(html, url)), pages[0].text),
        "its regions": lambda: pages[0].derived(Regions).content_text,
        "freeing both": lambda: (pages.clear(), gc.collect(0)),
        "trafilatura": lambda: extract(html, url),
    }


if __name__ == "__main__":
    main()
