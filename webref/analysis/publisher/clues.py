"""All that is read from a page before any trained model looks at it."""

from functools import cached_property
from itertools import chain

from webref.analysis.publisher.branding import branding_mentions
from webref.analysis.publisher.cues import cued_mentions
from webref.analysis.publisher.lines import Line, PageLines
from webref.analysis.publisher.metadata import declared_mentions
from webref.analysis.publisher.notices import notice_mentions
from webref.analysis.publisher.site_features import site_features
from webref.analysis.publisher.sites import host_labels
from webref.page import Page
from webref.page.metadata import metadata_of
from webref.text.words import Token, Tokenizer

# Longer lines are prose, in which the cue rules find what there is to find.
MAX_LINE = 90
# Characters tokenised for the two stages. Janome reads this many in about 15 ms.
_BUDGET = 300
# Words are split without a dictionary in these, so only their features cost time.
_ASCII_DISCOUNT = 2
_EDGE_LINES = 6


class Clues:
    def __init__(self, page: Page, tokenizer: Tokenizer, *, is_about: bool = False) -> None:
        self.page = page
        self.page_lines = PageLines(page)
        self.title = " ".join(metadata_of(page).title_names).lower()
        self.host_labels = host_labels(page.url)
        self._tokenizer = tokenizer
        self._tokens: dict[str, list[Token]] = {}
        self.site_features = site_features(self.page_lines) | ({"about_page"} if is_about else set())
        self.mentions = [
            *notice_mentions(self.page_lines),
            *cued_mentions(self.page_lines),
            *declared_mentions(page),
            *branding_mentions(self.page_lines),
        ]

    def tokens(self, text: str) -> list[Token]:
        if text not in self._tokens:
            self._tokens[text] = self._tokenizer.tokenize(text)
        return self._tokens[text]

    @cached_property
    def title_ends(self) -> list[str]:
        """The parts of the title where a name may stand."""
        parts = metadata_of(self.page).title_names
        return [part for part in dict.fromkeys(parts[:1] + parts[-2:]) if len(part) <= MAX_LINE // 2]

    @cached_property
    def shortlist(self) -> list[Line]:
        """The lines whose words the stages see: those with a cue first, then the page's two ends."""
        cued = (mention.line for mention in self.mentions if mention.line)
        ends = zip(
            self.page_lines.last_lines(_EDGE_LINES), self.page_lines.first_lines(_EDGE_LINES), strict=False
        )
        lines, budget = [], _BUDGET
        for line in dict.fromkeys(chain(cued, self.page_lines.alts[:2], chain.from_iterable(ends))):
            cost = len(line.text) // (_ASCII_DISCOUNT if line.text.isascii() else 1)
            if len(line.text) <= MAX_LINE and cost <= budget:
                lines.append(line)
                budget -= cost
        return lines
