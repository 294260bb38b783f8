"""Which prompts bear on a labelled case. A crawl also asks about every other mention on the page."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher

from evaluation.cases import MentionCase, PageCase, PassageCase
from evaluation.comparing import letters
from evaluation.reader.server import Prompt, Reply
from webref.reader.opinions import target_line
from webref.reader.questions import address
from webref.urls import ListedUrl

_LINE = re.compile(r"^(\d+) (?:(?:<\w+>)+ )?(.*)", re.MULTILINE)
_MARK = "⟦"
# So many letters in common are no accident.
_SHARED = 25


class Needs:
    def __init__(self, cases: Iterable[PageCase]) -> None:
        self._cases: defaultdict[str | None, list[PageCase]] = defaultdict(list)
        for case in cases:
            self._cases[_target_of(case)].append(case)

    def __contains__(self, prompt: Prompt) -> bool:
        lines = prompt.text.split("\n")
        target = (
            None if "kind" in prompt.choices else next(line for line in lines if line.startswith("Target: "))
        )
        return any(
            lines[0] in (target, f"Page: {address(ListedUrl.parse(case.url).url)}")
            and (not isinstance(case, MentionCase) or _is_about(prompt, letters(case.passage)))
            for case in self._cases.get(target, ())
        )


def least_answer(prompt: Prompt) -> Reply:
    """The shortest passage that may be chosen, so that no link or name is left unasked inside another's."""
    reply = {name: values[0] for name, values in prompt.choices.items()}
    if reply.get("first"):
        marked = [int(number) for number, line in _LINE.findall(prompt.text) if _MARK in line]
        reply |= {"first": min(marked, default=1), "last": max(marked, default=1)}
    return reply


def _target_of(case: PageCase) -> str | None:
    if isinstance(case, PassageCase):
        return target_line(case.target, is_url=True)
    return target_line(case.name, is_url=False) if isinstance(case, MentionCase) else None


def _is_about(prompt: Prompt, passage: str) -> bool:
    """Whether the marked name stands in the labelled passage, which is the only one that is scored."""
    before, mark, after = " ".join(line for _, line in _LINE.findall(prompt.text)).partition(_MARK)
    if not mark:
        return passage in letters(prompt.text)
    place = len(letters(before))
    blocks = SequenceMatcher(a=letters(before + after), b=passage, autojunk=False).get_matching_blocks()
    return any(
        start <= place < start + size and size >= min(_SHARED, len(passage)) for start, _, size in blocks
    )
