"""Copyright notices. Texts come as written, since a capital tells a notice from a word."""

import re

_SIGN = r"©|ⓒ|[(（][cｃ][)）]|copy\s?[rl]ights?|&copy;?"
# 2024, 2019-24, ２０２４年
YEAR = r"(?:19|20|１９|２０)\d\d(?:\s?[-–~〜]\s?\d\d(?!\d))?年?"
_ALL_RIGHTS = r"all\s?(?:\w+ ){0,2}rights?\s?(?:are )?reserved(?:\s(?:by|to)\b)?"
# All that precedes the holder in "Copyright (C) 2019-present by Acme" or "©2024 All rights reserved. Acme".
_NOTICE = re.compile(
    rf"(?:{_SIGN})(?:{_SIGN}|{YEAR}|{_ALL_RIGHTS}|(?:by|present|now|since|to)\b"
    r"|[\s,.:@~〜～–—－\ufe0e\ufe0f-])*",
    re.IGNORECASE,
)
RIGHTS_RESERVED = re.compile(rf"(?:{YEAR}[\s,.]*)?{_ALL_RIGHTS}", re.IGNORECASE)
# In lower case, every copyright line has one of these, and they are far quicker to look for.
NOTICE_WORDS = "© ⓒ (c) （c） （ｃ） copyright copylight &copy reserved".split()


def find_notices(line: str) -> list[re.Match[str]]:
    """The signs and years of each notice, beside which its holder stands."""
    return [match for match in _NOTICE.finditer(line) if _is_notice(match)]


def _is_notice(match: re.Match[str]) -> bool:
    """Not "copyright law" or "501(c)(3)"."""
    words, following = match[0].strip(), match.string[match.end() : match.end() + 1]
    if words.lower() == "(c)":
        return not match.string[: match.start()][-1:].isalnum() and following != "("
    if words.isalpha():
        return words[0] == "C" and not following.islower() and following != "&"
    return True
