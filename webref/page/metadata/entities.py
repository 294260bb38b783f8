"""The things that a page describes in JSON-LD, where any value may come in any shape."""

import json
import re
from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import unescape
from typing import Any

from webref.text.cleaning import storable

# Room for an article's authors, and for its headline.
_MAX_VALUES, _MAX_TEXT = 50, 320


@dataclass(frozen=True, slots=True)
class Entity:
    _properties: Mapping[str, Any]
    _by_id: Mapping[str, dict[str, Any]]

    def is_a(self, pattern: str) -> bool:
        """Whether the regular expression is found in one of its types."""
        return any(re.search(pattern, name) for name in self.texts("@type"))

    @property
    def is_article(self) -> bool:
        return self.is_a("Article|Posting|Report|Recipe")

    @property
    def is_response(self) -> bool:
        """Whether it is what a visitor wrote, with an author and a date that are not the page's."""
        return self.is_a("Review|Comment|Answer") and not self.is_article

    def texts(self, name: str) -> list[str]:
        values = (value.get("@value") if isinstance(value, dict) else value for value in self._values(name))
        texts = (unescape(value[:_MAX_TEXT]) for value in values if isinstance(value, str))
        # JSON can spell half a character, and then the text has been cut.
        return [text for text in texts if text and text == storable(text)]

    def related(self, name: str) -> list["Entity"]:
        """What a property holds or refers to. A bare text is an id, or else a name."""
        entities = []
        for value in self._values(name):
            if isinstance(value, str):
                value = self._by_id.get(value, {"name": value})
            if isinstance(value, dict):
                referred = self._by_id.get(value["@id"], {}) if isinstance(value.get("@id"), str) else {}
                entities.append(Entity(ChainMap(value, referred), self._by_id))
        return entities

    def _values(self, name: str) -> list[Any]:
        value = self._properties.get(name)
        return value[:_MAX_VALUES] if isinstance(value, list) else [value]


def read_entities(scripts: Iterable[str]) -> list[Entity]:
    """The top-level objects, with `@graph` unpacked and broken scripts left out."""
    pending: list[Any] = []
    for script in scripts:
        try:
            # Some templates escape a script as if it were text.
            is_escaped = "&quot;" in script[:20]
            pending.append(json.loads(unescape(script) if is_escaped else script, strict=False))
        except (ValueError, RecursionError):
            continue
    objects = []
    for value in pending:
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            objects.append(value)
            pending.append(value.get("@graph"))
    by_id = {each["@id"]: each for each in objects if isinstance(each.get("@id"), str)}
    return [Entity(each, by_id) for each in objects]
