import pytest

from webref.analysis.subject.ranker import choose
from webref.page import Page

pytest.importorskip("sklearn")
from evaluation.training import subject as training


def test_training_learns_from_the_labels():
    """These labels want the end of the title, which the shipped model would not choose."""
    *examples, unseen = (
        training.example(Page(f"<title>Spring offers | {word}</title>", f"https://shop{n}.example/a"), [word])
        for n, word in enumerate("kettles lamps chairs spoons towels clocks brooms plates".split())
    )
    model = training.fit(examples)
    assert choose(unseen.candidates, model) == "plates"
    assert training.fit(examples).to_bytes() == model.to_bytes()
    assert list(training.cross_validate(examples).values()) == [[True] * len(examples)]


def test_the_site_name_is_known_as_it_is_in_a_crawl():
    html = "<title>Kite Forest</title><h1>Bridles</h1><h1>Kite Forest</h1><a href=/>Kite Forest</a>"
    example = training.example(Page(html, "https://a.example/knots/one.html"), ["Bridles"])
    assert {each.text for each in example.candidates} == {"Bridles"}
