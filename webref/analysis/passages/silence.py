"""Describes a link for the question whether nothing at all is said. Training and serving both call this."""

import re
from statistics import fmean

from webref.analysis.passages import cues
from webref.analysis.passages.features import Measures, Question, at_a_glance
from webref.analysis.passages.furniture import NETWORK, SURE_SIGNS, WORDING_SIGNS, signs
from webref.analysis.passages.geometry import ancestors, count_between
from webref.analysis.passages.place import VICINITY, Place
from webref.analysis.passages.traits import tokens_of
from webref.page.landmarks import Landmark, Landmarks
from webref.page.names import name_words
from webref.page.paragraphs import Paragraphs
from webref.page.regions import Region, Regions
from webref.text.folding import fold
from webref.urls import same_site

_LINK_LIST_TITLE = re.compile(
    r"\W*(?:(?:(?:external|related|useful|favou?rite) )?links?|blogroll|friends|bookmarks?"
    r"|(?:関連|外部|相互|おすすめ)?リンク[集先]?|ブックマーク|お気に入り)\W*"
)
_CALL_TO_ACTION = re.compile(
    r"\W*(?:shop|buy|order|get|try|start|join|book|sign|check|visit|play|view)\b"
    r"|.*(?:申し?込|購入|登録|応募|で見る|で探す)"
)
_BUTTON = re.compile(r"btn|button|cta", re.IGNORECASE)
_NETWORK_HOST = re.compile(rf"//(?:\w+\.)?(?:{NETWORK}|t)\.\w+/")
_WE = frozenset({"we", "us", "our", "me"})
# On a shorter page every link is at the top and at the foot, so only signs of furniture count.
_STUB = 300
_NAMED_BOXES = 4
_LONGEST_TITLE = 30
# A screenful each way, in characters and in paragraphs.
_AROUND, _PARAGRAPHS = 400, 8


def may_be_silent(place: Place) -> bool:
    """A passage lost costs more than one too many, so a plain sentence of the content is never doubted."""
    if not place.url:
        return False  # no name is labelled as furniture, and those in menus and footers are never looked at
    words = cues.text_weight(place.geometry.unlinked(place.start, place.end))
    is_statement = words and cues.SENTENCE_END.search(place.after)
    if not is_statement and len(place.page.text) >= _STUB:
        return True
    shown = {sign for sign, is_shown in signs(place).items() if is_shown}
    is_written = place.page.derived(Regions).of(place.spot.element) in (Region.MAIN, Region.COMMENTS)
    return not is_written or bool(shown.difference(WORDING_SIGNS if is_statement else ()))


def describe_silence(place: Place, spot: Question) -> Question:
    link, url, label = place.spot.element, place.url, fold(place.spot.anchor_text[:VICINITY])
    elements = [link, *ancestors(link)]
    line, shown = tokens_of(f"{place.before} {place.after}"), signs(place)
    measures = {
        **spot.measures,
        **shown,
        **_surroundings(place),
        "signs": sum(shown.values()),
        "sure_signs": sum(shown[name] for name in SURE_SIGNS),
        "internal": same_site(place.page.url, url),
        "network": bool(_NETWORK_HOST.search(url)),
        "query": "?" in url,
        "nofollow": "nofollow" in link.get("rel"),
        "call_to_action": bool(_CALL_TO_ACTION.match(label)),
        "button": any(_BUTTON.search(each.names) for each in elements[:2]),
        "picture": any(child.tag in ("img", "svg", "i") for child in link.children[:3]),
        "we": not _WE.isdisjoint(line + tokens_of(label)),
        "depth": len(elements),
        "list_of_links": _is_in_link_list(place),
    }
    boxes = elements[:_NAMED_BOXES]
    groups = {
        "class": [word for each in boxes for word in (f"<{each.tag}>", *name_words(each.names))],
        "anchor": tokens_of(label),
        "line": line,
        "url": list(name_words(url)),
        "heading": place.traits(place.heading).tokens if place.heading else [],
    }
    return Question(
        measures, spot.words + [f"{name}={word}" for name, words in groups.items() for word in words]
    )


def _is_in_link_list(place: Place) -> bool:
    """Side bars are marked up as menus, but one titled "Links" lists the sites that the writer reads."""
    starts = {box.start for box in place.boxes[:_NAMED_BOXES]}
    lines = (place.geometry.line_at(start + step) for start in starts for step in (-2, 0))
    titles = [place.heading.text] if place.heading else []
    titles += [place.page.text[start:end] for start, end in lines if end - start < _LONGEST_TITLE]
    return any(_LINK_LIST_TITLE.fullmatch(fold(title)) for title in titles)


def _surroundings(place: Place) -> Measures:
    page, spot = place.page, place.spot
    landmarks, regions = page.derived(Landmarks).of(spot.element), page.derived(Regions)
    paragraph = page.derived(Paragraphs).index_at(spot.start)
    box = next(
        (box for box in place.boxes if box.start < place.start or box.end > place.end), place.boxes[-1]
    )
    measures: Measures = {
        "side": bool(landmarks & Landmark.SIDE),
        "comments": bool(landmarks & Landmark.COMMENTS),
        "main": regions.of(spot.element) is Region.MAIN,
        "among_prose": regions.is_among_prose(spot.element.block),
        "content": regions.content_chance(spot.start),
        "content_above": fmean(regions.odds[max(0, paragraph - _PARAGRAPHS) : paragraph + 1]),
        "content_below": fmean(regions.odds[paragraph : paragraph + _PARAGRAPHS + 1]),
        "outside_body": max(regions.body[0] - spot.start, spot.start - regions.body[1], 0),
        "position": spot.start / len(page.text),
        "to_top": spot.start,
        "to_foot": len(page.text) - spot.end,
        "box.length": box.end - box.start,
        "box.unlinked": len(place.geometry.unlinked(box.start, box.end)),
        "box.rivals": place.rivals_in(box.start, box.end),
    }
    for way, role in ((-1, "above"), (1, "below")):
        start, end = (spot.end, spot.end + _AROUND) if way > 0 else (max(0, spot.start - _AROUND), spot.start)
        measures[f"{role}.links"] = count_between(place.geometry.link_starts, start, end)
        measures[f"{role}.stops"] = sum(page.text.count(stop, start, end) for stop in ("。", ". ", ".\n"))
        measures[f"{role}.lines"] = page.text.count("\n", start, end)
        if piece := next(place.outward(way), None):
            measures |= at_a_glance(place, piece, role)
            measures[f"{role}.points_ahead"] = place.traits(piece).measures["points_ahead"]
    return measures
