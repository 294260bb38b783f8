"""What a page declares about itself. How far to believe it is each analysis's policy."""

from collections.abc import Iterator
from functools import cached_property

from webref.page.metadata.copyright import find_notices
from webref.page.metadata.entities import Entity, read_entities
from webref.page.metadata.titles import MAX_TITLE, split_title
from webref.page.model import Page

# A page's own copyright notice is within this many characters of its end, and is short.
_FOOT, _MAX_NOTICE = 1500, 100
# A page that lists a hundred shops or people describes them, not itself.
MAX_ENTITIES = 20


class Metadata:
    """Each part is worked out on first use."""

    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def tags(self) -> dict[str, str]:
        """`<meta>` contents by lower-case name or property. The first of each wins."""
        return {name: contents[0] for name, contents in self._contents.items()}

    def all_tagged(self, name: str) -> list[str]:
        """The contents of a tag that may be repeated, as for each of a paper's authors."""
        return self._contents.get(name, [])

    @cached_property
    def _contents(self) -> dict[str, list[str]]:
        contents: dict[str, list[str]] = {}
        for node in self._page.tree.css("meta[content]"):
            attributes = node.attributes
            name = attributes.get("property") or attributes.get("name") or attributes.get("http-equiv")
            if name and (content := " ".join((attributes["content"] or "").split())):
                contents.setdefault(name.strip().lower(), []).append(content)
        return contents

    def tagged(self, *names: str) -> list[str]:
        """The contents of those of the meta tags that the page has."""
        return [self.tags[name] for name in names if name in self.tags]

    @cached_property
    def entities(self) -> list[Entity]:
        scripts = self._page.tree.css('script[type="application/ld+json" i]')
        return read_entities(script.text() for script in scripts)

    def microdata(self, selector: str) -> Iterator[str]:
        """The value of each matching property; of one that is an item, its name."""
        for holder in self._page.tree.css(selector)[:MAX_ENTITIES] if "itemprop" in self._page.html else ():
            node = holder.css_first('[itemprop~="name"]') or holder
            value = node.attributes.get("content") or node.attributes.get("datetime") or node.text()
            yield " ".join(value.split())

    @cached_property
    def title_parts(self) -> list[str]:
        return split_title(self._page.title or "")

    @cached_property
    def title_names(self) -> list[str]:
        """The title split finely, and up to its end, where a site's name stands."""
        return split_title((self._page.title or "")[-MAX_TITLE:], finely=True)

    @property
    def shared_title(self) -> str:
        """The title to show where the page is shared."""
        return next(iter(self.tagged("og:title", "twitter:title")), "")

    @property
    def site_names(self) -> list[str]:
        return self.tagged("og:site_name", "application-name")

    @cached_property
    def copyright(self) -> str:
        """What follows each copyright sign at the foot: the holder, and the rest of its line."""
        lines = self._page.text[-_FOOT:].split("\n")
        return " ".join(line[notice.end() :][:_MAX_NOTICE] for line in lines for notice in find_notices(line))


def metadata_of(page: Page) -> Metadata:
    return page.derived(Metadata)
