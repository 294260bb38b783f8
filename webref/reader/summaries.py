"""Asks for one sentence on a visit's changes. It is the only free text that a model may write."""

import re
from collections.abc import Iterator, Sequence

from webref.analysis.changes import Change
from webref.output.changes import in_short, joined
from webref.reader.questions import CAUTION, Question, Reply, UnusableReplyError, address
from webref.text.cleaning import shortened
from webref.text.folding import fold

MAX_SUMMARY = 240
# With the instructions and the reply, this fits a context of 4,096 tokens in Japanese too.
_MAX_BYTES = 5000
_LANGUAGES = {"en": "English", "ja": "Japanese"}
# Whatever a mail or chat program might make a link of: a URL, a mail address, a host or an IP address.
_LINK = re.compile(
    r"(?:[a-z][a-z0-9+.-]*://|//|mailto:|tel:|javascript:|data:(?=\S))[!-~]*"
    r"|(?:[a-z0-9_.+-]+@)?(?:(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+|\d+(?:\.\d+){3})(?:[:/?#][!-~]*)?"
)
_TRAILING = ".,:;!?)]'\""
_MARKUP = re.compile(r"<[/!@#a-z]|\]\(|```")


class SummaryQuestion(Question[str]):
    instructions = f"""\
You are given what changed on a web page between two visits. An edit is written "old → new". {CAUTION}

Say in one plain sentence, of {MAX_SUMMARY * 2 // 3} characters at most, what a subscriber most needs to \
know. Keep names and figures exactly. Add nothing that the changes do not say: no advice, markup or link.

Reply with JSON alone, such as {{"summary": "..."}}."""

    def __init__(self, url: str, title: str | None, changes: Sequence[Change], language: str) -> None:
        lines = list(_lines(changes))
        left_out = [f"({len(changes) - len(lines)} more changes)"] if len(lines) < len(changes) else []
        head = f"Page: {address(url)}", f"Title: {shortened(title or '', 100)}"
        self.instructions = f"{self.instructions} Write the sentence in {_LANGUAGES[language]}."
        self.text = "\n".join((*head, *lines, *left_out))
        self.fields = {"summary": None}
        self._links = _links_in(" ".join((*lines, *(change.link or "" for change in changes[: len(lines)]))))

    def meaning(self, reply: Reply) -> str:
        summary = shortened(str(reply["summary"]), MAX_SUMMARY)
        if not any(map(str.isalpha, summary)):
            raise UnusableReplyError("its summary is empty")
        if _MARKUP.search(fold(summary)):
            raise UnusableReplyError("its summary has markup")
        if _links_in(summary) - self._links:
            raise UnusableReplyError("its summary has a link that the changes lack")
        return summary


def _lines(changes: Sequence[Change]) -> Iterator[str]:
    room = _MAX_BYTES
    for short in map(in_short, changes):
        line = f"{short.kind}: {joined(short.context, short.old_text, short.text)}"
        if (room := room - len(line.encode())) < 0:
            return
        yield line


def _links_in(text: str) -> set[str]:
    return {link.rstrip(_TRAILING) for link in _LINK.findall(fold(text))}
