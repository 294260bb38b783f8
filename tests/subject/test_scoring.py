import pytest

from webref.analysis.subject.scoring import concept_frequencies, noun_score, phrase_score, phrase_similarity
from webref.text.phrases import noun_phrases
from webref.text.thesaurus import hypernyms
from webref.text.words import get_tokenizer


def test_a_concept_sums_the_weighted_counts_of_its_nouns():
    oak, elm = ({h.concept: h.weight for h in hypernyms(tree)} for tree in ("oak", "elm"))
    shared = min(oak.keys() & elm.keys())
    assert concept_frequencies({"oak": 2, "elm": 3})[shared] == pytest.approx(
        2 * oak[shared] + 3 * elm[shared]
    )


def test_related_nouns_together_outweigh_a_more_frequent_one():
    frequencies = concept_frequencies({"oak": 1, "elm": 1, "birch": 1, "invoice": 2})
    assert noun_score("oak", frequencies) > noun_score("invoice", frequencies)


def test_a_heading_raises_concepts_by_their_distance_from_it():
    plain, raised = concept_frequencies({"sparrow": 1}), concept_frequencies({"sparrow": 1}, ["sparrow"])
    factors = {h.distance: round(raised[h.concept] / plain[h.concept]) for h in hypernyms("sparrow")}
    assert factors == {0: 3, 1: 3, 2: 2}


def test_particles_weigh_in_the_order_of_the_paper():
    text = "猫は。猫が。猫を。猫から。"
    phrases = noun_phrases(text, get_tokenizer().tokenize(text))
    topic, subject, object_, oblique = (phrase_score(p, concept_frequencies({"猫": 1})) for p in phrases)
    assert topic > subject > object_ > oblique > 0


def test_similarity_takes_the_better_direction():
    assert phrase_similarity(["Zorblax", "Quuxle"], ["Zorblax"]) == 1
    assert phrase_similarity(["Zorblax", "Quuxle"], ["Zorblax", "Frobnic"]) == 0.5
    assert phrase_similarity([], ["Zorblax"]) == 0
