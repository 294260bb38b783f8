"""Reads the labels that `scrapy train` learns from. docs/methods/publisher.md gives the format."""

from pathlib import Path

from pydantic import BaseModel, ValidationError, field_validator

from webref.errors import InputError
from webref.inputs.files import read_text
from webref.text.folding import letters
from webref.urls import ListedUrl
from webref.vocabulary import PublisherKind


class SavedFile(BaseModel):
    url: str
    file: Path


class Label(BaseModel):
    url: str
    publishers: list[str]  # any is right; none where the page names nobody
    kind: PublisherKind | None = None
    file: Path | None = None
    charset: str | None = None
    styles: list[SavedFile] = []

    @field_validator("url")
    @classmethod
    def _is_url(cls, url: str) -> str:
        return ListedUrl.parse(url).url

    @field_validator("kind", mode="before")
    @classmethod
    def _as_typed(cls, kind: object) -> object:
        return (letters(kind) or None) if isinstance(kind, str) else kind

    @field_validator("publishers")
    @classmethod
    def _without_blanks(cls, names: list[str]) -> list[str]:
        return [name.strip() for name in names if name.strip()]


def read_labels(path: str) -> list[Label]:
    """In order of URL, so that the order of the lines cannot change the model. A URL's last line counts."""
    labels: dict[str, Label] = {}
    for number, line in enumerate(read_text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            label = _parse(line.strip(), f"{path}:{number}")
            labels[ListedUrl.parse(label.url).key] = label
    if not labels:
        raise InputError(f"{path}: holds no label")
    if len({label.file is None for label in labels.values()}) > 1:
        raise InputError(f"{path}: give a file for every page or for none")
    return [labels[key] for key in sorted(labels)]


def _parse(line: str, place: str) -> Label:
    try:
        return Label.model_validate_json(line)
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"])) or "each line must be one JSON object"
        raise InputError(f"{place}: {field}: {problem['msg']}") from None
