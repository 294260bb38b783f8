"""Derive webref/text/wordnet/nouns.tsv.gz from Princeton WordNet 3.0 and Japanese WordNet.

    python -m evaluation.training.thesaurus FOLDER

FOLDER holds data.noun.gz and index.noun.gz (WordNet's `dict` files, gzipped) and jpn-nouns.tab.gz (the
noun lemmas of wn-data-jpn.tab in the Open Multilingual Wordnet, gzipped).

The table is sorted, one entry a line: `word<TAB>concepts`, likeliest first, or `#concept<TAB>hypernym`.
"""

import argparse
import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from webref.text.folding import fold

TABLE = Path(__file__).parents[2] / "webref/text/wordnet/nouns.tsv.gz"
# Rarer senses make unrelated words look alike: the fifth sense of "dog" is a sausage.
MAX_SENSES = 3


def records(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from (line.rstrip() for line in lines if line.strip() and line[0] not in " #")


def read_hypernyms(path: Path) -> dict[str, str]:
    """Each synset's first hypernym, which makes the graph a tree as the equations assume."""
    hypernyms = {}
    for record in records(path):
        fields = record.partition("|")[0].split()
        if above := [fields[index + 1] for index, field in enumerate(fields) if field in ("@", "@i")]:
            hypernyms[fields[0]] = above[0]
    return hypernyms


def read_english(path: Path) -> tuple[dict[str, list[str]], Counter[str]]:
    """Each word's synsets, and for each synset a measure of how common it is."""
    senses = {}
    commonness: Counter[str] = Counter()
    for record in records(path):
        word, _, count, *fields = record.split()
        synsets, attested = fields[-int(count) :], int(fields[-int(count) - 1])
        for rank, synset in enumerate(synsets[:attested]):
            commonness[synset] = max(commonness[synset], 100 // (rank + 1))
        if word.isalpha():
            senses[word] = synsets
    return senses, commonness


def read_japanese(path: Path, commonness: Counter[str]) -> dict[str, list[str]]:
    """Japanese WordNet does not rank senses, so those that are common in English come first."""
    senses = defaultdict(set)
    for record in records(path):
        synset, kind, word = record.split("\t")[:3]
        if kind.endswith("lemma") and synset.endswith("-n") and not fold(word).isascii():
            senses[fold(word)].add(synset.removesuffix("-n"))
    return {
        word: sorted(synsets, key=lambda synset: (-commonness[synset], synset))
        for word, synsets in senses.items()
    }


def derive(folder: Path) -> bytes:
    hypernyms = read_hypernyms(folder / "data.noun.gz")
    english, commonness = read_english(folder / "index.noun.gz")
    words = english | read_japanese(folder / "jpn-nouns.tab.gz", commonness)
    used: set[str] = set()
    for synsets in words.values():
        for synset in synsets[:MAX_SENSES]:
            while synset and synset not in used:
                used.add(synset)
                synset = hypernyms.get(synset, "")
    short = {synset: f"{number:x}" for number, synset in enumerate(sorted(used))}
    lines = [f"#{short[synset]}\t{short[hypernyms[synset]]}" for synset in used if synset in hypernyms]
    lines += [
        f"{word}\t{' '.join(short[s] for s in synsets[:MAX_SENSES])}" for word, synsets in words.items()
    ]
    return gzip.compress("".join(f"{line}\n" for line in sorted(lines)).encode(), mtime=0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    TABLE.write_bytes(derive(parser.parse_args().folder))
