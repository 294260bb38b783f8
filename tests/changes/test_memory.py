import base64
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.changes.visits import Site, framed, told
from webref.analysis.changes import forget_before, recording
from webref.analysis.changes.memory import open_envelope
from webref.errors import PageError

DAY = timedelta(days=1)
# Never regenerate: it stands for what is in users' stores.
FIRST_RELEASE_MEMORY = base64.b64decode(
    "lgHECGhZUYQKhDWZw8QQYmJawR9faN5o3++2Pem7K8PFATB4AZsyaeoRjumLVlqd4ZBjOPeHybaAYQIDUOj4zq1zZgQd8ju3fPMT"
    "KaBQM0LVHQZhBGdpcEl+cvaBXRklJQXFVvr6xRn5BXqpFYm5BTmp+nmp5cX6yzNSE1My89JnMRzhWBhsOnNO8N7b57zNwhIgBAOQ"
    "eQ5ETGBgPVf6dO/mc5nrpzsgiAMHGBgPHTrEwHDoCEfpW/v6ur9sRWAXwDhrA4oyk1MVLC0MFCpT8/C5ZGVBYlFielFiQcYsgSMc"
    "L75c/JSaHtR5TuHE1lXn9kWntZ5jCH3ReY7BM/3YBAbucyUxzpEIZ6CwlgaA3HQY7CZYQIHdBONA3WRhSaKbWHeJhPkJvJeEuOly"
    "wb4p5xh8DS+dY9gfbQNyU7YPqy7QJUsDEAQifCbiiQSwegBNCtup"
)


def unpacked(memory):
    return repr(open_envelope(memory).unpack())


def test_a_visit_that_differs_only_in_markup_writes_nothing():
    page = framed("<p class=c{0}>Kite sale</p><!-- {0} --><script>nonce = {0}</script>")
    site = Site()
    assert site.visit(page.format(1)).status == "baseline"
    outcome = site.visit(page.format(2))
    assert (outcome.status, outcome.memory) == ("unchanged", None)


def test_a_memory_from_the_first_release_is_still_read():
    site = Site()
    site.memory = FIRST_RELEASE_MEMORY
    present = {text: block.present for text, block in site.history.items()}
    assert present == {"Stock": True, "Price 890 yen": True, "Price 980 yen": False}
    assert site.visit("<h1>Stock</h1><p>Price 890 yen</p><!-- rebuilt -->", after=DAY).changes == []


def test_history_counts_stays_and_appearances():
    site = Site()
    there, away = framed("<p><a href=/kites>Kite sale</a></p>"), framed("")
    site.visit(there)
    first = site.at
    for page in (there, there, away, away, there, there, away):
        site.visit(page, after=DAY)
    kites = site.history["Kite sale"]
    assert (kites.first_seen, kites.last_seen, kites.time_on_page) == (first, first + 6 * DAY, 3 * DAY)
    assert (kites.appearances, kites.present, kites.link) == (2, False, "https://shop.example/kites")
    heading = site.history["Harbour Supply"]
    assert (heading.last_seen, heading.time_on_page, heading.present) == (site.at, 7 * DAY, True)


def test_a_block_keeps_its_history_and_fingerprint_while_it_ticks():
    site = Site()
    site.visit(framed(""))
    (added,) = site.visit(framed("<p>Lamp recall, 1 hour ago</p>")).changes
    first, size = site.at, len(site.memory)
    for hours in range(2, 60):
        assert not site.visit(framed(f"<p>Lamp recall, {hours} hours ago</p><p>{hours} likes</p>")).gone
    block = site.history["Lamp recall, 59 hours ago"]
    assert (block.first_seen, block.appearances, block.fingerprint) == (first, 1, added.fingerprint)
    assert len(site.memory) < size + 150
    assert added.fingerprint in site.visit(framed("<h2>Kite sale</h2>")).gone


def test_the_longest_gone_are_forgotten(monkeypatch):
    monkeypatch.setattr(recording, "MAX_ABSENT", 5)
    site = Site()
    site.follow(*(f"<p>Total cases: {n}</p>" for n in range(30)))
    assert list(site.history) == [f"Total cases: {n}" for n in range(29, 23, -1)]


def test_pruning_keeps_what_is_present_or_left_lately():
    site = Site()
    site.follow(*(f"<h1>Cases</h1><p>Total: {n}</p>" for n in range(4)), after=DAY)
    site.memory = forget_before(site.memory, site.at - DAY / 2)
    assert list(site.history) == ["Cases", "Total: 3", "Total: 2"]
    assert site.visit("<h1>Cases</h1><p>Total: 3</p>").status == "unchanged"


def test_text_is_dropped_and_taken_up_as_the_setting_changes():
    site, page = Site(), framed("<p>Kite sale</p><img src=/a.png alt='A red kite'>")
    site.follow(framed("<p>Lamp recall</p>"), page)
    assert "Lamp recall" in unpacked(site.memory)
    site.options = replace(site.options, store_text=False)
    assert site.visit(page).status == "unchanged"
    assert told(site.visit(page + "<p>Mug launch</p>")) == [("added", "Mug launch", None)]
    assert not re.search("Lamp|[Kk]ite|Mug|Harbour", unpacked(site.memory))
    site.options = replace(site.options, store_text=True)
    site.visit(page + "<p>Mug launch</p>")
    assert "Kite sale" in site.history


def test_other_ignored_text_makes_a_baseline():
    site = Site()
    site.visit(framed(""))
    site.options = replace(site.options, ignore=(re.compile("rope"),))
    outcome = site.visit(framed(""))
    assert (outcome.status, outcome.changes) == ("baseline", [])
    assert told(site.visit(framed("<p>Kite sale</p>"))) == [("added", "Kite sale", None)]


def test_ignored_text_is_no_change_but_stays_in_the_report():
    page = framed("<p>On duty: {}. Berths: {}</p>")
    site = Site(ignore=(re.compile(r"On duty: \w+"),))
    assert site.follow(page.format("Kim", 3), page.format("Sam", 3), page.format("Lee", 4)) == [
        [],
        [("edited", "On duty: Lee. Berths: 4", "On duty: Sam. Berths: 3")],
    ]


def test_sampling_sees_a_change_of_length_but_not_every_character():
    page = "<p>The ferry to the island costs {} yen for each adult passenger.</p>"
    visits = Site(fingerprint="sampled").follow(page.format(980), page.format(970), page.format(1200))
    assert [bool(visit) for visit in visits] == [False, True]


@pytest.mark.parametrize(
    "damage", [lambda blob: blob[:-9], lambda blob: blob[:-9] + bytes(9), lambda blob: b"\x96\x02" + blob[2:]]
)
def test_a_damaged_or_newer_memory_is_refused(damage):
    site = Site()
    site.visit(framed(""))
    site.memory = damage(site.memory)
    with pytest.raises(PageError, match="damaged, or was written by a newer"):
        site.visit(framed("<p>Kite sale</p>"))
