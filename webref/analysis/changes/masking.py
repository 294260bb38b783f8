"""Finds the parts of a block that tick by themselves: ages, stamps, counters and badges."""

import re
from collections.abc import Iterable

from webref.analysis.changes import noise_patterns as patterns
from webref.analysis.changes import stamps
from webref.analysis.changes.blocks import Block
from webref.analysis.changes.fingerprints import visible
from webref.analysis.changes.markup import LONGEST_LABEL, heading_above, markup_round
from webref.analysis.changes.results import CompareOptions
from webref.page import Run
from webref.page.genre import Genre, genre
from webref.text import dates
from webref.text.dates import Moment, Period
from webref.text.folding import fold


class Flag:
    """Bits of `BlockFeatures.flags`, stored by number. Plain integers: enum flags are slow to combine."""

    AGE = 1
    STAMP = 2
    COUNTER = 4
    DETAIL = 8  # a rank, a "new" badge, a copyright year, a request id
    PRICE = 16
    STATE = 32  # sold out, closed, cancelled
    WEATHER = 64
    # 128 was in use, and may be set in a stored memory.
    ONLY_VOLATILE = 256  # nothing but what ticks by itself
    WORDLESS = 512  # figures and dates alone
    UNLABELLED = 1024  # a number with nothing near to say what it counts
    HEADLINE = 2048  # a link long enough to be a story of its own
    PICTURE = 4096
    ROUND = 8192  # its counts are all round numbers
    TERM = 16384  # something starts or ends on one of its dates


TICKING = Flag.AGE | Flag.STAMP | Flag.COUNTER | Flag.DETAIL
# Longer than this, a block is prose: its numbers are what it says, and its words are no label.
LONGEST_LABELLED = 400
# A date with no more text than this beside it takes its meaning from its label or its markup.
_LONGEST_AFFIX = 8
# Enough for "2 hrs 15 mins" or "1,234,567".
_LONGEST_MARKED_RUN = 16

_DIGIT = re.compile(r"\d")
LETTER = re.compile(r"[^\W\d_]")


def _folded(text: str) -> str:
    return fold(visible(text)).replace("\n", " ")


