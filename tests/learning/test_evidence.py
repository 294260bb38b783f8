import random

import pytest

from webref.learning.evidence import Clue, Evidence, class_chances

pytest.importorskip("sklearn")
from evaluation.training.evidence import Labelled, Pulls, fit_evidence

START = {"for": (4, -1, 0), "against": (-1, 4, 0), "neither": (0, 0, 0)}


def clue(is_for, kind):
    return Clue(is_for, {kind: 1})


@pytest.fixture(scope="module")
def tables():
    """Only a `sound` clue decides a case, and no clue is labelled."""
    dice, cases = random.Random(0), []
    for _ in range(300):
        answer = dice.choice(list(START))
        clues = [clue(dice.random() < 0.5, "stray") for _ in range(dice.randrange(4))]
        if answer != "neither":
            clues.append(clue(answer == "for", "sound"))
        cases.append(Labelled(Evidence(clues, {"rare": answer == "for"}), answer))
    return fit_evidence(cases, {"sound", "stray"}, START, Pulls(1, 1, 1))


@pytest.mark.parametrize(
    ("clues", "answer"),
    [
        ([], "neither"),
        ([clue(True, "stray")] * 3, "neither"),
        ([clue(True, "sound")], "for"),
        ([clue(False, "sound"), *[clue(True, "stray")] * 3], "against"),
    ],
)
def test_the_cases_labels_teach_which_clues_count(tables, clues, answer):
    chances = dict(zip(START, class_chances(Evidence(clues, {}), tables, list(START)), strict=True))
    assert chances[answer] > 0.9


def test_only_the_kept_features_are_learned(tables):
    assert not any("rare" in weights for weights in tables.values())
