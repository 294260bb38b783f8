"""The equations of Sato et al., "Estimation of Web page subject"."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from webref.text.phrases import Phrase, Role
from webref.text.thesaurus import hypernyms, lemma, similarity

# The paper gives the order of these weights (equation 4), not their values.
_ROLE_WEIGHT = {Role.TOPIC: 1.0, Role.SUBJECT: 0.85, Role.OBJECT: 0.7, Role.OBLIQUE: 0.55, Role.OTHER: 0.5}
# By distance from a heading word. Its own concept, which the paper does not count, is as good as the next.
_HEADING_BOOST = (3, 3, 2)
# The paper's threshold.
_SIMILAR_ENOUGH = 0.7


def concept_frequencies(counts: Mapping[str, int], heading: Iterable[str] = ()) -> dict[str, float]:
    """Equations 1 and 2, raised for concepts near a noun of the heading."""
    frequencies: defaultdict[str, float] = defaultdict(float)
    for noun, count in counts.items():
        for concept, _, weight in hypernyms(noun):
            frequencies[concept] += weight * count
    boosts: dict[str, int] = {}
    for noun in heading:
        for concept, distance, _ in hypernyms(noun):
            boosts[concept] = max(boosts.get(concept, 1), _HEADING_BOOST[distance])
    return {concept: frequency * boosts.get(concept, 1) for concept, frequency in frequencies.items()}


def noun_score(noun: str, frequencies: Mapping[str, float]) -> float:
    """The frequency of the noun's most frequent concept."""
    return max(frequencies.get(hypernym.concept, 0.0) for hypernym in hypernyms(noun))


def phrase_score(phrase: Phrase, frequencies: Mapping[str, float]) -> float:
    """Equations 3 and 4."""
    return _ROLE_WEIGHT[phrase.role] * sum(
        noun_score(noun, frequencies) for noun in dict.fromkeys(phrase.nouns)
    )


def phrase_similarity(heading: Sequence[str], phrase: Sequence[str]) -> float:
    """The greater of equations 5 and 6, over the nouns of each."""
    if not heading or not phrase:
        return 0.0
    table = [[similarity(one, other) for other in phrase] for one in heading]
    return max(fmean(map(max, table)), fmean(map(max, zip(*table, strict=True))))


def heading_fits(heading: Sequence[str], phrase: Phrase) -> bool:
    """The thesaurus may know a compound whose parts it lacks, as with 隠れ場所."""
    readings = [phrase.nouns, [phrase.text]] if lemma(phrase.text) else [phrase.nouns]
    return any(phrase_similarity(heading, nouns) >= _SIMILAR_ENOUGH for nouns in readings)
