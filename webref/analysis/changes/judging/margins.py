"""Whether a difference is in what the page is for, or only in what the site puts round it.

A trained model decides. It is not asked about announcements, which are news wherever they stand.
"""

from webref.analysis.changes.differences import Difference, Relation, Sighting
from webref.analysis.changes.judging.noise import Reason
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.placement import Placement, Standing
from webref.analysis.changes.visit_pair import VisitPair
from webref.learning.linear import Features, log_odds
from webref.learning.model import shipped_model
from webref.page.genre import Genre, is_news_story
from webref.page.landmarks import Landmark

# When in doubt, report. Where nothing marks a margin, the odds of noise must be higher than these.
_SURE_BESIDE_A_TEXT, _SURE_ELSEWHERE = 1.0, 3.0
# In bytes. Less is a label or a reading, and says nothing by itself.
_SHORTEST_NOTICE = 30
_MOST_ODDS = 4
_FRAME = Landmark.MENU | Landmark.HEADER | Landmark.FOOTER
_NEVER_NOTICES = (
    Landmark.PROMOTION
    | Landmark.CONSENT
    | Landmark.RELATED
    | Landmark.TRAIL
    | Landmark.SHARE
    | Landmark.FOOTER
    | Landmark.MENU
)
_REASONS = {Placement.MENU: Reason.NAVIGATION, Placement.WIDGET: Reason.WIDGET}


def margin_reason(difference: Difference, visits: VisitPair) -> Reason | None:
    if not is_in_question(difference, visits):
        return None
    block = difference.latest
    sure = (
        0 if not block.is_content else _SURE_ELSEWHERE if visits.genre is Genre.OTHER else _SURE_BESIDE_A_TEXT
    )
    return _REASONS.get(block.placement, Reason.TEASER) if odds_of_margin(difference, visits) > sure else None


def odds_of_margin(difference: Difference, visits: VisitPair) -> float:
    weights = shipped_model("webref.analysis.changes").weights["noise"]
    return log_odds(margin_features(difference, visits), weights)


def is_in_question(difference: Difference, visits: VisitPair) -> bool:
    block = difference.latest
    if (
        visits.is_feed
        or (visits.options.is_selected and block.is_content)
        or _stands_in(block, Landmark.COMMENTS)
    ):
        return block.placement is Placement.WIDGET
    if block.is_content and block.has(Flag.PRICE) and difference.relation is Relation.EDITED:
        return False
    standing = _standing(block)
    if block.is_content and standing.is_among_prose and (standing.side == 0 or visits.genre is Genre.OTHER):
        return False
    return not (_is_announced(block, visits) or _is_notice(difference, visits))


def _is_announced(block: Sighting, visits: VisitPair) -> bool:
    """It is in a box of announcements, known by its name or by how it takes in entries."""
    genre, is_in_frame = visits.genre, _stands_in(block, _FRAME)
    if block.placement is Placement.WIDGET or _stands_in(block, Landmark.CONSENT):
        return False
    if is_in_frame and genre is Genre.LEGAL:
        return False
    if _stands_in(block, Landmark.NOTICES):
        if is_in_frame:
            return block.features.size >= _SHORTEST_NOTICE or not block.hrefs or bool(block.features.moments)
        return genre is not Genre.LEGAL or _stands_in(block, Landmark.SIDE) or not block.hrefs
    is_under_news, has_joined = _standing(block).is_under_news, visits.lists.has_joined(block)
    if is_in_frame:
        return has_joined and genre is not Genre.ARTICLE and (is_under_news or bool(block.features.moments))
    if genre is Genre.ARTICLE:
        return is_under_news and (has_joined or not block.hrefs) and not is_news_story(visits.page)
    is_side_box = _stands_in(block, Landmark.SIDE) and not _stands_in(block, Landmark.RELATED)
    return is_under_news or (
        has_joined and (genre is not Genre.LEGAL or (is_side_box and visits.lists.is_dated(block)))
    )


def _is_notice(difference: Difference, visits: VisitPair) -> bool:
    """Where there is no one text to read, a line or a figure in the margin may be what people come for."""
    block = difference.latest
    if visits.genre is not Genre.OTHER or block.is_picture or _stands_in(block, _NEVER_NOTICES):
        return False
    is_at_foot = block.placement is Placement.MENU and _standing(block).side > 0
    if is_at_foot or block.gap in visits.gaps_with_swapped_links or (block.hrefs and not difference.new):
        return False
    is_figure = (block.is_figure or _is_refigured(difference)) and block.placement is not Placement.MENU
    return block.features.size >= _SHORTEST_NOTICE or (is_figure and not block.hrefs)


def margin_features(difference: Difference, visits: VisitPair) -> Features:
    block, standing = difference.latest, _standing(difference.latest)
    record, keys = block.record, {each.key for each in (difference.old, difference.new) if each}
    facts = {
        "odds": max(-1, min(standing.odds / _MOST_ODDS, 1)),
        "odds nearby": max(-1, min(standing.odds_nearby / _MOST_ODDS, 1)),
        "in body": standing.is_in_body,
        "among prose": standing.is_among_prose,
        f"side {standing.side}": 1,
        f"placed in {block.placement.name}": 1,
        **{f"in {landmark.name}": 1 for landmark in Landmark(standing.landmarks)},
        f"a {record.block_type}": 1,
        f"size {min(block.features.size.bit_length(), 9)}": 1,
        "figure": block.is_figure,
        "other figures": _is_refigured(difference),
        "swapped link": block.gap in visits.gaps_with_swapped_links,
    }
    genre = "collection" if visits.genre is Genre.OTHER else "text"
    return {
        **facts,
        **{f"{name} & {genre}": value for name, value in facts.items()},
        genre: 1,
        "also on the site's other pages": keys <= visits.changed_elsewhere,
        "has come and gone": record.appearances > 1 or record.left_at is not None,
    }


def _is_refigured(difference: Difference) -> bool:
    if difference.relation is not Relation.EDITED:
        return False
    before, after = (each.features for each in difference.pair)
    return before.shape == after.shape and before.words != after.words


def _stands_in(block: Sighting, landmarks: Landmark) -> bool:
    return _standing(block).landmarks & landmarks != 0


def _standing(block: Sighting) -> Standing:
    """The first release stored the placement alone."""
    odds = _MOST_ODDS if block.is_content else -_MOST_ODDS
    return block.standing or Standing(0, odds, odds, block.is_content, 0, False, False)
