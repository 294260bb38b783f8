"""The API's records. Their fields are also the columns of the downloads."""

from dataclasses import fields
from datetime import date, datetime
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    create_model,
    field_validator,
    model_validator,
)

from webref import items, watching
from webref.references import mentions
from webref.references.corrections import CorrectedField
from webref.store.correcting import Status
from webref.store.runs import RunStatus
from webref.vocabulary import (
    ChangeKind,
    DateKind,
    PassageType,
    Polarity,
    PublisherKind,
    ReferenceState,
    TargetKind,
    VisitStatus,
)
from webref.watching.secrets import masked
from webref.web.checks import Spider


class Record(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")
    record: ClassVar[type[Record]] = Record

    @model_validator(mode="before")
    @classmethod
    def _without_read_only_fields(cls, given: object) -> object:
        """So that a record can be sent back as it came."""
        if not isinstance(given, dict):
            return given
        read_only = cls.record.model_fields.keys() - cls.model_fields.keys()
        return {name: value for name, value in given.items() if name not in read_only}


R = TypeVar("R", bound=Record)


class Page(BaseModel, Generic[R]):
    items: list[R]
    next: str | None = Field(description="Pass it as `after` for the next page. Null at the end.")


class Dating(BaseModel):
    date: DateKind = Field(description="What `since` and `until` were compared with.")
    undated_left_out: int | None = Field(
        description="For want of a date of publication. Null after the first page."
    )


class DatedPage(Dating, Page[R], Generic[R]):
    pass


class Site(Record):
    id: int
    url: str
    title: str | None
    category: str | None
    paused: bool
    status: VisitStatus | None
    reason: str | None
    failures: int
    visit_count: int
    update_count: int
    visited_at: datetime | None
    changed_at: datetime | None
    due_at: datetime | None


class SiteWithOptions(Site):
    """Apart from the list, since headers may hold secrets that do not belong in a spreadsheet."""

    options: dict[str, Any] = Field(
        description="Those that have no field above and are not at their default. Secrets are masked."
    )

    @field_validator("options")
    @classmethod
    def _each_once(cls, options: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        """Of two copies, a PUT could not tell which was edited."""
        shown = masked(watching.Site.read(options | {"url": info.data["url"]})).options
        return {name: value for name, value in shown.items() if name not in Site.model_fields}


class Change(Record):
    id: int
    site_id: int
    url: str
    title: str | None
    category: str | None
    at: datetime
    kind: ChangeKind
    text: str | None
    old_text: str | None
    link: str | None
    gone_at: datetime | None
    context: str | None


class Target(Record):
    id: int
    url: str
    references: int
    positive: int
    negative: int
    lost: int
    kind: TargetKind = Field(description="For a name or brand, `url` holds its name.")


def _stored(item_class: type, **narrowed: Any) -> Any:
    """An item's columns after its id. All are required, since every reply has them."""
    columns: dict[str, Any] = {"id": int} | {field.name: field.type for field in fields(item_class)}
    return create_model(item_class.__name__, __base__=Record, **(columns | narrowed))


Reference: TypeAlias = _stored(items.Reference, state=ReferenceState)  # type: ignore[valid-type]
Profile: TypeAlias = _stored(items.Profile)  # type: ignore[valid-type]
Mention: TypeAlias = _stored(mentions.MentionRow)  # type: ignore[valid-type]
Event: TypeAlias = _stored(mentions.EventRow)  # type: ignore[valid-type]


class Correction(Record):
    id: int
    field: CorrectedField
    value: str | None
    site: str | None
    url: str | None
    target: str | None
    mention: str | None
    passage: str | None = Field(description="As it read when it was corrected.")
    at: datetime
    status: Status


class Hits(Record):
    day: date
    keyword: str | None = Field(description="Null for all new text.")
    site_id: int
    url: str
    hits: int


class Run(Record):
    id: int
    spider: str
    arguments: dict[str, Any]
    started_at: datetime
    finished_at: datetime | None
    status: RunStatus
    failure: str | None
    counts: dict[str, int]


class SkippedPage(Record):
    url: str
    reason: str


class SourceAnswer(Record):
    source: str
    target: str
    status: str
    hits: int
    reason: str | None


class Filter(Record):
    id: int
    label: str
    expression: str
    site: str | None


class Destination(Record):
    id: int
    shown_url: str = Field(description="Without its secrets.")
    every_hours: int
    filters: list[str]
    waiting: int
    given_up: int
    sent_at: datetime | None
    error: str | None
    published_within: int | None
    name: str | None


class TargetBody(Body):
    record = Target

    url: str


class FilterBody(Body):
    record = Filter

    label: str
    expression: str
    site: str | None = None


class DestinationBody(Body):
    record = Destination

    url: str = Field(
        "", description="An Apprise URL or mail addresses. In an edit, leave it out to keep the old one."
    )
    every_hours: int = Field(0, description="0 sends at once.")
    filters: list[str] = Field([], description="Labels. With none, everything is sent.")
    published_within: int | None = Field(
        None, description="Days. A page that is older when found is not sent."
    )
    name: str | None = None


class CorrectionBody(Body):
    """A `mention`, `url` or `site`, and the fields to correct. Null clears a publisher, kind or date."""

    mention: str | None = Field(None, description="The `id` of a mention.")
    url: str | None = Field(None, description="A referring page.")
    target: str | None = Field(None, description="With `url`: only what it says of this URL, name or brand.")
    site: str | None = Field(None, description="A host to hide, with its subdomains.")
    polarity: Polarity | None = None
    passage_type: PassageType | None = None
    publisher: str | None = None
    publisher_kind: PublisherKind | None = None
    published_at: str | None = Field(None, description="A day.")
    hidden: bool = False


class CheckBody(Body):
    spider: Spider
    url: str


class Check(Record):
    id: int
    spider: Spider
    url: str
    status: Literal["waiting", "running", "finished", "failed"]
    message: str = Field(description="The crawler's last words.")
    asked_at: datetime
    summary: str = Field(description="What it came to, in plain English.")
