"""A day as people read it, in their language."""

from datetime import date

from babel.dates import format_date

from webref.output.translation import Translator


def day_in_words(day: date, say: Translator) -> str:
    return format_date(day, say.pgettext("date pattern", "d MMM y"), say.language)
