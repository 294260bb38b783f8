"""The cost of looking for many names on one made-up page, against two names and against a search for each."""

import random
import time
from collections.abc import Callable
from functools import partial

from webref.analysis.names import Name, NameIndex
from webref.filters.keywords import Keyword
from webref.page import Page
from webref.text.words import get_tokenizer

_SCRIPTS = ("abcdefghijklmnopqrstuvwxyz", "アイウエオカキクケコサシスセソタチツテトナニヌネノ")


def _seconds(work: Callable[[], object]) -> float:
    work()
    start = time.process_time()
    for _ in range(10):
        work()
    return time.process_time() - start


def main() -> None:
    chance = random.Random(1)
    words = ["".join(chance.choices(_SCRIPTS[number % 2], k=6)) for number in range(15_000)]
    prose = "".join(f"<p>{' '.join(words[at : at + 50])}.</p>" for at in range(0, 5_000, 50))
    page = Page(prose, "https://page.example/")
    seconds = {}
    for count in (2, 1_000, 10_000):
        index = NameIndex((Name((word,)) for word in words[4_999 : 4_999 + count]), get_tokenizer())
        seconds[f"{count:,} in one pass"] = _seconds(partial(index.find, page))
    keywords = list(map(Keyword, words[4_999:5_999]))
    seconds["1,000 one by one"] = _seconds(lambda: [keyword.find(page.text) for keyword in keywords])
    for label, taken in seconds.items():
        print(f"{label:<20}{taken / seconds['2 in one pass']:6.1f}")


if __name__ == "__main__":
    main()
