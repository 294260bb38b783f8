"""Groups new blocks into articles: a headline with the paragraph under it, or a block alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from webref.digest.furniture import without_furniture
from webref.digest.items import MAX_TEXT, ShownSite
from webref.digest.model import Item
from webref.store.digests import NewBlock
from webref.text.cleaning import printable
from webref.text.folding import letters

# News says what it is about in its first sentences.
LEAD = 300


@dataclass(eq=False)
class Article:
    item: Item
    site_id: int
    host: str
    title: str  # these two are without furniture
    summary: str
    old_text: str  # what an edit replaced
    terms: dict[str, float] = field(default_factory=dict)  # each key, weighted by where it stands


def group_blocks(blocks: Iterable[NewBlock]) -> Iterator[list[NewBlock]]:
    """The blocks of each article, its headline first. They must come in the order stored."""
    group: list[NewBlock] = []
    for block in blocks:
        if group and not _belongs(block, group):
            yield _headline_first(group)
            group = []
        group.append(block)
    if group:
        yield _headline_first(group)


def _belongs(block: NewBlock, group: list[NewBlock]) -> bool:
    first = group[0]
    if block.visit_id != first.visit_id:
        return False
    if block.link:
        has_twin = any(other.block_type == block.block_type for other in group)
        return block.link == first.link and not has_twin
    is_card = "\n" in (first.text or "")  # which brings its own summary
    is_headed = (bool(first.link) or first.block_type == "heading") and not is_card
    return is_headed and block.block_type == "paragraph" and all(other.link for other in group[1:])


def _headline_first(group: list[NewBlock]) -> list[NewBlock]:
    return sorted(group, key=lambda block: (not block.text, block.block_type in ("image", "media")))


def read_articles(
    blocks: Iterable[NewBlock],
    shown_sites: Mapping[int, ShownSite],
    earlier_texts: Mapping[int, Sequence[str]],
) -> list[Article]:
    """The sites take turns, so that any first part of the list is a fair sample."""
    by_site: dict[int, list[list[NewBlock]]] = defaultdict(list)
    for group in group_blocks(blocks):
        by_site[group[0].site_id].append(group)
    lists = [
        _site_articles(groups, shown_sites[site_id], earlier_texts.get(site_id, ()))
        for site_id, groups in by_site.items()
    ]
    return [article for article in chain.from_iterable(zip_longest(*lists)) if article]


def _site_articles(
    groups: Sequence[list[NewBlock]], shown_site: ShownSite, earlier_texts: Sequence[str]
) -> list[Article]:
    of_groups = list(map(_texts, groups))
    texts = iter(without_furniture(list(chain.from_iterable(of_groups)), earlier_texts))
    articles: dict[str, Article] = {}
    for group, own in zip(groups, of_groups, strict=True):
        title, *others = (next(texts) for _ in own)
        head, wording = group[0], letters(title)
        summary = max((other for other in others if letters(other) not in wording), key=len, default="")
        if not wording and (head.text or not head.link):
            continue
        item = replace(shown_site.item(_headline(head)), summary=_shortened(summary))
        old_text = "\n".join((block.old_text or "")[:MAX_TEXT] for block in group)
        article = Article(item, head.site_id, shown_site.host, title[:LEAD], summary[:LEAD], old_text)
        # A page often shows one headline twice, as in a list of the most read.
        articles.setdefault(wording or head.link or "", article)
    return list(articles.values())


def _headline(block: NewBlock) -> NewBlock:
    """A card without the lines under its title."""
    title, is_card, _ = (block.text or "").partition("\n")
    old_title = (block.old_text or "").partition("\n")[0]
    return (
        block._replace(text=title, old_text=None if old_title == title else old_title) if is_card else block
    )


def _texts(group: list[NewBlock]) -> list[str]:
    """The headline first, which in a card is its first line. Contexts are left out: they repeat."""
    first, *others = ((block.text or "")[:MAX_TEXT] for block in group)
    return [*first.split("\n", 1), *others]


def _shortened(summary: str) -> str | None:
    return printable(summary if len(summary) <= LEAD else summary[:LEAD] + "…") or None
