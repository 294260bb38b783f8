"""Addresses as people write them in running text."""

import re

WRITTEN_URL = re.compile(
    r"(?:h?ttps?://|www\.)[!-~]+|(?<![\w.-])(?:[a-z0-9-]{1,63}\.){1,5}[a-z]{2,6}/[!-~]*", re.IGNORECASE
)
