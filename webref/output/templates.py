"""Jinja, set up in the same way for every HTML page."""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from webref.output.links import href
from webref.output.translation import Translator
from webref.text.cleaning import for_html
from webref.text.scripts import JAPANESE_LETTER


class Templates:
    """Those in a package's `templates` folder. A translation is escaped like any other value."""

    def __init__(self, package: str, **filters: Callable[..., object]) -> None:
        self._environment = Environment(
            loader=PackageLoader(package),
            extensions=["jinja2.ext.i18n"],
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            finalize=_shown,
        )
        self._environment.filters |= {"number": "{:,}".format, "language": _language, "href": href, **filters}

    def render(self, name: str, say: Translator, /, **values: Any) -> str:
        return self._environment.get_template(name).render(
            values, language=say.language, gettext=say, ngettext=say.ngettext, pgettext=say.pgettext
        )


def _shown(value: object) -> object:
    if value is None:
        return ""
    return for_html(value) if type(value) is str else value


def _language(text: str | None) -> str:
    return "ja" if JAPANESE_LETTER.search(text or "") else "en"
