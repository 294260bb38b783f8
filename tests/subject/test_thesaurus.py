import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.training.thesaurus import TABLE, derive
from webref.text.thesaurus import hypernyms, lemma, similarity


def test_near_meanings_are_more_alike_than_far_ones():
    assert similarity("犬", "猫") > 0.7 > similarity("犬", "税金")
    assert similarity("dog", "cat") > 0.7 > similarity("dog", "tax")


def test_both_languages_share_concepts():
    assert similarity("犬", "dog") == 1


def test_a_missing_word_is_its_own_concept():
    assert [(h.distance, h.weight) for h in hypernyms("Zorblax")] == [(0, 1)]
    assert similarity("Zorblax", "ＺＯＲＢＬＡＸ") == 1
    assert similarity("Zorblax", "Quuxle") == 0


def test_a_hypernym_can_pass_the_threshold():
    found = hypernyms("sparrow")
    assert {h.distance for h in found} == {0, 1, 2}
    assert all(0.7 < h.weight < 1 for h in found if h.distance)


@pytest.mark.parametrize(
    ("word", "listed"),
    [
        ("Cities", "city"),
        ("boxes", "box"),
        ("wolves", "wolf"),
        ("gas", "gas"),
        ("news", "news"),
        ("#1", None),
    ],
)
def test_lemma(word, listed):
    assert lemma(word) == listed


def test_words_are_found_throughout_the_table():
    lines = gzip.decompress(TABLE.read_bytes()).decode().splitlines()
    words = [line.split("\t")[0] for line in (*lines[::37], lines[-1]) if line[0] != "#"]
    assert len(words) > 1000
    assert [word for word in words if not lemma(word)] == []


@given(st.text(max_size=8), st.sampled_from(["犬", "bank", "Zorblax"]))
def test_similarity_is_symmetric_and_bounded(one, other):
    assert 0 <= similarity(one, other) == similarity(other, one) <= similarity(one, one) == 1


def test_deriving_keeps_words_and_their_paths_to_the_root(tmp_path):
    sources = {
        "data.noun.gz": "  1 notice\n01 03 n 01 animal 0 000 | x\n02 03 n 01 dog 0 001 @ 01 n 0000 | y\n"
        "03 03 n 01 hot_dog 0 001 @ 01 n 0000 | z\n",
        "index.noun.gz": "dog n 1 1 @ 1 1 02\nhot_dog n 1 1 @ 1 0 03\n",
        "jpn-nouns.tab.gz": "02-n\tjpn:lemma\tｲﾇ\n",
    }
    for name, text in sources.items():
        (tmp_path / name).write_bytes(gzip.compress(text.encode()))
    assert gzip.decompress(derive(tmp_path)).decode() == "#1\t0\ndog\t1\nイヌ\t1\n"
