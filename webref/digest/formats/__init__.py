"""Writes a digest as text, Markdown, HTML, JSON or XML."""

from collections.abc import Callable

from webref.digest.formats.newspaper import to_html
from webref.digest.formats.outline import to_markdown, to_text
from webref.digest.formats.xml import to_xml
from webref.digest.model import Digest
from webref.output.sheets.values import to_json
from webref.output.translation import Translator

# Each takes the digest and the language of the headings, of which data has none.
FORMATS: dict[str, Callable[[Digest, Translator], str]] = {
    "text": to_text,
    "md": to_markdown,
    "html": to_html,
    "json": lambda digest, _: to_json(digest, indent=2) + "\n",
    "xml": lambda digest, _: to_xml(digest),
}
