"""A visit that straddles an upgrade, or a change of settings, reports the real news and nothing else."""

import hashlib
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.changes.visits import URL, Site, framed, told
from webref.analysis.changes import CompareOptions, block_features, comparison, versions
from webref.analysis.changes.blocks import split
from webref.analysis.changes.fingerprints import METHODS
from webref.analysis.changes.memory import open_envelope
from webref.analysis.changes.placement import Placement, Placements
from webref.page import Page
from webref.text import dates

pytestmark = pytest.mark.parametrize("store_text", [True, False])
DAY = timedelta(days=1)
SHOP = framed(
    "<p>Kites are in. They fly well.</p><img src=/k.png alt='A red kite over the bay'>"
    "<p>Lamp recall, {} hours ago</p><p>A berth costs {} yen</p><ul>{}</ul>"
)
MUGS = "<li><a href=/mugs>Enamel mugs have arrived</a>"


def by_sentence(page, options):
    """Another splitter, normaliser and fingerprint: no key is as it was, and pictures are not read."""
    for block in split(page):
        for sentence in re.finditer(r"[^.]+\.?", "" if block.is_picture else block.text):
            start, end = (block.start + offset for offset in sentence.span())
            key = hashlib.md5(METHODS[options.fingerprint](sentence[0].strip().upper())).digest()
            yield replace(block, text=sentence[0].strip(), start=start, end=end), key


@pytest.fixture(params=["version", "version of samples", "to sampled", "to hash", "all at once"])
def upgraded(request, monkeypatch, store_text):
    """A site, and the function that upgrades it."""
    before, after = {
        "version": ("hash", "hash"),
        "version of samples": ("sampled", "sampled"),
        "to sampled": ("hash", "sampled"),
    }.get(request.param, ("sampled", "hash"))
    site = Site(store_text=store_text, fingerprint=before)

    def upgrade():
        site.options = replace(site.options, fingerprint=after)
        if not request.param.startswith("to"):
            monkeypatch.setitem(versions.VERSIONS, max(versions.VERSIONS) + 1, by_sentence)
        if request.param == "all at once":
            site.options = replace(site.options, store_text=not store_text)
            raise_rules(monkeypatch)

    return site, upgrade


def raise_rules(monkeypatch):
    for module in (comparison, block_features):
        monkeypatch.setattr(module, "RULES", module.RULES + 1)


def news(outcome):
    return [(kind, text) for kind, text, _ in told(outcome)]


def is_converted(site):
    return open_envelope(site.memory).recipe == versions.Recipe.latest(site.options).name


def test_the_news_of_the_straddling_visit_is_told_once(upgraded):
    site, upgrade = upgraded
    site.visit(SHOP.format(1, 980, ""))
    upgrade()
    assert news(site.visit(SHOP.format(2, 1200, MUGS))) == [
        ("edited", "A berth costs 1200 yen"),
        ("added", "Enamel mugs have arrived"),
    ]
    assert is_converted(site)
    assert news(site.visit(SHOP.format(3, 1200, MUGS))) == []
    assert news(site.visit(SHOP.format(4, 15000, MUGS))) == [("edited", "A berth costs 15000 yen")]


def test_an_unchanged_page_is_converted_quietly_and_keeps_its_history(upgraded):
    site, upgrade = upgraded
    site.visit(SHOP.format(1, 980, ""))
    (added,) = site.visit(SHOP.format(1, 980, MUGS)).changes
    last_visit = site.at
    upgrade()
    outcome = site.visit(SHOP.format(1, 980, MUGS), after=DAY)
    assert (outcome.status, outcome.held_back, outcome.gone) == ("unchanged", [], set())
    assert is_converted(site)
    assert all(block.present and block.first_seen <= last_visit for block in site.blocks)
    assert len({block.fingerprint for block in site.blocks}) == len(site.blocks)
    assert added.fingerprint in site.visit(SHOP.format(1, 1200, "")).gone


@pytest.mark.parametrize("is_back", [True, False])
@pytest.mark.parametrize("leaves_before", [True, False])
def test_a_removal_that_waits_is_settled_across_the_upgrade(upgraded, is_back, leaves_before):
    site, upgrade = upgraded
    there, away = framed("<p>Kites are in. They fly well.</p>"), framed("")
    site.visit(there)
    if not leaves_before:
        upgrade()
    assert site.visit(away).awaits_visit
    if leaves_before:
        upgrade()
    assert news(site.visit(there if is_back else away)) == ([] if is_back else [("removed", None)])
    assert is_converted(site)


def test_a_block_that_left_before_the_upgrade_is_known_when_it_returns(upgraded):
    site, upgrade = upgraded
    site.follow(SHOP.format(1, 980, MUGS), SHOP.format(1, 1200, ""))
    upgrade()
    site.visit(SHOP.format(1, 1200, ""))
    site.visit(SHOP.format(1, 1200, MUGS))
    assert [block.appearances for block in site.blocks if block.link == "https://shop.example/mugs"] == [2]


