import random

import pytest

from webref.learning.linear import dot, log_odds
from webref.learning.model import Model
from webref.learning.trees import leaf_sum

ensemble = pytest.importorskip("sklearn.ensemble")
from evaluation.training.fitting import (  # noqa: E402
    Choice,
    Row,
    as_tree,
    fit_choices,
    fit_logistic,
    folds,
    update_logistic,
)

SITES = [f"site{number}.example" for number in range(12)]


def test_a_file_holds_the_whole_model_and_only_that():
    tables = {"a": {"凧": 0.5, "bias": -1.0}, "b": {}}
    model = Model(tables, {"forest": [["x", 0.5, 1.0, 2.0], 3.0]}, {"other.bin": b"\0\1"})
    assert Model.from_bytes(model.to_bytes()) == model
    assert Model(dict(reversed(tables.items()))).to_bytes() == Model(tables).to_bytes()


def test_stored_trees_predict_as_the_fitted_ones_do():
    dice = random.Random(0)
    points = [(dice.randrange(4), dice.randrange(4)) for _ in range(80)]
    rows = [Row(None, {"x": x, "y": y} if x else {"y": y}, x + dice.random() > y) for x, y in points]
    forest = ensemble.RandomForestRegressor(5, min_samples_leaf=4, random_state=0)
    forest.fit(points, [row.answer for row in rows])
    trees = [as_tree(each.tree_, ["x", "y"]) for each in forest.estimators_]
    assert [leaf_sum(row.features, trees) / 5 for row in rows] == pytest.approx(
        forest.predict(points), abs=1e-3
    )


def test_a_threshold_becomes_part_of_the_bias():
    rows = [Row(site, {"cue": answer}, answer) for site in SITES for answer in (True, False)]
    plain, strict = update_logistic(rows, {}, 1), update_logistic(rows, {}, 1, threshold=2)
    assert log_odds({}, plain) < 0 < log_odds({"cue": 1}, plain)
    assert log_odds({"cue": 1}, plain) - log_odds({"cue": 1}, strict) == pytest.approx(2, abs=2e-3)


def test_a_feature_of_one_site_is_not_learned():
    rows = [Row(site, {"cue": 1, site: 1} if yes else {}, yes) for site in SITES for yes in (True, False)]
    assert fit_logistic(rows, 1).keys() == {"bias", "cue"}


def test_a_choice_prefers_what_is_wholly_right():
    options = [{"half": 1}, {"whole": 1}, {"wrong": 1}]
    weights = fit_choices([Choice(site, options, [0.5, 1, 0]) for site in SITES], {}, 1)
    assert dot(options[1], weights) > dot(options[0], weights) > dot(options[2], weights)


def test_made_up_examples_are_learned_from_and_never_tested_on():
    made_up = Row(None, {}, True)
    for seen, unseen in folds([made_up, *(Row(site, {}, False) for site in SITES)]):
        assert made_up in seen and made_up not in unseen
