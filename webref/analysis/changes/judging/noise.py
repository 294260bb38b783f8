"""Why a difference may be noise, and the features that make it so whatever else is known of it.

A new one is a function here, under `@_feature`. They are asked of every difference, in this order.
"""

from collections.abc import Callable
from enum import StrEnum

from webref.analysis.changes.differences import Difference, Relation
from webref.analysis.changes.masking import Flag
from webref.analysis.changes.placement import ABOUT_WEATHER, Placement
from webref.analysis.changes.visit_pair import VisitPair
from webref.page.genre import Genre
from webref.page.landmarks import Landmark


class Reason(StrEnum):
    """The values are stored and shown."""

    AGE = "a relative time"
    STAMP = "an update stamp"
    COUNTER = "a counter"
    DETAIL = "a rank, badge or technical detail"
    REWORDED = "the same thing written another way"
    RESPELT = "the same link, spelt or tagged another way"
    OPTIONS = "came with an edit of the options"
    CLOCK = "the date or time of the visit"
    REGROUPED = "the same text in other blocks"
    COPY = "a copy of another block"
    NAVIGATION = "the site's navigation"
    TEASER = "a rotating teaser"
    WIDGET = "a ranking, recommendation, advertisement or other widget"
    WEATHER = "a weather box"
    TICKER = "a market or weather ticker"  # only in stored visits
    ILLUSTRATION = "a picture that goes with a text"
    ICON = "an icon or logo"
    PICTURE_RENAMED = "the same picture, described another way"
    PICTURE_FILE = "another file for the same picture"
    LINKS_REWRITTEN = "many links rewritten at once"
    LINK_OF_LABEL = "the link of a date or a page number"
    ALWAYS_CHANGING = "changes at every visit"
    ROTATING = "rotates from visit to visit"
    FLICKERING = "comes and goes"
    BACK = "back after a short absence"
    GAVE_WAY = "gave way to an entry that came back"
    OFF_THE_FEED = "dropped off the end of the feed"
    SCROLLED_OFF = "pushed off the end of a list"
    CALENDAR = "a date that follows the calendar"
    UNREACHED = "on a page that this visit did not reach"
    AWAITED = "gone for one visit so far"
    MUTED = "you asked not to be told"


Verdicts = dict[Difference, Reason | None]  # None: it is news
Feature = Callable[[Difference, VisitPair], bool]

_TICKS = {
    Flag.AGE: Reason.AGE,
    Flag.STAMP: Reason.STAMP,
    Flag.COUNTER: Reason.COUNTER,
    Flag.DETAIL: Reason.DETAIL,
}
# Held back for one of these, an edited block is the same block and keeps its history.
RESTATEMENTS = {*_TICKS.values(), Reason.REWORDED, Reason.RESPELT, Reason.CLOCK}
# Once may be chance. A block that has come back twice will do so again.
FLICKERS_TO_LEARN = 2
# This many unlabelled numbers moving together are the counters of a list.
_TICKING_NUMBERS = 3
# Today's date comes with a few words at most; with the time of day as well, a sentence.
_LONGEST_DATE_LINE = 80
_LONGEST_CLOCK_LINE = 200
# A weather box shows a day or three. More than that is a forecast that someone came for.
_LARGEST_WEATHER_BOX = 4

_FEATURES: dict[Feature, Reason] = {}


def noise_in(difference: Difference, visits: VisitPair) -> Reason | None:
    return next((reason for feature, reason in _FEATURES.items() if feature(difference, visits)), None)


def why_it_ticks(flags: int) -> Reason:
    return next((reason for flag, reason in _TICKS.items() if flags & flag), Reason.REWORDED)


def _feature(reason: Reason) -> Callable[[Feature], None]:
    return lambda feature: _FEATURES.update({feature: reason})


@_feature(Reason.REGROUPED)
def _is_regrouped(difference: Difference, visits: VisitPair) -> bool:
    return difference.relation is Relation.REGROUPED


@_feature(Reason.COUNTER)
def _is_one_of_many_numbers(difference: Difference, visits: VisitPair) -> bool:
    is_number = difference.relation is Relation.EDITED and difference.latest.has(Flag.UNLABELLED)
    return is_number and visits.edited_bare_numbers >= _TICKING_NUMBERS


@_feature(Reason.CLOCK)
def _is_clock(difference: Difference, visits: VisitPair) -> bool:
    """The block showed the day of the visit then, and does again now."""
    if difference.relation is not Relation.EDITED:
        return False
    old, new = difference.pair
    before, after = old.features, new.features
    if before.words != after.words or new.is_figure or new.hrefs or new.has(Flag.TERM):
        return False
    if len(before.moments) != 1 or len(after.moments) != 1:
        return False
    if after.size > (_LONGEST_DATE_LINE if after.moments[0].minute is None else _LONGEST_CLOCK_LINE):
        return False
    return before.moments[0].is_around(old.record.worded_at) and after.moments[0].is_around(visits.now)


@_feature(Reason.UNREACHED)
def _is_on_unreached_page(difference: Difference, visits: VisitPair) -> bool:
    return difference.new is None and difference.latest.page in visits.unreached


@_feature(Reason.SCROLLED_OFF)
def _has_scrolled_off(difference: Difference, visits: VisitPair) -> bool:
    block = difference.latest
    if difference.new or visits.is_feed or not visits.lists.has_scrolled_off(block):
        return False
    return visits.genre is not Genre.LEGAL or not block.is_content


@_feature(Reason.WIDGET)
def _is_in_carousel(difference: Difference, visits: VisitPair) -> bool:
    """On a front page or in a shop, a carousel may hold the news."""
    standing = difference.latest.standing
    return bool(standing and standing.landmarks & Landmark.CAROUSEL) and visits.genre in (
        Genre.LEGAL,
        Genre.ARTICLE,
    )


@_feature(Reason.WEATHER)
def _is_in_weather_box(difference: Difference, visits: VisitPair) -> bool:
    if difference.latest.placement is Placement.WEATHER:
        return True
    if visits.is_feed or not difference.latest.has(Flag.WEATHER):
        return False
    is_small = visits.weather_readings <= min(_LARGEST_WEATHER_BOX, len(visits.new) - 1)
    return is_small and not ABOUT_WEATHER.search(visits.titles)
