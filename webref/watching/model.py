"""A watched site as its owner describes it."""

import re
from collections.abc import Mapping
from datetime import timedelta
from difflib import get_close_matches
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    field_validator,
)
from w3lib.encoding import resolve_encoding

from webref.bounded.patterns import BoundedPattern
from webref.errors import InputError
from webref.urls import ListedUrl
from webref.watching.intervals import format_interval, parse_interval
from webref.watching.steps import Step, read_steps

# Pages multiply with each link, and a visit reads a hundred at most.
MAX_DEPTH = 5
DEFAULT_INTERVAL = timedelta(hours=1)
_SHORTEST, _LONGEST = timedelta(minutes=1), timedelta(days=366)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_REGEX = re.compile(r"/(.+)/([ims]*)", re.DOTALL)
_IN_WORDS = re.compile(r"(?P<number>\d+(?:[,.]\d+)*)|(?P<word>\*+)|(?P<space>\s+)|.")
_STANDS_FOR = {"number": r"\d++(?:[,.]\d++)*+", "word": r"[a-z\d_-]++", "space": r"\s*+"}
_LETTER = re.compile(r"[^\W\d_]")
# The options that decide which text a visit sees.
_VIEW = {"include", "drop", "ignore", "ignore_words", "headers", "encoding", "render", "depth"}
_Steps = Annotated[
    tuple[Step, ...],
    PlainValidator(read_steps),
    PlainSerializer(lambda steps: [step.entry for step in steps]),
]


class Site(BaseModel):
    """Build one from users' input with `Site.read`. docs/watching.md explains each option."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True
    )

    url: str
    title: str | None = None
    category: str | None = None  # nested ones as "News/Tech"
    interval: timedelta = DEFAULT_INTERVAL
    adaptive: bool = False
    paused: bool = False
    include: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    trigger: tuple[str, ...] = ()
    headers: dict[str, str] = Field(default_factory=dict)
    encoding: str | None = None
    render: bool = False
    depth: int = Field(default=0, ge=0, le=MAX_DEPTH)
    follow_pdfs: bool = False
    steps: _Steps = ()
    ignore_words: tuple[str, ...] = ()

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """Raises InputError, which names the option and its fault. An empty value means the default."""
        for name in given.keys() - cls.model_fields.keys():
            close = get_close_matches(str(name).lower(), cls.model_fields, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"there are {', '.join(cls.model_fields)}"
            raise InputError(f"no option {name!r}; {hint}")
        try:
            return cls.model_validate({name: given[name] for name in given if given[name] not in (None, "")})
        except ValidationError as error:
            problem = error.errors()[0]
        reason = "missing" if problem["type"] == "missing" else problem["msg"].removeprefix("Value error, ")
        raise InputError(f"{problem['loc'][0]}: {reason}")

    @property
    def listed(self) -> ListedUrl:
        return ListedUrl.parse(self.url)

    @property
    def options(self) -> dict[str, Any]:
        """What differs from the defaults, as `read` takes it."""
        options = self.model_dump(mode="json", exclude_defaults=True, exclude={"url", "interval"})
        if self.interval != DEFAULT_INTERVAL:
            options["interval"] = format_interval(self.interval)
        return options

    @property
    def ignored(self) -> tuple[BoundedPattern, ...]:
        """What is taken out of each block before it is compared."""
        return (
            *(BoundedPattern(ignore_pattern(text), text) for text in self.ignore),
            *(BoundedPattern(_words_pattern(text), text) for text in self.ignore_words),
        )

    @property
    def view(self) -> dict[str, Any]:
        view = self.model_dump(mode="json", exclude_defaults=True, include=_VIEW)
        # A new password shows the same page.
        return view | {"steps": [step.masked.entry for step in self.steps]} if self.steps else view

    @field_validator("url")
    @classmethod
    def _fetchable(cls, url: str) -> str:
        return ListedUrl.parse(url).given

    @field_validator("title")
    @classmethod
    def _one_line(cls, title: str | None) -> str | None:
        return " ".join((title or "").split()) or None

    @field_validator("category")
    @classmethod
    def _path(cls, category: str | None) -> str | None:
        return (
            "/".join(filter(None, (" ".join(step.split()) for step in (category or "").split("/")))) or None
        )

    @field_validator("interval", mode="before")
    @classmethod
    def _duration(cls, given: object) -> timedelta:
        interval = given if isinstance(given, timedelta) else parse_interval(str(given))
        if not _SHORTEST <= interval <= _LONGEST:
            raise InputError("must be between a minute and a year")
        return interval

    @field_validator("include", "drop", "ignore", "ignore_words", "trigger", mode="before")
    @classmethod
    def _one_or_several(cls, given: object) -> list[object]:
        if isinstance(given, Mapping):
            raise InputError("must be a text or a list of texts; put quotes round a text that has a colon")
        values = given if isinstance(given, list | tuple) else [given]
        return [value for value in values if value is not None and str(value).strip()]

    @field_validator("include", "drop")
    @classmethod
    def _selectors(cls, selectors: tuple[str, ...]) -> tuple[str, ...]:
        from webref.watching.selectors import as_xpath

        for selector in selectors:
            as_xpath(selector)
        return selectors

    @field_validator("ignore")
    @classmethod
    def _patterns(cls, texts: tuple[str, ...]) -> tuple[str, ...]:
        for text in texts:
            ignore_pattern(text)
        return texts

    @field_validator("ignore_words")
    @classmethod
    def _worded(cls, texts: tuple[str, ...]) -> tuple[str, ...]:
        if bare := [text for text in texts if not _LETTER.search(text)]:
            raise InputError(f"{bare[0]!r} has no word in it, and would match every figure")
        return texts

    @field_validator("headers")
    @classmethod
    def _sendable(cls, headers: dict[str, str]) -> dict[str, str]:
        for name, value in headers.items():
            if not _HEADER_NAME.fullmatch(name):
                raise InputError(f"{name!r} is not a header's name")
            if not value.isprintable():
                raise InputError(f"the value of {name} must be one line of text")
        return headers

    @field_validator("encoding")
    @classmethod
    def _known(cls, encoding: str | None) -> str | None:
        if encoding and not resolve_encoding(encoding):
            raise InputError(f"{encoding!r} is unknown; try utf-8, shift_jis, euc-jp or iso-2022-jp")
        return encoding


def as_regex(text: str) -> tuple[str, str] | None:
    """The expression and flags of a text written as /expression/flags."""
    match = _REGEX.fullmatch(text)
    return (match[1], match[2]) if match else None


def ignore_pattern(text: str) -> re.Pattern[str]:
    """What a /regular expression/ matches; for any other text, each line that contains it."""
    expression, flags = as_regex(text) or (f"^.*{re.escape(text)}.*$", "im")
    try:
        return re.compile(f"(?{flags}){expression}" if flags else expression)
    except (re.error, OverflowError, RecursionError) as error:
        raise InputError(f"{text} is not a regular expression: {error}") from None


def _words_pattern(words: str) -> re.Pattern[str]:
    """The words alone, in any case. A number stands for any number, and * for any Latin word or code."""
    pieces = [_STANDS_FOR.get(each.lastgroup or "", re.escape(each[0])) for each in _IN_WORDS.finditer(words)]
    before, after = ("[a-z]" if end.isascii() and end.isalpha() else "" for end in (words[0], words[-1]))
    before = r"\d" if words[0].isdigit() else r"[a-z\d_-]" if words[0] == "*" else before
    return re.compile(f"(?i){before and f'(?<!{before})'}{''.join(pieces)}{after and f'(?!{after})'}")
