"""The one place where a user's file becomes bytes, and bytes become text."""

import re
from functools import partial
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from webref.errors import InputError

# A 100,000-row backlink export in UTF-16 takes about half of this.
MAX_FILE_MB = 200
_PIECE_BYTES = 1024 * 1024
MAX_FILE_BYTES = MAX_FILE_MB * _PIECE_BYTES

# What editors and spreadsheets save Japanese and English in, the strictest first. A list of URLs holds too
# few words for the detector's own ranking, which takes one short Shift_JIS list in twenty for Windows-1252.
_RANKS = {"utf_8": 0, "utf_16": 0, "cp932": 1, "cp1252": 2, "utf_16_le": 3, "utf_16_be": 3}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# Exports carry a stray control character from some page; random bytes are one tenth such characters.
_MAX_CONTROL_SHARE = 0.05


def read_bytes(path: str | Path) -> bytes:
    """The content of a file or pipe, or an InputError that names it."""
    try:
        with Path(path).expanduser().open("rb") as file:
            # In pieces, since `read` sets aside all that it is asked for.
            data = b"".join(islice(iter(partial(file.read, _PIECE_BYTES), b""), MAX_FILE_MB + 1))
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except IsADirectoryError:
        raise InputError(f"{path}: is a folder; give a file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_MB} MB; split it")
    return data


def decode(data: bytes, name: str | Path) -> str:
    """The text without its byte order mark. `name` is for the message where the bytes are not text."""
    # URLs look like noise to the detector, so no amount of noise rules an encoding out.
    matches = from_bytes(data, cp_isolation=list(_RANKS), threshold=100, preemptive_behaviour=False)
    texts = [match for match in matches if _is_text(str(match)[:10_000])]
    if not texts or data.startswith(b"%PDF-"):
        raise InputError(f"{name}: not a text file in UTF-8, UTF-16, Shift_JIS or Windows-1252")
    return str(min(texts, key=lambda match: _RANKS[match.encoding])).removeprefix("\ufeff")


def _is_text(sample: str) -> bool:
    return len(_CONTROL.findall(sample)) <= len(sample) * _MAX_CONTROL_SHARE


def read_text(path: str | Path) -> str:
    return decode(read_bytes(path), path)
