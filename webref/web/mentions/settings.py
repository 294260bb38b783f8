"""Adds and edits targets and brands for forms and the API. No text names a file. Raises InputError."""

from webref.errors import InputError
from webref.inputs.cells import split_urls
from webref.references.followed import Followed
from webref.references.settings import Editor, Given, SettingError
from webref.store import brands, lists
from webref.store.target_states import forget_state
from webref.store.targets import add_targets, stored_targets, target_ids
from webref.urls import ListedUrl
from webref.web.addresses import one_url
from webref.web.context import RequestContext, found

_MAX_VALUES = 100


def add_target(context: RequestContext, text: str) -> int:
    url = one_url(text, context.account)
    with context.store.write() as connection:
        add_targets(connection, context.owner, [url])
        return target_ids(connection, context.owner, [url.key])[url.key]


def add_brand(context: RequestContext, name: str, given: Given) -> int:
    try:
        brand = Followed.of_name(name, "brand")
    except InputError as error:
        raise SettingError("name", str(error)) from None
    brand = _edited(context, brand, {**given, "aliases": [*brand.aliases, *given.get("aliases", ())]})
    with context.store.write() as connection:
        brands.add_brand(connection, context.owner, brand)
        return target_ids(connection, context.owner, [brand.key])[brand.key]


def edit_target(context: RequestContext, target_id: int, given: Given, url: str | None = None) -> None:
    """What is not given stays. A new `url` starts the target afresh."""
    owner = context.owner
    with context.store.write() as connection:
        [old] = found(stored_targets(connection, owner, target_id=target_id) or None)
        if url is not None and url != old.given:
            if old.kind != "url":
                raise InputError("a brand keeps its name; add another name to it")
            lists.move_target(connection, owner, target_id, one_url(url, context.account))
        [target] = stored_targets(connection, owner, target_id=target_id)
        if target.key != old.key:
            forget_state(connection, target_id)
        brands.save_brand(connection, owner, _edited(context, target, given))


def _edited(context: RequestContext, target: Followed, given: Given) -> Followed:
    def urls_in(text: str) -> list[ListedUrl]:
        return [one_url(piece, context.account) for piece in split_urls(text)]

    editor = Editor(urls_in, lambda text: [url.url for url in urls_in(text)], context.state.source_names)
    edited = editor.edited(target, given)
    for name in given.keys() & {"aliases", "urls", "near", "not_near", "feeds"}:
        if len(getattr(edited, name)) > max(_MAX_VALUES, len(getattr(target, name))):
            raise InputError("give 100 names, domains, words or feeds at most")
    return edited
