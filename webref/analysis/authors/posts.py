"""The posts of a forum thread, a question and its answers, or a comment list."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from webref.analysis.authors.boards import text_posts
from webref.analysis.authors.markers import Marker, Strength, find_markers
from webref.page import Element, Page
from webref.page.landmarks import Landmark, Landmarks
from webref.page.metadata import metadata_of
from webref.page.names import name_words
from webref.text.dates import find_date

# The words of a class name or id: "comment body", "post 12".
_POST_CLASS = re.compile(
    r"(?:^| )(?P<word>comment|post|message|answer|question|reply|review|response|res"
    r"|topic(?= body)|postbit|comtr)"
    r"(?: ?(?:item|container|wrapper|wrap|block|row|entry|card|box)"
    r"|(?<=comment) body|(?<=topic) body)?(?: \d+)?$"
)
_POST_TYPE = re.compile(r"schema\.org/(Comment|Answer|Question|DiscussionForumPosting|Review)\b")
_OPENING_WORDS = ("post", "message", "question", "topic", "postbit", "discussionforumposting")
_ARTICLE_WORDS = frozenset(("hentry", "related", "recent", "latest", "popular", "featured", "teaser"))
_OTHER_PERSON = frozenset("quote mention edit edited lastedit editor reactions likes liked".split())
# A name sits within this many elements of its post.
_MAX_CLIMB = 12
# A thread starts near the top of its page, under the menus; comments come after an article.
_MAX_PREAMBLE = 300
# A title is among the first elements of its box, and longer than a date or a button.
_MAX_LOOK = 60
_MIN_TITLE = 20
EXCERPT_LENGTH = 120


@dataclass(frozen=True, slots=True)
class Post:
    """One post or comment, `page.text[start:end]`, without the replies nested in it."""

    author: str
    text: str  # an excerpt
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Thread:
    posts: list[Post]
    starter: str | None  # None for comments on an article


def post_at(posts: Sequence[Post], offset: int) -> Post | None:
    index = bisect_right(posts, offset, key=lambda post: post.start)
    return posts[index - 1] if index and offset < posts[index - 1].end else None


def is_in_comments(page: Page, element: Element) -> bool:
    return Landmark.COMMENTS in page.derived(Landmarks).of(element)


def thread_of(page: Page) -> Thread:
    return page.derived(_find_thread)


def _find_thread(page: Page) -> Thread:
    markers = page.derived(find_markers)
    boxes = _named_boxes(page, markers) or _repeated_boxes(page, markers)
    lines = text_posts(page.text)
    if len(lines) > len(boxes):
        posts = [Post(post.author, _excerpt(post.body), post.start, post.end) for post in lines]
        is_thread = lines[0].opens_thread and not _follows_article(page, lines[0].start)
    else:
        ordered = sorted(boxes, key=lambda box: box.index)
        posts = _posts(page, [(box, boxes[box]) for box in ordered])
        opening = _OPENING_WORDS if _declares_article(page) else (*_OPENING_WORDS, None)
        is_thread = bool(posts) and _post_word(ordered[0]) in opening
        is_thread = is_thread and not _follows_article(page, posts[0].start)
    return Thread(posts, posts[0].author if is_thread else None)


def _declares_article(page: Page) -> bool:
    return any(each.is_article and not each.is_a("Forum") for each in metadata_of(page).entities)


def _follows_article(page: Page, start: int) -> bool:
    title_end = max((h1.end for h1 in page.find("h1") if h1.end <= start), default=0)
    prose = (line for line in page.text[title_end:start].split("\n") if "。" in line or ". " in line)
    return sum(map(len, prose)) > _MAX_PREAMBLE


def _post_word(element: Element) -> str | None:
    """What the markup calls this element, if that is a kind of post."""
    if element.tag in ("body", "html", "main", "a", "span"):
        return None
    # Class names first: forums declare their replies to be comments, but name all posts alike.
    for name in (*element.get("class").split()[:20], element.get("id")):
        if found := _POST_CLASS.search(" ".join(name_words(name))):
            return found["word"]
    declared = _POST_TYPE.search(element.get("itemtype"))
    return declared[1].lower() if declared else None


def _named_boxes(page: Page, markers: list[Marker]) -> dict[Element, Marker]:
    """Each element that is called a post, with the best name directly in it."""
    boxes: dict[Element, Marker] = {}
    for marker in markers:
        box = next(filter(_post_word, _surroundings(marker.element)), None)
        if box and (box not in boxes or marker.strength > boxes[box].strength):
            boxes[box] = marker
    boxes = {box: marker for box, marker in boxes.items() if _is_post(page, box, marker)}
    # Blogs call their one article a post too, and shops their one notice a message.
    called = [box for box in boxes if _post_word(box) in ("post", "message")]
    if len(called) == 1 and not called[0].get("data-author"):
        del boxes[called[0]]
    return boxes


def _surroundings(element: Element) -> Iterator[Element]:
    """The near ancestors; none beyond a quotation or a note of who edited or liked the post."""
    for outer in (element, *islice(element.ancestors(), _MAX_CLIMB)):
        if outer.tag == "blockquote" or (
            not _OTHER_PERSON.isdisjoint(name_words(outer.get("class"))) and not _post_word(outer)
        ):
            return
        if outer is not element:
            yield outer


def _is_post(page: Page, box: Element, marker: Marker) -> bool:
    """Not the article itself, nor a teaser whose heading leads to another page."""
    if box.end - box.start <= marker.element.end - marker.element.start + 1:
        return False
    if not _ARTICLE_WORDS.isdisjoint(name_words(box.get("class"))):
        return False
    if marker.strength == Strength.NAME and _post_word(box) not in ("comment", "res", "reply"):
        return bool(find_date(page.text[box.start : box.end][:2000])) and not _has_title(box, marker)
    return not _has_title(box, marker) and not (
        _post_word(box) in ("post", None) and _leads_away(box, marker)
    )


def _leads_away(box: Element, marker: Marker) -> bool:
    """A teaser without a heading is one link, or has a link as long as a title above the name."""
    around = islice(marker.element.ancestors(), _MAX_CLIMB)
    if any(outer.tag == "a" and outer.end - outer.start > len(marker.name) + _MIN_TITLE for outer in around):
        return True
    return any(
        link.tag == "a"
        and link.start + _MIN_TITLE < link.end <= marker.element.start
        and "#" not in link.get("href")
        for link in islice(box.descendants(), _MAX_LOOK)
    )


def _has_title(box: Element, marker: Marker) -> bool:
    for inner in islice(box.descendants(), _MAX_LOOK):
        if inner.tag == "h1":
            return _post_word(box) != "question"
        if inner.tag in ("h2", "h3", "h4", "h5") and not inner.start <= marker.element.start < inner.end:
            links = [link for link in (inner.parent, *inner.children) if link and link.tag == "a"]
            if any("#" not in link.get("href") and link.end > link.start for link in links):
                return True
    return False


def _repeated_boxes(page: Page, markers: list[Marker]) -> dict[Element, Marker]:
    """Without telling class names: like siblings that each hold one name, a date and some prose."""
    alike: defaultdict[tuple[str, str], list[Marker]] = defaultdict(list)
    for marker in markers:
        if marker.strength > Strength.NAME:
            alike[marker.element.tag, marker.element.get("class")].append(marker)
    best: dict[Element, Marker] = {}
    for group in alike.values():
        held = Counter(box for marker in group for box in _surroundings(marker.element))
        rows: defaultdict[Element | None, dict[Element, Marker]] = defaultdict(dict)
        for marker in group:
            own = [box for box in _surroundings(marker.element) if held[box] == 1]
            if own and _reads_as_post(page, own[-1], marker):
                rows[own[-1].parent][own[-1]] = marker
        best = max(best, *rows.values(), {}, key=len)
    return best if len(best) > 1 else {}


def _reads_as_post(page: Page, box: Element, marker: Marker) -> bool:
    text = page.text[box.start : min(box.end, box.start + 2000)]
    has_prose = re.search(r"[。！？]|\w{2}[.!?](?:\s|$)", text)
    return bool(has_prose and find_date(text)) and _is_post(page, box, marker)


def _posts(page: Page, boxes: list[tuple[Element, Marker]]) -> list[Post]:
    posts: list[Post] = []
    for index, (box, marker) in enumerate(boxes):
        end = min(box.end, boxes[index + 1][0].start) if index + 1 < len(boxes) else box.end
        if end > box.start:
            posts.append(Post(marker.name, _excerpt(_body(page, box, marker, end)), box.start, end))
    return posts


def _body(page: Page, box: Element, marker: Marker, end: int) -> str:
    """The post from its first line of some length, which skips ranks, dates and buttons."""
    name = marker.element
    text = f"{page.text[box.start : min(name.start, end)]}\n{page.text[name.end : end]}"
    lines = [line for line in text.split("\n") if not (len(line) < 60 and find_date(line))]
    enough = min(max(map(len, lines), default=0), EXCERPT_LENGTH) / 2
    return " ".join(lines[next((i for i, line in enumerate(lines) if len(line) >= enough), 0) :])


def _excerpt(body: str) -> str:
    text = " ".join(body[: EXCERPT_LENGTH * 3].split())
    return text if len(text) <= EXCERPT_LENGTH else text[: EXCERPT_LENGTH - 1].rstrip() + "…"
