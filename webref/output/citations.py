"""The citations that some services' terms ask for, wherever what they found is shown."""

from collections.abc import Collection
from dataclasses import dataclass

from markupsafe import Markup

from webref.output import markdown
from webref.output.translation import Translator


@dataclass(frozen=True)
class Citation:
    words: str
    url: str

    def __str__(self) -> str:
        return f"{self.words} {self.url}"

    def as_markdown(self) -> str:
        return f"{markdown.escape(self.words)} {markdown.link(self.url, self.url)}"

    def as_html(self) -> Markup:
        return Markup('{0} <a href="{1}" rel="noreferrer">{1}</a>').format(self.words, self.url)


def citations(sources: Collection[str], say: Translator) -> list[Citation]:
    gdelt = Citation(say("Found through the GDELT Project,"), "https://www.gdeltproject.org/")
    return [gdelt] if "gdelt" in sources else []
