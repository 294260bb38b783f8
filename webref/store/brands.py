"""Each account's brands, and the removal of any target."""

from dataclasses import replace

import sqlalchemy as sa

from webref.errors import InputError, command
from webref.references.followed import MAX_COMPETITORS, Followed, name_key, target_key
from webref.store.references import references
from webref.store.schema import digest
from webref.store.targets import mark_followed, save_targets, stored_targets, targets
from webref.urls import ListedUrl


class BrandExistsError(InputError):
    pass


def find_brand(connection: sa.Connection, account_id: int, name: str) -> Followed:
    brands = stored_targets(connection, account_id, "brand")
    if found := next((one for one in brands if one.key == target_key("brand", name)), None):
        return found
    known = ", ".join(one.given for one in brands) or f"none; add one with: {command('brands add NAME')}"
    raise InputError(f"there is no brand {name!r}; stored: {known}")


def find_named(connection: sa.Connection, account_id: int, name: str) -> Followed | None:
    """The brand that is so called, or else the name; failing those, one with this alias."""
    named = [one for kind in ("brand", "name") for one in stored_targets(connection, account_id, kind)]
    wanted = name_key(name)
    having = [one for one in named if wanted in map(name_key, one.aliases)]
    return min(having, key=lambda one: name_key(one.given) != wanted, default=None)


def key_of_target(connection: sa.Connection, account_id: int, text: str) -> str:
    """Of the account's brand or name that is so called, or else of this URL. Raises InputError."""
    if named := find_named(connection, account_id, text):
        return named.key
    try:
        return ListedUrl.parse(text).key
    except InputError as error:
        raise InputError(f"the target '{text}': {error}, and no stored name or brand") from None


def add_brand(connection: sa.Connection, account_id: int, brand: Followed) -> None:
    """Raises InputError."""
    if any(one.key == brand.key for one in stored_targets(connection, account_id, "brand")):
        raise BrandExistsError("this brand exists already")
    save_brand(connection, account_id, brand)


def save_brand(connection: sa.Connection, account_id: int, brand: Followed) -> None:
    """Add or replace it, or any other target, and make it due. Raises InputError."""
    rivals = {
        one.key: one.given for one in (find_brand(connection, account_id, n) for n in brand.competitors)
    }
    if brand.key in rivals:
        raise InputError("a brand cannot be its own competitor")
    if len(rivals) > MAX_COMPETITORS:
        raise InputError(f"a brand has at most {MAX_COMPETITORS} competitors")
    save_targets(connection, account_id, [replace(brand, competitors=tuple(rivals.values()))])
    mark_followed(connection, account_id, [brand], None)


def remove_target(connection: sa.Connection, account_id: int, target: Followed) -> None:
    """A name or brand takes its mentions with it. A URL's references stay, since others may share them."""
    key = digest(target.key)
    connection.execute(
        targets.delete().where(targets.c.account_id == account_id, targets.c.url_digest == key)
    )
    if target.kind != "url":
        own = references.c.account_id == account_id
        connection.execute(references.delete().where(own, references.c.target_digest == key))
    if target.kind == "brand":
        others = (
            replace(one, competitors=tuple(name for name in one.competitors if name != target.given))
            for one in stored_targets(connection, account_id, "brand")
        )
        save_targets(connection, account_id, others)
