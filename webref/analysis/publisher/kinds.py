"""What kind of body a publisher is."""

import re
from collections.abc import Iterable
from typing import get_args

from webref.learning.linear import Features, Weights, dot
from webref.vocabulary import PublisherKind

KINDS: tuple[PublisherKind, ...] = get_args(PublisherKind)
_COMPANY_FORM = re.compile(r"(?:株式|有限|合同|合資|合名)会社|[(（][株有][)）]|[㈱㈲]")
_OF_NAME = ("body=", "legal_form", "personal_name", "family=person", "cut=owner", "holds=owner")


def kind_options(chosen: Features, others: Iterable[Features], site_features: set[str]) -> list[Features]:
    """The features of each of KINDS. Other well-attested names count too: a brand, a name in English."""
    signs = {"bias", *site_features, *(feature for feature in chosen if feature.startswith(_OF_NAME))}
    if "body" not in chosen:
        signs |= {f"plain_name&{sign}" for sign in site_features & {"personal_site", "japanese"}}
    prefix = "other_" if "body" in chosen else ""
    signs |= {prefix + feature for other in others for feature in other if feature.startswith("body=")}
    return [dict.fromkeys((f"{kind}:{sign}" for sign in sorted(signs)), 1.0) for kind in KINDS]


def best_kind(options: list[Features], weights: Weights) -> PublisherKind:
    scores = [dot(features, weights) for features in options]
    return KINDS[scores.index(max(scores))]


def by_legal_form(name: str, guess: PublisherKind) -> PublisherKind:
    """A 株式会社 is a business, whatever the rest of its name suggests."""
    return "company" if guess != "media" and _COMPANY_FORM.search(name) else guess
