"""One pass of changedetection.io's text extraction and diff, without its server, queue or store.

    PYTHON benchmarks/changedetection_pass.py URLS FOLDER

`watch_speed` runs it with the Python that has changedetection.io. It prints each changed page's diff.
"""

import sys
from pathlib import Path

import requests
from changedetectionio.diff import render_diff
from changedetectionio.html_tools import html_to_text

listing, folder = map(Path, sys.argv[1:])
folder.mkdir(exist_ok=True)
with requests.Session() as session:
    for number, url in enumerate(listing.read_text().split()):
        text, snapshot = html_to_text(session.get(url).text), folder / f"{number}.txt"
        before = snapshot.read_bytes().decode() if snapshot.exists() else None
        if text != before:
            snapshot.write_bytes(text.encode())
            if before is not None:
                print("CHANGED", url, render_diff(before, text))
