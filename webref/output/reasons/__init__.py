"""Why a visit, page, source, alert or run failed, in plain words and in the reader's language.

The store, the feeds and the API keep the crawler's own English sentences.
"""

import re
from functools import cache
from typing import NamedTuple

from webref.output.reasons import advice
from webref.output.reasons.wordings import UNKNOWN, WORDINGS
from webref.output.translation import Translator

# A reason may quote a page or a service, and the patterns are not all linear.
_LONGEST = 500


class Explanation(NamedTuple):
    what: str
    advice: str  # empty where there is nothing to do


def explain(reason: str, say: Translator) -> Explanation:
    reason = " ".join(reason[:_LONGEST].split())
    for pattern, words, remedy in _compiled():
        if match := pattern.fullmatch(reason):
            blanks, remedy = match.groupdict(), remedy and say.pgettext("reason", remedy)
            if "cause" in blanks:
                blanks["cause"], causes_remedy = explain(blanks["cause"], say)
                remedy = remedy or causes_remedy
            return Explanation(say.pgettext("reason", words).format(**blanks), remedy)
    return Explanation(say.pgettext("reason", UNKNOWN), say.pgettext("reason", advice.LOG))


def worded(reason: str | None, say: Translator) -> str:
    """Whole sentences, without the advice."""
    return explain(reason, say).what if reason else ""


@cache
def _compiled() -> list[tuple[re.Pattern[str], str, str]]:
    return [(re.compile(pattern), words, remedy) for pattern, words, remedy in WORDINGS]
