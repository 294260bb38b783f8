"""The trained weights, and their file: a zip of one JSON document and one crfsuite model."""

import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from webref.analysis.publisher.chunker import Chunker
from webref.analysis.publisher.linear import Weights
from webref.errors import InputError

# Raised whenever features change their meaning, so that an older model is refused.
_FORMAT = 1
_TABLES = ("cells", "ranker", "confidence", "kind")


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    chunker: Chunker
    cells: Weights
    ranker: Weights
    confidence: Weights
    kind: Weights

    @property
    def fingerprint(self) -> str:
        return hashlib.blake2b(self.chunker.crf + repr(self.ranker).encode(), digest_size=16).hexdigest()

    def to_bytes(self) -> bytes:
        tables = {"format": _FORMAT} | {name: getattr(self, name) for name in _TABLES}
        members = {
            "weights.json": json.dumps(tables, ensure_ascii=False, sort_keys=True, indent=0).encode(),
            "chunker.crfsuite": self.chunker.crf,
        }
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in members.items():
                # A bare ZipInfo has a fixed date, so equal models are equal files.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Model":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            tables = json.loads(archive.read("weights.json"))
            crf = archive.read("chunker.crfsuite")
        if tables["format"] != _FORMAT:
            raise ValueError("it was trained by another version of webref")
        weights = ({key: float(value) for key, value in dict(tables[name]).items()} for name in _TABLES)
        return cls(Chunker(crf), *weights)


@cache
def load_model(path: Path | None = None) -> Model:
    """The model in a file that `scrapy train` wrote, or without a path the one in the package."""
    if not path:
        return Model.from_bytes(files(__package__).joinpath("model.zip").read_bytes())
    try:
        return Model.from_bytes(path.read_bytes())
    except OSError as error:
        raise InputError(f"WEBREF_PUBLISHER_MODEL: cannot read {path}: {error.strerror}") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"WEBREF_PUBLISHER_MODEL: {path} is not a model from `scrapy train`: {error}"
        ) from error
