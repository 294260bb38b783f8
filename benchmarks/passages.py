"""Growth of passage extraction and of folding, as ratios of CPU time: `python -m benchmarks.passages`."""

import random
import sys
import time
from collections.abc import Callable
from functools import partial

from webref.analysis.passages import find_passage
from webref.page import Page
from webref.report.duplicates import group_alike

# Four times the input takes four times as long if the work is linear, and sixteen if it is quadratic.
SCALE = 4
MAX_RATIO = 8

# The markup before the entries, and one entry.
LAYOUTS = {
    "list": ("<ul>", "<li>{link} - Plans and notes for kites.</li>"),
    "definitions": ("<dl>", "<dt>{link}<dd>Plans and notes for kites."),
    "table": ("<table>", "<tr><td>{link}<td>Plans and notes for kites."),
    "one table row": ("<table><tr>", "<td>{link}"),
    "lines": ("<p>", "{link} Plans and notes for kites<br>"),
    "cards": ("<main>", "<div class=card><h3>{link}</h3><p>Plans and notes for kites.</p></div>"),
    "headings": ("<main>", "<h3>{link}</h3><p>Plans and notes for kites.</p>"),
    "paragraphs": ("<main>", "<p>{link}</p><p>Plans and notes for kites.</p>"),
    "one paragraph": ("<p>", "I built a kite from {link} last week. It flew well. "),
    "one sentence": ("<p>", "and then {link}, "),
    "links alone": ("<p>", "{link} | "),
    "unclosed tags": ("<p>", "<font>{link} Plans and notes<br>"),
    "footnotes": ("<main>", '<p>Kites fly.<sup><a href="#n{n}">[1]</a></sup></p><p id="n{n}">{link}</p>'),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def extraction(layout: str, method: str, count: int) -> float:
    opening, entry = LAYOUTS[layout]
    links = (f'<a href="https://site{n}.example/">Kite works {n}</a>' for n in range(count))
    html = opening + "".join(entry.format(link=link, n=n) for n, link in enumerate(links))

    def work() -> None:
        page = Page(html, "https://referrer.example/")
        for link in page.links:
            if "site" in link.url:
                find_passage(page, [link], method=method)

    return seconds(work)


def folding(vocabulary: int, count: int) -> float:
    """Half of the passages are another with one word changed. All open with the same words."""
    chance = random.Random(0)
    texts = []
    for _ in range(count // 2):
        words = [f"w{chance.randrange(vocabulary)}" for _ in range(25)]
        texts += [f"Kite Forest is a site {' '.join(variant)}" for variant in (words, [*words[:-1], "too"])]
    return seconds(lambda: group_alike(texts))


def main() -> int:
    jobs = {
        f"{layout}, {method}": (partial(extraction, layout, method), count)
        for layout in LAYOUTS
        for method, count in (("full", 1_000), ("paper", 5_000))
    }
    jobs |= {f"folding, {words:,} words": (partial(folding, words), 10_000) for words in (30, 5_000)}
    extraction("list", "full", 1)  # loads the models
    ratios = []
    for name, (job, count) in jobs.items():
        small, large = job(count // SCALE), job(count)
        ratios.append(large / small)
        print(
            f"{name:24} {count:6,} in {large:5.2f} s, {ratios[-1]:4.1f} times as long as {count // SCALE:,}"
        )
    return int(max(ratios) > MAX_RATIO)


if __name__ == "__main__":
    sys.exit(main())
