"""The arguments of `references`."""

from typing import Any, Literal

from pydantic import NonNegativeInt

from webref.errors import InputError
from webref.inputs.feeds import read_feeds
from webref.urls import Scope
from webref_spiders.spider import Arguments


class ReferencesArguments(Arguments):
    targets: str | None = None
    query: str | None = None
    pages: str | None = None
    seeds: str | None = None
    depth: NonNegativeInt = 2
    sources: str | None = None
    scope: Scope = "page"
    names: str | None = None
    brands: str | None = None
    feeds: str | None = None
    recheck: Literal["due", "all"] = "due"

    def check_something_to_look_for(self) -> None:
        if not self.query and all(one is None for one in (self.targets, self.names, self.brands)):
            raise InputError(
                "references needs -a targets=..., with a URL, several URLs or a file; or names=, or brands="
            )

    def target_settings(self) -> dict[str, Any]:
        """Those that were given, which outrank what is stored. Raises InputError."""
        given = self.model_dump(include={"scope", "sources"}, exclude_unset=True)
        return given if self.feeds is None else given | {"feeds": read_feeds(self.feeds)}
