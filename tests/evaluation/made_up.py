"""A tiny corpus, with labels, of sites on both sides of the split."""

import itertools
import shutil

from evaluation import split
from evaluation.label_files import add_labels
from tests.support import html

HOSTS = [f"site{number}.example" for number in range(60)]
ASIDE = sorted(split.hosts_set_aside((f"https://{host}/" for host in HOSTS), []))[0]
OPEN = next(host for host in HOSTS if not split.hosts_set_aside([f"https://{host}/"], []))
TARGET = "https://kite.example/guide"
PASSAGE = "The kite guide explains how to tie a bridle."
NEWS = "The harbour festival moves to the north pier this year."
OLD_NEWS = "Ferries leave from the south pier every morning."
PAGE = html(
    "<h1>Flying box kites</h1><p class='byline'>By Mara Quill</p>"
    f"<p>The <a href='{TARGET}'>kite guide</a> explains how to tie a bridle.</p>"
    "<footer>© 2026 Windward Inc. All rights reserved.</footer>",
    "Flying box kites",
    "<meta name='author' content='Mara Quill'><meta property='article:published_time' content='2024-05-01'>",
)


class MadeUp:
    """`root` stands for a checkout, and `pages` for the corpus folder."""

    def __init__(self, folder):
        self.root, self.pages = folder / "root", folder / "pages"
        self.labels = self.root / "evaluation/labels"
        self._numbers = itertools.count(len(list(self.pages.glob("*"))))

    def copy(self, folder):
        shutil.copytree(self.root.parent, folder, dirs_exist_ok=True)
        return MadeUp(folder)

    def save(self, body):
        self.pages.mkdir(exist_ok=True)
        file = f"{next(self._numbers)}.html"
        (self.pages / file).write_bytes(body.encode() if isinstance(body, str) else body)
        return {"commit": "c0ffee", "path": f"site/{file}", "file": file}

    def page(self, host, body=PAGE):
        return {"url": f"https://{host}/", "repo": "made/up", "lang": "en", **self.save(body)}

    def series(self, host):
        snapshots = [
            self.save(html(f"<p>{OLD_NEWS}</p>")),
            self.save(html(f"<div><p>{OLD_NEWS}</p></div>")) | {"changed": False, "why": "markup only"},
            self.save(html(f"<p>{NEWS}</p><p>{OLD_NEWS}</p>"))
            | {"changed": True, "report": [NEWS], "quiet": [OLD_NEWS]},
        ]
        snapshots = [each | {"at": f"2026-01-0{day}T00:00:00Z"} for day, each in enumerate(snapshots, 1)]
        return {"url": f"https://{host}/news", "repo": "made/up", "lang": "en", "snapshots": snapshots}

    def add(self, name, *rows):
        return add_labels(name, rows, self.pages, self.labels)

    def fill(self):
        pages = [self.page(ASIDE), self.page(OPEN)]
        link = {"target": TARGET, "passage": PASSAGE, "type": "description", "polarity": "neutral"}
        publisher = {"publishers": ["Windward"], "site_name": None, "kind": "company", "explicit": True}
        self.add("pool", *pages)
        self.add("passages", *(page | link for page in pages))
        self.add("publisher", *(page | publisher | {"subjects": ["Flying box kites"]} for page in pages))
        self.add("bylines", *(page | {"author": "Mara Quill", "published": "2024-05-01"} for page in pages))
        self.add("changes", self.series(ASIDE), self.series(OPEN))
        self.add("events")
        self.add("mentions")
        (self.root / "docs").mkdir()
        for name in ("README.md", "docs/evaluation.md"):
            (self.root / name).write_text("| Exact <!-- passages.exact_f1 --> | | | | the paper |\n")
        return self
