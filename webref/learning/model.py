"""All that one analysis has learned, and its file: a zip of JSON documents and attachments."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from webref.learning.linear import Weights
from webref.learning.trees import Tree

FILE_NAME = "model.zip"
# Users keep the files that `scrapy train` wrote, so those of this format must always load.
_FORMAT = 1
_WEIGHTS, _FORESTS = "weights.json", "forests.json"


@dataclass(frozen=True, slots=True)
class Model:
    weights: Mapping[str, Weights] = field(default_factory=dict)
    forests: Mapping[str, Sequence[Tree]] = field(default_factory=dict)
    attachments: Mapping[str, bytes] = field(default_factory=dict)  # files in a library's own format

    def to_bytes(self) -> bytes:
        members = {_WEIGHTS: _json({"format": _FORMAT, **self.weights}), **self.attachments}
        if self.forests:
            members[_FORESTS] = _json(self.forests)
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in members.items():
                # A bare ZipInfo has a fixed date, so equal models are equal files.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Model":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        tables = dict(json.loads(members.pop(_WEIGHTS)))
        if tables.pop("format") != _FORMAT:
            raise ValueError("it was trained by another version of webref")
        weights = {
            name: {feature: float(weight) for feature, weight in dict(table).items()}
            for name, table in tables.items()
        }
        return cls(weights, json.loads(members.pop(_FORESTS, b"{}")), members)


@cache
def shipped_model(package: str) -> Model:
    """The one that `make models` put in a package, which may itself be in a zip."""
    return Model.from_bytes(files(package).joinpath(FILE_NAME).read_bytes())


def _json(document: object) -> bytes:
    return json.dumps(document, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()
