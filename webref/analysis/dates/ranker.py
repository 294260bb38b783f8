"""Chooses the day on which a page was first published, or none."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from webref.analysis.authors.declared import is_article
from webref.analysis.authors.posts import Post, post_at
from webref.analysis.dates.features import DateFeatures
from webref.analysis.dates.sightings import Role, Sighting
from webref.learning.linear import Features, Weights, dot, softmax
from webref.page import Page
from webref.page.metadata.purpose import is_front_page
from webref.text.stamps import Stamp

# A page's own date is among the first or the last of its dates, however long a table stands between.
_FIRST, _LAST = 150, 50
# Most pages that refer to something are articles, so a doubt goes to the date.
_SURELY_UNDATED = 0.7


class Option(NamedTuple):
    sighting: Sighting | None  # None: the page has no date
    features: Features
    is_listed: bool = False
    is_stated: bool = False  # an article shows it as the day of its last edit


def date_options(page: Page, sightings: Sequence[Sighting], posts: Sequence[Post]) -> list[Option]:
    own = [each for each in sightings if not (each.element and post_at(posts, each.start))]
    own = [each for each in own if each.role is not Role.OTHER]
    own = own[:_FIRST] + own[_FIRST:][-_LAST:]
    # A front page shows the dates of its entries, unless it says that it is itself an article.
    if not own or (is_front_page(page) and not any(each.detail == "article" for each in own)):
        return [Option(None, {})]
    features, is_writing = DateFeatures(page, own), is_article(page)
    options = (
        Option(each, features.of(each), features.is_listed(each), is_writing and features.is_edit_line(each))
        for each in own
    )
    return [Option(None, features.of_none()), *options]


def choose(options: Sequence[Option], weights: Weights) -> Stamp | None:
    """The sightings of one day add up. That of an edit gives way to an earlier one of publication."""
    chances = softmax([dot(option.features, weights) for option in options])
    stated = {option.sighting.stamp.day for option in options if option.sighting and option.is_stated}
    if chances[0] > _SURELY_UNDATED and not stated:
        return None
    seen = [
        (option.sighting, chance) for option, chance in zip(options, chances, strict=True) if option.sighting
    ]
    by_day: defaultdict[date, float] = defaultdict(float)
    for sighting, chance in seen:
        by_day[sighting.stamp.day] += chance
    day = max(sorted(stated) if chances[0] > _SURELY_UNDATED else by_day, key=lambda each: by_day[each])
    roles = {sighting.role for sighting, _ in seen if sighting.stamp.day == day}
    if Role.MODIFIED in roles and Role.PUBLISHED not in roles:
        single = (each.sighting for each in options if each.sighting and not each.is_listed)
        earlier = {each.stamp.day for each in single if each.role is Role.PUBLISHED and each.stamp.day < day}
        day = max(sorted(earlier), key=lambda each: by_day[each], default=day)
    return fullest([sighting for sighting, _ in seen], day)


def fullest(sightings: Sequence[Sighting], day: date) -> Stamp:
    """With the time, if the page gives one that is not that of a later edit."""
    stamps = (each.stamp for each in sightings if each.role is not Role.MODIFIED and each.stamp.day == day)
    return next((stamp for stamp in stamps if stamp.clock is not None), Stamp(day))
