"""An edit of the options neither swallows a change nor invents any."""

import pytest

from tests.watch.visiting import Visitor, box

TERMS = ["Orders leave within two working days", "Returns are free for members", "We deliver by boat"]
JAPANESE = ["次回の総会は六月です", "ご注文は二日で発送します", "返品は無料です", "船でお届けします"]
FRENCH = ["La réunion est en juin", "Envoi sous deux jours", "Retours gratuits", "Livraison par bateau"]
MAY, JUNE = "The next meeting is in May", "The next meeting is in June"
EDITED = [f"edited {JUNE}"]
HEADER = {"headers": {"Accept-Language": "ja"}}
GOODS = [f"Rope number {number} is in the loft" for number in range(30)]


def page(*lines):
    return box("main", *lines)


@pytest.mark.parametrize("rest", [[], TERMS])
@pytest.mark.parametrize("store_text", [True, False])
@pytest.mark.parametrize(
    "edit",
    [
        HEADER,
        {"steps": ["click #more"]},
        {"follow_pdfs": True},
        {"encoding": "utf-8"},
        {"render": True},
        {"depth": 1},
        HEADER | {"include": "#main"},
    ],
    ids=str,
)
def test_a_pending_change_is_reported_once(edit, store_text, rest):
    visit = Visitor(store_text)
    visit(page(MAY, *rest))
    assert visit(page(JUNE, *rest), **edit) == EDITED
    assert visit(page(JUNE, *rest)) == []


@pytest.mark.parametrize(("lines", "store_text"), [(JAPANESE, True), (JAPANESE, False), (FRENCH, True)])
def test_another_language_is_a_new_baseline(lines, store_text):
    visit = Visitor(store_text)
    visit(page(MAY, *TERMS))
    assert visit(page(*lines), **HEADER) == [] and visit.outcome.status == "baseline"
    assert visit(page(*lines, "Lamp recall")) == ["added Lamp recall"]


def test_what_a_login_reveals_is_held_back_and_the_change_is_not():
    visit = Visitor()
    visit(page(MAY, *TERMS))
    assert visit(page(JUNE, *TERMS, *GOODS), headers={"Cookie": "member=1"}) == EDITED
    assert [held.text for held in visit.outcome.held_back] == GOODS
    assert visit(page(JUNE, *TERMS), headers={}) == visit(page(JUNE, *TERMS)) == []


def test_a_removal_is_not_left_waiting_for_a_visit_that_cannot_confirm_it():
    visit = Visitor()
    visit(page(MAY, *TERMS))
    assert visit(page(MAY, *TERMS[1:]), **HEADER) == [f"removed {TERMS[0]}"]


def test_only_the_pages_that_both_depths_read_are_compared():
    visit = Visitor(depth=1)
    visit(page(*TERMS), {"a": page(MAY)})
    assert visit(page(*TERMS), {"a": page(JUNE), "b": page(*GOODS[:2])}, depth=2) == EDITED
    assert visit(page(*TERMS, "Lamp recall"), depth=0) == ["added Lamp recall"]


def test_what_scripts_add_is_no_change():
    visit = Visitor()
    visit(page(MAY, *TERMS))
    assert visit(page(JUNE, *TERMS, "Chat with us"), old_way=page(JUNE, *TERMS), render=True) == EDITED


def test_a_page_that_has_come_to_need_its_scripts_reports_what_was_missed():
    visit = Visitor(include="#main")
    visit(page(MAY, *TERMS))
    assert visit(page(JUNE, *TERMS), old_way="<p>Loading</p>", render=True) == EDITED


def test_a_route_that_the_release_never_showed_is_a_new_baseline():
    visit = Visitor(render=True)
    visit(page(MAY, *TERMS))
    assert visit(page(*GOODS, MAY), fragment="/jobs") == []


@pytest.mark.parametrize(
    "edit",
    [{"drop": "nav"}, HEADER, {"steps": ["click #more"]}, {"encoding": "utf-8"}, {"render": True}],
    ids=str,
)
def test_an_outage_at_the_visit_after_an_edit_is_no_baseline(edit):
    visit = Visitor()
    visit(page(MAY, *TERMS))
    outage = "<h1>Hang tight</h1><p>Our crew is polishing a few things.</p>"
    assert (
        visit(outage, old_way=outage if edit.keys() & {"encoding", "render"} else None, **edit)
        == visit.reason
    )
    assert visit(page(JUNE, *TERMS)) == EDITED
