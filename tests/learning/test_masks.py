import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.learning.masks import MOST_LEAVES, MaskForest
from webref.learning.trees import leaf_sum

NUMBERS = st.integers(-3, 3).map(float)
TREES = st.recursive(
    NUMBERS,
    lambda sides: st.tuples(st.sampled_from("abc"), NUMBERS, sides, sides).map(list),
    max_leaves=MOST_LEAVES,
)


def chain(leaves):
    tree = 0.0
    for number in range(1, leaves):
        tree = ["a", -number, float(number), tree]
    return tree


@given(st.lists(TREES, min_size=1, max_size=4), st.fixed_dictionaries(dict.fromkeys("abc", NUMBERS)))
def test_it_gives_what_walking_the_trees_gives(trees, features):
    trees = [*trees, chain(MOST_LEAVES)]
    forest = MaskForest(trees)
    assert forest.leaf_sum(np.array([features[name] for name in forest.names])) == leaf_sum(features, trees)


def test_too_large_a_tree_is_refused():
    with pytest.raises(ValueError, match="leaves"):
        MaskForest([chain(MOST_LEAVES + 1)])
