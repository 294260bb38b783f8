"""Messages are written in English, and locales/ holds a gettext catalogue for each other language."""

import io
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

LANGUAGES = ("en", "ja")


class Translator:
    """`say("Watch broken: {name}", name=name)`. A text with no translation is given back as it is."""

    def __init__(self, language: str) -> None:
        self.language = language

    @cached_property
    def _catalogue(self) -> NullTranslations:
        """Compiled in memory when first used, so that there is no .mo file to go stale."""
        if self.language == "en":
            return NullTranslations()
        from babel.messages import mofile, pofile

        source = files("webref.output").joinpath(f"locales/{self.language}.po").read_bytes()
        mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(io.BytesIO(source)))
        return GNUTranslations(io.BytesIO(compiled.getvalue()))

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format(**values)

    def ngettext(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        """The count fills the blank `{n}`."""
        return self._catalogue.ngettext(singular, plural, n).format(n=f"{n:,}", **values)

    def pgettext(self, context: str, text: str, /) -> str:
        """Fills no blanks, so the text may be one that was stored or typed."""
        return self._catalogue.pgettext(context, text)


@cache
def translator(language: str) -> Translator:
    return Translator(language)
