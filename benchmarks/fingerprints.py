"""How often each kind of fingerprint misses a small edit.

python -m benchmarks.fingerprints
"""

import random

from benchmarks.served_pages import words
from webref.analysis.changes.fingerprints import METHODS, normalise

TRIALS = 10_000
LENGTHS = (10, 40, 200)


def replace_one(text, place):
    return f"{text[:place]}#{text[place + 1 :]}"


def insert_one(text, place):
    return f"{text[:place]}#{text[place:]}"


def miss_rate(fingerprint, edit, length):
    chance, misses = random.Random(0), 0
    for trial in range(TRIALS):
        text = normalise(words(trial, length, length))[:length]
        misses += fingerprint(text) == fingerprint(edit(text, chance.randrange(length)))
    return misses / TRIALS


def main():
    print(f"{'missed, by block length':30}" + "".join(f"{length:>8}" for length in LENGTHS))
    for name, fingerprint in METHODS.items():
        for label, edit in (("one character replaced", replace_one), ("one inserted", insert_one)):
            rates = "".join(f"{miss_rate(fingerprint, edit, length):8.1%}" for length in LENGTHS)
            print(f"{name:8}{label:22}{rates}")


if __name__ == "__main__":
    main()
