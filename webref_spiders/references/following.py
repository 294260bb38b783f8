"""Which targets a run follows: those of its arguments, with what the store remembers of them."""

import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from shlex import quote
from typing import Any

from webref.errors import InputError
from webref.inputs.names import check_is_one, may_be_several, read_names
from webref.references.followed import Followed, target_key, words_of
from webref.store.brands import find_brand
from webref.store.target_states import note_run
from webref.store.targets import mark_followed, save_targets, stored_targets
from webref_spiders.run.empty_store import tell_if_empty
from webref_spiders.spider import WebrefSpider

logger = logging.getLogger(__name__)

_SEVERAL = "give several in a file, one a line, and aliases as A|B"
_STORED, _DUE = "stored", "due"
_ONE_STORED = re.compile(rf"{_STORED}:(\d{{1,18}})", re.ASCII)  # by its id, for the web page


class Following:
    def __init__(self, spider: WebrefSpider[Any], explicit: Mapping[str, Any]) -> None:
        """`explicit` are the scope, sources and feeds that the run was given. Raises InputError."""
        self._spider, self._explicit = spider, explicit
        self.due: list[Followed] = []
        targets, names, brands = (getattr(spider.arguments, name) for name in ("targets", "names", "brands"))
        one = _ONE_STORED.fullmatch(targets or "")
        is_stored = bool(one) or targets in (_STORED, _DUE)
        self.takes_stored = is_stored or brands in (_STORED, _DUE)
        urls = [] if is_stored else spider.read_list("targets", targets, role="target")
        self.listed = self.as_run([*map(Followed.of_url, urls), *_names(names)])
        self._given = list(self.listed)
        self._check_no_name_is_a_brand()
        stored = self._brands(brands) if brands is not None else []
        if one:
            with spider.store.read() as connection:
                self.listed += self.as_run(
                    stored_targets(connection, spider.account_id, target_id=int(one[1]))
                )
        elif is_stored:
            stored += self._stored(targets, "url", "name")
        listed = {target.key for target in self.listed}
        self.stored = self.as_run(target for key, target in _by_key(stored).items() if key not in listed)
        self.remembered = [*self.listed[len(self._given) :], *self.stored]  # run with all that is stored
        if (is_stored or brands) and not (self.listed or self.stored):
            tell_if_empty(spider.store)

    def as_run(self, targets: Iterable[Followed]) -> list[Followed]:
        """With the run's own arguments. Only a URL has a scope."""
        of_names = {name: value for name, value in self._explicit.items() if name != "scope"}
        return [replace(one, **(self._explicit if one.kind == "url" else of_names)) for one in targets]

    def begin(self, found: Iterable[Followed]) -> None:
        """Store the given targets and a search's results. The due ones are taken, so no other run does."""
        account_id, found = self._spider.account_id, list(found)
        with self._spider.store.write() as connection:
            known = _by_key(stored_targets(connection, account_id, "url", "name"))
            given = (replace(known.get(one.key, one), aliases=one.aliases) for one in (*found, *self._given))
            save_targets(connection, account_id, self.as_run(given))
            mark_followed(connection, account_id, self.due, datetime.now(UTC))
            everything = _by_key((*self.listed, *self.stored, *found)).values()
            note_run(connection, account_id, list(everything), self._spider.context.run_id)

    def give_back(self) -> None:
        """The run did not get to its end, so they are still due."""
        if self.due:
            with self._spider.store.write() as connection:
                mark_followed(connection, self._spider.account_id, self.due, None)

    def _check_no_name_is_a_brand(self) -> None:
        """Reports and exports go by the brand, so what the name found could not be asked for."""
        if not (keys := {target_key("brand", one.given) for one in self._given if one.kind == "name"}):
            return
        with self._spider.store.read() as connection:
            brands = stored_targets(connection, self._spider.account_id, "brand")
        if same := next((one.given for one in brands if one.key in keys), None):
            raise InputError(f"names: {same} is a stored brand; give it as -a brands={quote(same)}")

    def _stored(self, which: str, *kinds: Any) -> list[Followed]:
        due_at = datetime.now(UTC) if which == _DUE else None
        with self._spider.store.read() as connection:
            found = stored_targets(connection, self._spider.account_id, *kinds, due_at=due_at)
        self.due += found if due_at else []
        return found

    def _brands(self, argument: str) -> list[Followed]:
        if argument in (_STORED, _DUE):
            return self._stored(argument, "brand")
        with self._spider.store.read() as connection:
            # The longest run of parts that is a brand, since "Acme, Inc." is one.
            parts, brands = re.split("(?<=[,、，])", argument), []
            while parts:
                for end in range(len(parts), 0, -1):
                    try:
                        name = "".join(parts[:end]).rstrip(",、， ").strip()
                        brands.append(find_brand(connection, self._spider.account_id, name))
                        break
                    except InputError as error:
                        if end == 1:
                            raise InputError(f"brands: {error}") from None
                parts = list(filter(str.strip, parts[end:]))
        return brands


def _names(argument: str | None) -> list[Followed]:
    """Lines that begin with the same name pool their aliases."""
    names: dict[str, Followed] = {}
    place = ""
    try:
        for place, text in [] if argument is None else read_names(argument):
            name = Followed.of_name(text)
            if not place:  # typed, and not from a file
                check_is_one(text, _SEVERAL)
                if may_be_several(text):
                    logger.warning("names: '%s' is taken as one name; %s", text, _SEVERAL)
            first = names.get(name.key, name)
            names[name.key] = replace(first, aliases=words_of(first.aliases + name.aliases))
    except InputError as error:
        raise InputError(f"names: {place}{error}") from None
    return list(names.values())


def _by_key(targets: Iterable[Followed]) -> dict[str, Followed]:
    return {target.key: target for target in targets}