class MaskedText:
    """A block's text, folded, with a NUL in place of each date and each part that ticks by itself."""

    def __init__(self, blocks: list[Block], index: int, options: CompareOptions, now: int) -> None:
        self.block = block = blocks[index]
        self.now = now
        self._before, self._after = blocks[index - 1 : index] if index else [], blocks[index + 1 : index + 2]
        self.flags = 0
        self.parts: list[tuple[str, Moment | None]] = []  # what is masked, and the date if it is one
        self.ages = 0
        self.period: Period | None = None
        self.compared = options.without_ignored(block.text)
        self.text = _folded(self._without_marked_runs() if self.compared == block.text else self.compared)
        self._mask(patterns.TYPED_BADGE, Flag.DETAIL)
        self._mask(patterns.NO_COMMENTS, Flag.COUNTER)
        self.has_digits = has_digits = _DIGIT.search(self.text) is not None
        if has_digits:
            self._mask(patterns.TECHNICAL, Flag.DETAIL)
            if patterns.ACCESS_HINT.search(self.text):
                self._mask(patterns.ACCESS_COUNTER, Flag.COUNTER)
            self._mask(patterns.RANK, Flag.DETAIL)
            if patterns.CLAUSE_NUMBER.match(self.text) and block.page.derived(genre) is Genre.LEGAL:
                self._mask(patterns.CLAUSE_NUMBER, Flag.DETAIL)
            if block.block_type == "row" and block.hrefs:
                self._mask(patterns.RANK_CELL, Flag.DETAIL)
        if has_digits or dates.AGE_HINT.search(self.text):
            self._read_times(has_digits)
        if has_digits and len(self.text) <= LONGEST_LABELLED:
            self._read_counts()
            if block.block_type == "link":
                self._mask(patterns.LINK_COUNT, Flag.COUNTER)
            is_bare = patterns.BARE_NUMBER.fullmatch(self.text)
            if is_bare and any(map(patterns.COUNTER_LABEL.fullmatch, self.neighbours)):
                self._mask(patterns.BARE_NUMBER, Flag.COUNTER)

    @property
    def neighbours(self) -> list[str]:
        beside = self._before + self._after
        return [fold(one.text) for one in beside if 0 < one.end - one.start <= LONGEST_LABEL]

    @property
    def label(self) -> str:
        """The block before, if it can be one."""
        labels = (one.text for one in self._before if not one.hrefs and one.end - one.start <= LONGEST_LABEL)
        return fold(next(labels, ""))

    def with_only(self, parts: Iterable[str]) -> str:
        """The text with only these parts masked."""
        text = _folded(self.compared)
        for part in parts:
            text = text.replace(part, "\0", 1)
        return text

    def _mask(self, pattern: re.Pattern[str], flag: int) -> int:
        if not pattern.search(self.text):
            return 0
        self.parts += ((match[0], None) for match in pattern.finditer(self.text))
        self.text, count = pattern.subn("\0", self.text)
        self.flags |= flag
        return count

    def _read_counts(self) -> None:
        rest, counts = self.text, []
        for pattern in (patterns.COUNTER, patterns.LABELLED_COUNTER):
            if found := pattern.findall(rest):
                counts += found
                rest = pattern.sub("\0", rest)
        if counts and not self._are_figures(counts, rest):
            is_round = not self.flags and all(map(patterns.ROUND_COUNT.fullmatch, counts))
            self.flags |= Flag.COUNTER | (Flag.ROUND if is_round else 0)
            self.parts += ((count, None) for count in counts)
            self.text = rest

    def _are_figures(self, counts: list[str], rest: str) -> bool:
        """Somebody's votes or shares, or what a price buys. A post has a link, an age or other counters."""
        if self.flags & (Flag.AGE | Flag.COUNTER) or not LETTER.search(rest):
            return False
        if all(map(patterns.HOLDING.search, counts)):
            is_entry = self.block.block_type == "row" or not self.block.hrefs
            return is_entry and not patterns.FEEDBACK.search(rest)
        is_plan = not self.block.hrefs and patterns.PRICE.search(rest) is not None
        return is_plan and all(map(patterns.ALLOWANCE.search, counts))

    def _read_times(self, has_digits: bool) -> None:
        text = self.text
        if dates.BARE_PERIOD.fullmatch(text) and stamps.MEASURE_LABEL.search(self.label):
            return
        if dates.AGE_HINT.search(text) and (ages := self._mask(dates.AGE, Flag.AGE)):
            self.ages += ages
            self.period = None if self.block.block_type == "link" else self._doubtful_period(text)
        if has_digits:
            if dates.COUNTDOWN_HINT.search(self.text):
                self._mask(dates.COUNTDOWN, Flag.AGE)
            if dates.MOMENT_HINT.search(self.text):
                self.text = dates.MOMENT.sub(self._note_moment, self.text)
            if len(self.text) <= LONGEST_LABEL:
                self._mask(stamps.ODD_STAMP, Flag.STAMP)

    def _doubtful_period(self, text: str) -> Period | None:
        """An age under a deadline's label, or one of days in a sentence that is not about a posting."""
        age = dates.AGE.search(text)
        if age is None or not (period := dates.read_period(age[0])):
            return None
        before = text[: age.start()][-LONGEST_LABEL:]
        if not self.block.hrefs and stamps.DEADLINE_LABEL.search(before or self.label):
            return period
        is_in_clause = LETTER.search(before[-2:]) and patterns.is_sentence(text)
        return (
            period if is_in_clause and period.unit >= dates.DAY and not stamps.POSTING.search(text) else None
        )

    def _note_moment(self, match: re.Match[str]) -> str:
        before = self.text[max(0, match.start() - LONGEST_LABEL) : match.start()]
        is_stamp = bool(
            stamps.STAMP_BEFORE.search(before) or stamps.STAMP_AFTER.match(self.text, match.end())
        )
        if not is_stamp and len(self.text) - len(match[0]) <= _LONGEST_AFFIX:
            labels = (label for label in self.neighbours[:1] if not _DIGIT.search(label))
            is_machine_made = match[0] == self.text and bool(stamps.WITH_SECONDS.search(self.text))
            is_stamp = (
                is_machine_made or any(map(stamps.STAMP_BEFORE.search, labels)) or self._has_stamp_markup()
            )
        is_stamp = is_stamp and not stamps.is_to_come(match, before or self.label, self.now)
        is_term = stamps.TERM_BEFORE.search(before) or stamps.TERM_AFTER.match(self.text, match.end())
        self.flags |= Flag.STAMP if is_stamp else Flag.TERM if is_term else 0
        self.parts.append((match[0], None if is_stamp else dates.read_moment(match)))
        return "\0"

    def _has_stamp_markup(self) -> bool:
        runs = self.block.page.runs_between(self.block.start, self.block.end)
        return any(patterns.STAMP_MARKUP.search(markup_round(run.element)[0]) for run in runs[:2])

    def _without_marked_runs(self) -> str:
        """Mask the text nodes that only their markup shows to be a counter, an age or a badge."""
        block, page = self.block, self.block.page
        if block.start == block.end or len(block.text) > LONGEST_LABELLED:
            return block.text
        parts: list[str] = []
        position = block.start
        for run in page.runs_between(block.start, block.end):
            if run.end - run.start <= _LONGEST_MARKED_RUN and (flag := self._flag_of(run)):
                self.flags |= flag
                self.ages += flag == Flag.AGE
                self.parts.append((fold(page.text_of(run)), None))
                parts += (page.text[position : run.start], "\0")
                position = run.end
        return "".join([*parts, page.text[position : block.end]])

    def _flag_of(self, run: Run) -> int:
        text, element = fold(self.block.page.text_of(run)), run.element
        if patterns.BADGE.fullmatch(text) and (element.start, element.end) == (run.start, run.end):
            return Flag.DETAIL
        if patterns.BARE_NUMBER.fullmatch(text) and self._is_counter(run):
            return Flag.COUNTER
        if dates.BARE_PERIOD.fullmatch(text) and patterns.AGE_MARKUP.search(markup_round(element)[0]):
            return Flag.AGE
        return 0

    def _is_counter(self, number: Run) -> bool:
        names, has_icon = markup_round(number.element)
        if patterns.FIGURE_MARKUP.search(names):
            return False
        if self.block.block_type == "row":
            heading = fold(heading_above(self.block, number.element)) if self.block.hrefs else ""
            if patterns.COUNTER_LABEL.fullmatch(patterns.HOLDING.sub("", heading)):
                return True
            if not self.block.hrefs:
                names = patterns.HOLDING.sub("", names)
        # A dashboard's figure has an icon too, but stands alone, beside its label, and cannot be pressed.
        block = self.block
        stands_alone = (number.start, number.end) == (block.start, block.end) and not block.hrefs
        is_figure = stands_alone and any(map(LETTER.search, self.neighbours)) and "button" not in names
        return (has_icon and not is_figure) or patterns.COUNTER_MARKUP.search(names) is not None
