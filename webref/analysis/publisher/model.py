"""The publisher's trained parts, from the package or from a user's own file."""

import hashlib
import zipfile
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from webref.analysis.publisher.chunker import Chunker
from webref.errors import InputError
from webref.learning.linear import Weights
from webref.learning.model import Model, shipped_model

_TABLES = ("cells", "ranker", "confidence", "kind", "spelling")
_CRF = "chunker.crfsuite"


@dataclass(frozen=True, eq=False)
class PublisherModel:
    chunker: Chunker
    cells: Weights
    ranker: Weights
    confidence: Weights
    kind: Weights
    spelling: Weights  # empty in a file of the first release, whose names stay as they were ranked

    @cached_property
    def fingerprint(self) -> str:
        """Stored with each remembered publisher, so that another model does not take it for its own."""
        return hashlib.blake2b(self.chunker.crf + repr(self.ranker).encode(), digest_size=16).hexdigest()

    def packed(self) -> Model:
        return Model({name: getattr(self, name) for name in _TABLES}, attachments={_CRF: self.chunker.crf})

    @classmethod
    def unpack(cls, model: Model) -> "PublisherModel":
        tables = {"spelling": {}, **model.weights}
        return cls(Chunker(model.attachments[_CRF]), *(tables[name] for name in _TABLES))


def load_model(path: Path | None = None) -> PublisherModel:
    """The model in a file that `scrapy train` wrote, or without a path the one in the package."""
    if not path:
        return PublisherModel.unpack(shipped_model(__package__))
    try:
        return PublisherModel.unpack(Model.from_bytes(path.read_bytes()))
    except OSError as error:
        raise InputError(f"WEBREF_PUBLISHER_MODEL: cannot read {path}: {error.strerror}") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"WEBREF_PUBLISHER_MODEL: {path} is not a model from `scrapy train`: {error}"
        ) from error
