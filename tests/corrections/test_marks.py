"""A mention keeps its id, and its correction, however we cut the page into passages."""

from datetime import UTC, datetime
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tests.corrections.forum import COMPLAINT, PRAISE, page, said
from webref.references.corrections import Correction
from webref.references.marks import first_marks, next_marks, with_phrases

SENTENCES = [
    PRAISE,
    COMPLAINT,
    "配送はとても早かった。",
    "Its cord could be longer.",
    "値段は少し高いと思う。",
    "Buy two, if you can.",
]
CUTS = st.sets(st.integers(1, len(SENTENCES) - 1)).map(
    lambda cuts: list(pairwise([0, *sorted(cuts), len(SENTENCES)]))
)


def read(*passages, after=None, written=(), author=None):
    item = page(*(said(one, author=author) for one in passages))
    item.private.marks = next_marks(after, item, written) if after else first_marks(item)
    return item


def polarity_of(mark):
    return Correction(field="polarity", at=datetime.now(UTC), wordings=mark["wordings"])


@given(CUTS, CUTS, st.booleans())
def test_a_correction_stays_with_its_words_under_any_other_cut(first, second, has_text):
    old = read(*(" ".join(SENTENCES[start:end]) for start, end in first))
    if not has_text:
        old.private.marks = with_phrases(old.private.marks, old)
        old.mentions = [{**one, "passage": None} for one in old.mentions]
    new = read(*(" ".join(SENTENCES[start:end]) for start, end in second), after=old)
    assert len({mark["id"] for mark in new.private.marks}) == len(new.private.marks)
    for (start, end), mark in zip(first, old.private.marks, strict=True):
        covered = [
            span
            for span, now in zip(second, new.private.marks, strict=False)
            if polarity_of(mark).covers(now)
        ]
        assert covered and all(max(start, first) < min(end, last) for first, last in covered)


def test_a_passage_that_comes_back_has_its_id_though_it_was_once_cut_otherwise():
    first = read(PRAISE, COMPLAINT)
    wider = read(PRAISE, f"{COMPLAINT} Never again.", after=first)
    back = read(f"{COMPLAINT} Never again.", PRAISE, after=read(PRAISE, after=wider))
    assert [mark["id"] for mark in back.private.marks] == [
        mark["id"] for mark in reversed(first.private.marks)
    ]


def test_other_words_or_another_author_make_another_mention():
    old, similar = read(PRAISE, author="Ann"), PRAISE.replace("a joy", "no joy")
    for passage, author, is_same in [
        (similar, "Ann", True),
        (similar, "Ben", False),
        (COMPLAINT, "Ann", False),
    ]:
        mark = read(passage, after=old, written=[passage], author=author).private.marks[0]
        correction = polarity_of(old.private.marks[0])
        assert (correction.knows(mark), correction.covers(mark)) == (is_same, False)
