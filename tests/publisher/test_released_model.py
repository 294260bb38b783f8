"""A model that `scrapy train` wrote in the first release, from the made-up pages of test_commands.py."""

from pathlib import Path

import pytest

from tests.support import html
from webref.analysis.publisher import find_publisher, load_model
from webref.page import Page
from webref.text.words import get_tokenizer

FILE = Path(__file__).with_name("trained_by_first_release.zip")
TEXT = "<p>The kite is made of paper and bamboo, and it flies well in a light wind.</p>" * 6


@pytest.mark.parametrize(
    ("page", "answer"),
    [
        (
            html(f"{TEXT}<footer>Custodian ~ Quince Workshop ~ est. long ago</footer>", "How to fly"),
            ("Quince Workshop", "nonprofit", 0.94),
        ),
        (html(f"{TEXT}<footer>© 2024 Harbour Ltd</footer>"), ("Harbour Ltd", "nonprofit", 0.94)),
        (html(TEXT), (None, None, None)),
    ],
    ids=["learned", "notice", "nobody"],
)
def test_it_answers_as_it_did(page, answer):
    found = find_publisher(Page(page, "https://unseen.example/a"), get_tokenizer(), load_model(FILE))
    assert (found.name, found.kind, found.confidence) == answer


def test_the_publishers_that_it_remembered_are_still_its_own():
    assert load_model(FILE).fingerprint == "93e13bd065dd586700ed14568e35f05a" != load_model().fingerprint
