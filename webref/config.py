"""The WEBREF_* settings, checked once."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    SecretStr,
    ValidationError,
    field_validator,
)

from webref.bounded.allowances import EXPRESSION_SECONDS
from webref.errors import InputError
from webref.text.words import quickest_tokenizer

_PREFIX = "WEBREF_"
# How alike two names are when one has a letter or two wrong, or lacks its _URL.
_NEAR_MISS = 0.87
MAX_KEEP_DAYS = 36_500


class Config(BaseModel):
    """Each field is the setting of that name in capitals. docs/crawling.md explains them."""

    model_config = ConfigDict(frozen=True)

    database_url: str = "sqlite:///webref.db"
    redis_url: str | None = None
    account: str | None = None
    store_text: bool = True
    keep_days: int | None = Field(None, ge=1, le=MAX_KEEP_DAYS)
    archive: Path | None = None
    record: Path | None = None
    allow_private: bool = False
    web_url: str = "http://127.0.0.1:8000"
    mail_url: str | None = Field(None, repr=False)
    alert_lang: Literal["en", "ja"] = "en"
    contact: str | None = None
    back_off: bool = True
    render: Literal["auto", "always", "never"] = "auto"
    render_timeout: PositiveFloat = 30
    expression_timeout: float = Field(EXPRESSION_SECONDS, gt=0, le=3600)
    chromium: str | None = None
    tokenizer: Literal["janome", "fugashi"] = "janome"  # `read` takes fugashi, where it is installed
    passage_method: Literal["full", "paper"] = "full"
    publisher_model: Path | None = None
    fingerprint: Literal["hash", "sampled"] = "hash"
    reader_url: str | None = Field(None, repr=False)
    reader_model: str | None = None
    reader_token: SecretStr | None = None
    reader_cases: Literal["unsure", "all"] = "unsure"
    reader_budget: NonNegativeInt = 500
    reader_timeout: PositiveFloat = 30
    reader_logins: bool = False

    @field_validator(
        "alert_lang", "render", "tokenizer", "passage_method", "fingerprint", "reader_cases", mode="before"
    )
    @classmethod
    def _in_any_case(cls, value: object) -> str:
        return str(value).strip().lower()

    @field_validator("reader_url")
    @classmethod
    def _blank_is_unset(cls, url: str) -> str | None:
        return url.strip() or None

    @field_validator("archive", "record", "publisher_model")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()

    @classmethod
    def read(cls, settings: Mapping[Any, Any]) -> Self:
        given = {name: settings.get(_PREFIX + name.upper()) for name in cls.model_fields}
        given["tokenizer"] = given["tokenizer"] or quickest_tokenizer()
        try:
            return cls.model_validate(
                {name: value for name, value in given.items() if value not in (None, "")}
            )
        except ValidationError as error:
            problem = error.errors()[0]
            setting = _PREFIX + str(problem["loc"][0]).upper()
            raise InputError(f"{setting}={problem['input']}: {problem['msg']}") from None


def misspelt_settings(names: Iterable[object]) -> Iterator[str]:
    """A message for each. Only near misses count, since any other name may be a backlink source's."""
    known = [_PREFIX + name.upper() for name in Config.model_fields]
    for name in map(str, names):
        is_ours = name.startswith(_PREFIX) and name not in known
        if is_ours and (meant := difflib.get_close_matches(name, known, 1, _NEAR_MISS)):
            yield f"there is no setting {name}: did you mean {meant[0]}?"
