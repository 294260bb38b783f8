"""Names in copyright notices and above postal addresses."""

import re
from collections.abc import Iterator

from webref.analysis.publisher.lines import Line, PageLines
from webref.analysis.publisher.mentions import Mention, mentions_of
from webref.analysis.publisher.names import BREAK, leading_name, trailing_name
from webref.page.metadata.copyright import NOTICE_WORDS, RIGHTS_RESERVED, YEAR, find_notices

_LEADING_YEARS = re.compile(rf"^(?:{YEAR}|[\s,@–-])+")
_SECOND_HOLDER = re.compile(r"\s+[-–—/]\s+(.+)")
_POSTCODE = re.compile(r"〒|\b[A-Z]{2},? \d{5}\b")
# More text than this before a notice is a sentence of its own, not the holder.
_MAX_BEFORE = 60
# The last characters of a page, in which an address is the site's own.
_FOOT = 2000
# Street and building may stand between a name and its postcode.
_ADDRESS_LINES = 3


def copyright_holder(text: str) -> str | None:
    return next((name for rule, name in _holders(text) if rule == "copyright"), None)


def notice_mentions(page_lines: PageLines) -> Iterator[Mention]:
    for line in page_lines.lines_with(NOTICE_WORDS):
        holders = list(_holders(line.text))
        for rule, name in holders:
            yield from mentions_of(name, rule, line)
        if not holders and ("©" in line.text or RIGHTS_RESERVED.search(line.text)):
            for neighbour in filter(None, (page_lines.before(line), page_lines.after(line))):
                yield from mentions_of(leading_name(neighbour.text), "beside_copyright", neighbour)
    yield from _above_addresses(page_lines)


def _holders(text: str) -> Iterator[tuple[str, str]]:
    # The word alone in an element is a link called Copyright.
    notices = [each for each in find_notices(text) if not (each[0].strip().isalpha() and BREAK in each[0])]
    for notice in notices:
        if after := leading_name(text[notice.end() :]):
            yield "copyright", after
            # "© kites.example - Ann Reed"
            second = _SECOND_HOLDER.match(text[notice.end() :].partition(after)[2])
            if second and (name := leading_name(second[1])):
                yield "beside_copyright", name
        if notice is notices[0] and (before := trailing_name(text[: notice.start()])):
            yield "beside_copyright" if after or notice.start() > _MAX_BEFORE else "copyright", before
    if not notices and (reserved := RIGHTS_RESERVED.search(text)):
        start = _LEADING_YEARS.sub("", text[: reserved.start()])
        if name := trailing_name(start) or leading_name(text[reserved.end() :]):
            yield "copyright", name


def _above_addresses(page_lines: PageLines) -> Iterator[Mention]:
    postcodes = [
        match.start() for match in _POSTCODE.finditer(page_lines.text, max(0, len(page_lines.text) - _FOOT))
    ]
    for offset in dict.fromkeys(page_lines.offsets_of("〒")[:1] + postcodes[-2:]):
        line: Line | None = page_lines.line_at(offset)
        for _ in range(_ADDRESS_LINES):
            if line is None:
                break
            name = leading_name(line.text)
            if name and not any(map(str.isdigit, name)):
                yield from mentions_of(name, "address", line)
                break
            line = page_lines.before(line)
