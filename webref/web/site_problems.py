"""What the readers of lists and options say, in the user's language.

They join a place, a verdict and a cause into one line, so it is translated phrase by phrase.
"""

import re

from webref.web.context import RequestContext
from webref.web.language import translator_for

_PHRASES = (
    "left out",
    "not carried over",
    "no option has such a heading",
    "listed twice with different options; each entry is a site of its own",
    "listed twice; the first entry holds",
    "a command job is never run",
    "it has no URL that can be read",
    "it has no url",
    "the file may be cut short",
    "is neither yes nor no",
    "no site found",
    "no URL found",
    "not valid JSON",
    "not valid YAML",
    "not a text file in UTF-8, UTF-16, Shift_JIS or Windows-1252",
    "a file name, not a URL",
    "not a URL",
    "only http and https URLs can be fetched",
    "this account cannot use addresses in the server's own network",
    "is not a length of time, such as 30m, 6h, 1d or 2w",
    "must be between a minute and a year",
    "is not a usable CSS selector",
    "is not a usable XPath selector",
    "is not a regular expression",
    "has no word in it, and would match every figure",
    "is not a header's name",
    "is unknown; try utf-8, shift_jis, euc-jp or iso-2022-jp",
    "type the value in place of",
    "needs a selector; in YAML, put quotes round a text that has a #",
    "go to needs an http or https URL, or a path, without a user name",
)
_PASTED = re.compile(r"^text:(?:(\d+):)? ")  # the name that a pasted list goes by
_ANY = re.compile("|".join(map(re.escape, _PHRASES)))


def translated(context: RequestContext, problem: object) -> str:
    say = translator_for(context.request)
    text = _PASTED.sub(
        lambda place: say("Line {number}: ", number=place[1]) if place[1] else "", str(problem)
    )
    return _ANY.sub(lambda phrase: say.pgettext("problem", phrase[0]), say.pgettext("problem", text))