def test_leaving_the_sampled_method_finds_the_edit_that_it_would_miss(store_text):
    page = framed("<p>The ferry to the island costs {} yen for each adult passenger.</p>")
    stays, leaves = (Site(store_text=store_text, fingerprint="sampled") for _ in range(2))
    assert stays.follow(page.format(980), page.format(970)) == [[]]
    leaves.visit(page.format(980))
    leaves.options = replace(leaves.options, fingerprint="hash")
    (change,) = leaves.visit(page.format(970)).changes
    assert (change.kind, "970" in change.text) == ("edited", True)
    assert news(leaves.visit(page.format(970) + "<p>3 likes</p>")) == []


def straddle_date_rules(monkeypatch, site, before, after, *, knew_dates):
    """The rules learn, or forget, how dates are written."""
    known, unknown = dates.MOMENT, re.compile("(?!)")
    monkeypatch.setattr(dates, "MOMENT", known if knew_dates else unknown)
    site.visit(framed(before))
    monkeypatch.setattr(dates, "MOMENT", unknown if knew_dates else known)
    raise_rules(monkeypatch)
    return [text for _, text in news(site.visit(framed(after)))]


FAIR = "<p>The kite fair, {}, was announced · <span class=like-count>{}</span></p>"


@pytest.mark.parametrize(
    ("date", "is_news"), [("1 May 2026", False), ("2 May 2026", True), ("1 May 2026 or 8 May 2026", True)]
)
def test_a_block_that_ticks_as_the_rules_learn_its_date(monkeypatch, store_text, date, is_news):
    before, after = FAIR.format("1 May 2026", 11), FAIR.format(date, 12)
    texts = straddle_date_rules(monkeypatch, Site(store_text=store_text), before, after, knew_dates=False)
    assert any(texts) == is_news


def test_a_block_that_ticks_as_the_rules_forget_its_date_is_known_by_its_text(monkeypatch, store_text):
    before, after = (f"<p>The kite fair, 1 May 2026 · {count} likes</p>" for count in (11, 12))
    texts = straddle_date_rules(monkeypatch, Site(store_text=store_text), before, after, knew_dates=True)
    assert any(texts) != store_text  # without the text there is doubt, and doubt is reported


@pytest.mark.parametrize("knew_dates", [True, False])
def test_a_block_masked_another_way_is_no_change_and_hides_none(monkeypatch, store_text, knew_dates):
    site, page = Site(store_text=store_text), FAIR.format("1 May 2026", 11)
    assert straddle_date_rules(monkeypatch, site, page, page, knew_dates=knew_dates) == []
    assert news(site.visit(framed(FAIR.format("1 May 2026", 12)))) == []
    assert [kind for kind, _ in news(site.visit(framed(FAIR.format("2 May 2026", 12))))] == ["edited"]


@pytest.mark.parametrize("is_upgrade", [True, False])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (Placement.WIDGET, Placement.CONTENT),
        (Placement.SIDEBAR, Placement.CONTENT),
        (Placement.CONTENT, Placement.WIDGET),
    ],
)
def test_a_block_put_in_another_region_is_no_change_and_hides_none(
    monkeypatch, store_text, before, after, is_upgrade
):
    def put_list_in(region):
        monkeypatch.setattr(Placements, "of", lambda _, block: region if block.hrefs else Placement.CONTENT)

    site = Site(store_text=store_text)
    put_list_in(before)
    site.follow(
        SHOP.format(1, 980, "<li><a href=/oars>Ash oars are half price</a>"), SHOP.format(1, 980, MUGS)
    )
    put_list_in(after)
    if is_upgrade:
        raise_rules(monkeypatch)
    assert news(site.visit(SHOP.format(2, 980, MUGS))) == []
    assert news(site.visit(SHOP.format(3, 1200, MUGS))) == [("edited", "A berth costs 1200 yen")]
    if is_upgrade:
        regions = {
            each.placement
            for each in open_envelope(site.memory).unpack().occurrences
            if "/mugs" in each.hrefs
        }
        assert regions == {after}


EVERY_KIND_OF_BLOCK = """<h1>港の店</h1><p>Rope\u200b and <b>paint</b><br>by the metre</p><p hidden>Draft</p>
<p>・凧の特売<br>・照明の回収</p><p><a href=/a>Kites</a> | <a href=/b>Lamps</a></p>
<p><a href=/c>Harbour reopens</a> 9:00<br><a href=/d>Ferry delayed</a> 8:00</p>
<table><tr><td>1<td>23</table><img src=/k.png alt="A red kite"><img src=/s.png alt="Sold out">
<select><option>Large, $12</select><video src=/tour.mp4></video>
<article><h2><a href="/post?id=7&utm_source=feed&from=top">An entry</a></h2><p>Its summary</p></article>"""
# Taken from each release. If one fails, undo the change, and make it in a new version.
RELEASED = {1: "bbc34a63b1bf129d769d93d223a37841"}


def test_each_version_still_yields_what_it_did_when_released(store_text):
    page = Page(EVERY_KIND_OF_BLOCK, URL)
    ways = [
        CompareOptions(fingerprint=method, is_feed=is_feed, store_text=store_text)
        for method in ("hash", "sampled")
        for is_feed in (False, True)
    ]
    keys = {
        number: [key for way in ways for _, key in cut(page, way)]
        for number, cut in versions.VERSIONS.items()
    }
    assert {number: hashlib.md5(b"".join(found)).hexdigest() for number, found in keys.items()} == RELEASED
