"""What people type in one value where they mean several."""

import re

from webref.text.scripts import JAPANESE
from webref.watching.model import as_regex

# Not the comma of 1,000. Japanese has no spaces within a phrase, so there a space parts two.
_SEPARATOR = re.compile(
    r"(?<!\d)[,，]|[,，](?!\d{3}(?!\d))|\sOR\s|[、;；|｜\n\u3000]" rf"|(?<=[{JAPANESE}]) +(?=[{JAPANESE}])"
)


def is_several(text: str) -> bool:
    return not as_regex(text.strip()) and len(trigger_texts(text)) > 1


def trigger_texts(text: str) -> list[str]:
    """Splitting a phrase by mistake costs a spare alert, while not splitting a list would cost them all."""
    pieces = [text] if as_regex(text) else _SEPARATOR.split(text)
    return [piece.strip() for piece in pieces if piece.strip()]
