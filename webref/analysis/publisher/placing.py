"""Where a name stands in the text. Its place on the screen counts through the grid's cells."""

import math

from webref.analysis.publisher.candidates import NameCandidate
from webref.analysis.publisher.lexicon import LEGAL_FORM

# Characters at each end of a page that are its masthead and its foot, whatever their markup.
HEAD, FOOT = 100, 500


def placing_of(candidate: NameCandidate, lower_text: str) -> dict[str, float]:
    bare = LEGAL_FORM.sub("", candidate.name).strip(" ,").lower() or candidate.name
    count = lower_text.count(bare)
    # Past twenty, a name is the subject of the page as often as its publisher.
    amounts = {"occurrences": math.log1p(min(count, 20)) / 2}
    if count:
        first, last = lower_text.find(bare), lower_text.rfind(bare)
        amounts["near_top"] = float(first < HEAD)
        amounts["near_bottom"] = float(len(lower_text) - last < FOOT)
    if lines := [mention.line for mention in candidate.mentions if mention.line]:
        amounts["lateness"] = max(line.start for line in lines) / (len(lower_text) + 1)
    return amounts
