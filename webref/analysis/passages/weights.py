"""The linear models that scripts/train_passages.py fits."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

Features = Mapping[str, float]
Question = Literal["follows", "precedes", "judges", "of_page"]
# Opinions are the rarer answer. Cross-validated by site, F1 over the three types is best from -0.3 to -0.6;
# below -0.5, a lone weak word such as "simple" would make an opinion.
THRESHOLDS: dict[Question, float] = {"follows": 0, "precedes": 0, "judges": -0.5, "of_page": 0}


@cache
def weights() -> dict[Question, dict[str, float]]:
    source = files("webref.analysis.passages").joinpath("weights.json").read_text(encoding="utf-8")
    models: dict[Question, dict[str, float]] = json.loads(source)
    return models


def decide(question: Question, features: Features) -> bool:
    return log_odds(weights()[question], features) > THRESHOLDS[question]


def log_odds(model: Mapping[str, float], features: Features) -> float:
    return model["bias"] + sum(model.get(name, 0) * value for name, value in features.items())
