"""What is typed into a search box: words, and phrases in double quotes."""

import re

from webref.filters import Hit, Span
from webref.store.paging import Listing, Row

# A quote straight after a letter or digit opens nothing, as in 27" screen.
_PHRASE = re.compile(r'(?<![0-9A-Za-z])["“”＂]([^"“”＂]+)["“”＂]?')


def matching(listing: Listing, search: str, *columns: str) -> Listing:
    """Rows with every word somewhere in these columns, and every phrase whole in one of them."""
    phrases = Hit.of_words(_PHRASE.findall(search)).terms

    def has_phrases(row: Row) -> bool:
        return all(any(one.find(getattr(row, name) or "") for name in columns) for one in phrases)

    with_words = listing.containing(_PHRASE.sub(r" \1 ", search), *columns)
    return with_words.keeping(has_phrases) if phrases else with_words


def spans_of(search: str, text: str) -> list[Span]:
    """What to highlight."""
    terms = [*_PHRASE.findall(search), *_PHRASE.sub(" ", search).split()]
    return Hit.of_words(terms).find(text)
