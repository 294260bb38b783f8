"""Prompts as files for a model to answer, and its answers as hashes and numbers."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from evaluation.label_files import read_rows
from evaluation.reader.server import Prompt, Reply
from webref.errors import InputError

_MAX_CHARACTERS = 88_000
_INDEX = "index.json"
_HOW = """
There are many messages below, each after its number. Judge each alone. In place of JSON, write one line
for each, and nothing else, in the file {name}:

NUMBER {fields}
"""


class Recorded:
    """For each prompt's hash, the place of each answer among its field's choices."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: dict[str, list[int]] = {
            row["prompt"]: row["chosen"] for row in (read_rows(path) if path.exists() else ())
        }

    def reply(self, prompt: Prompt) -> Reply | None:
        places = self._places.get(prompt.key)
        fields = zip(prompt.choices.items(), places or (), strict=False)
        return {name: values[place] for (name, values), place in fields} or None

    def add(self, folder: Path) -> tuple[int, list[str]]:
        """Saves the answers to a folder's batches. Gives their number, and what was wrong or missing."""
        if not (folder / _INDEX).is_file():
            raise InputError(f"{folder} has no batches; `record` writes them")
        index, answered, faults = json.loads((folder / _INDEX).read_bytes()), set(), []
        for path in sorted(folder.glob("*.answers")):
            for line in filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines()):
                number, *words = line.lower().split()
                try:
                    key, choices = index[number]
                    pairs = zip(choices, words, strict=True)
                    self._places[key] = [list(map(str, values)).index(word) for values, word in pairs]
                    answered.add(number)
                except (KeyError, ValueError):
                    faults.append(f"{path.name}: not among the choices: {line}")
        if missing := [number for number in index if number not in answered]:
            faults.append(f"no answer to {', '.join(missing)}")
        rows = (json.dumps({"prompt": key, "chosen": places}) for key, places in sorted(self._places.items()))
        self._path.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
        return len(answered), faults


def write_batches(prompts: Iterable[Prompt], folder: Path) -> list[Path]:
    """In the order of their hashes, so that a prompt's neighbours tell nothing of it."""
    numbered = list(enumerate(sorted(prompts, key=lambda prompt: (prompt.instructions, prompt.key)), 1))
    folder.mkdir(parents=True, exist_ok=True)
    index = {number: [prompt.key, list(prompt.choices.values())] for number, prompt in numbered}
    (folder / _INDEX).write_text(json.dumps(index), encoding="utf-8")
    paths = []
    for place, batch in enumerate(_batches(numbered), 1):
        paths.append(path := folder / f"batch-{place:02}.txt")
        first = batch[0][1]
        how = _HOW.format(name=path.with_suffix(".answers").name, fields=" ".join(first.choices).upper())
        path.write_text(
            "\n".join((first.instructions, how, *(_entry(*each) for each in batch))), encoding="utf-8"
        )
    return paths


def _entry(number: int, prompt: Prompt) -> str:
    return f"## {number}\n{prompt.text}\n"


def _batches(numbered: list[tuple[int, Prompt]]) -> Iterator[list[tuple[int, Prompt]]]:
    for instructions, alike in groupby(numbered, key=lambda each: each[1].instructions):
        batch: list[tuple[int, Prompt]] = []
        size = len(instructions)
        for each in alike:
            if (size := size + len(_entry(*each)) + 1) > _MAX_CHARACTERS:
                yield batch
                batch, size = [], len(instructions) + len(_entry(*each))
            batch.append(each)
        yield batch
