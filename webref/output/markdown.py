"""Text and links for Markdown, in which what came from the web stays text."""

import re
from urllib.parse import quote

_MARKUP = re.compile(
    r"[\\`*_\[\]<>#|~&$!{}]"  # markup anywhere, with GitHub's additions
    r"|@|:(?=\S)|(?<=www)\."  # what would become a mention or a link
    r"|^[-+=]|(?<=\d)[.)](?=\s|$)"  # what opens a block at the start of a line
)
# Markdown reads entities inside an address too: ?a=1&copy;
_ENTITY = re.compile(r"&(?=#?\w+;)")


def escape(line: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", line)


def link(label: str, url: str | None) -> str:
    """`label` is already escaped. Without a URL it stands alone."""
    if not url:
        return label
    address = quote(url, safe="/:?#[]@!$&'*+,;=%~", errors="replace")
    return f"[{label}]({_ENTITY.sub('&amp;', address)})"
