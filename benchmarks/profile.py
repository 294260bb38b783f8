"""CPU time for publisher and subject together, as a share of trafilatura's `extract_metadata`.

    python -m benchmarks.profile [WARC]

Both sides start from the HTML, so parsing is charged to each. Nothing is rendered. Without an archive the
pages are made up. docs/speed.md has the figures.
"""

import sys
from functools import partial
from pathlib import Path

from trafilatura import extract_metadata
from w3lib.encoding import html_to_unicode

from benchmarks.subject import made_up_page, seconds
from webref.analysis.publisher import find_publisher
from webref.analysis.subject import find_subject
from webref.archive import Archive
from webref.page import Page
from webref.text.words import get_tokenizer


def made_up_documents():
    for seed in range(60):
        notice = f"<p>© 2026 Example Press {seed}, Inc. All rights reserved.</p></footer>"
        yield made_up_page(seed).replace("</footer>", notice), f"https://site{seed}.example/articles/1"


def archived_documents(path):
    archive = Archive(Path(path))
    for entry in archive:
        if entry.is_html and entry.status == 200:
            capture = archive.read(entry, None)
            headers = {name.lower(): value for name, value in capture.headers}
            yield html_to_unicode(headers.get("content-type"), capture.body)[1], entry.url


def profile(tokenizer, document):
    page = Page(*document)
    find_subject(page, tokenizer, find_publisher(page, tokenizer).site_name)


def main():
    documents = list(archived_documents(sys.argv[1]) if sys.argv[1:] else made_up_documents())
    baseline = seconds(lambda document: extract_metadata(*document), documents)
    print(f"{len(documents)} pages; trafilatura takes {1000 * baseline / (len(documents) - 1):.1f} ms a page")
    for name in ("fugashi", "janome"):
        tokenizer = get_tokenizer(name)
        tokenizer.tokenize("辞書")  # loads the dictionary
        print(f"webref with {name}: {seconds(partial(profile, tokenizer), documents) / baseline:.2f}")


if __name__ == "__main__":
    main()
