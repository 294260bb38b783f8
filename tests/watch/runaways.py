"""Expressions that would never end on a page."""

from tests.watch.visiting import box

REGEX = r"/(\w+\s?)+ updated/"
XPATH = "//p" + "[count(//*" * 5 + ") > 0]" * 5
REGEX_IN_XPATH = r'//p[re:test(., "(\w+\s?)+ updated")]'
PROSE = "The harbour office opens at nine on weekdays and closes when the last ferry has left."
PAGE = box("news", PROSE, *(f"Notice {number} of the season" for number in range(150)))
RUNAWAYS = [{"ignore": REGEX}, {"include": XPATH}, {"drop": XPATH}, {"include": REGEX_IN_XPATH}]
