import re

import pytest

from evaluation import gate
from evaluation.comparing import bare_name, overlap
from evaluation.figures import Figure, macro_f1
from evaluation.record import Record


def test_measures():
    assert overlap("ＡＢ, cd!", "abxcd") == pytest.approx(4 / 9)
    assert (overlap(None, "。"), overlap("a", None)) == (1, 0)
    assert bare_name("The Kite Co., Ltd.") == bare_name("㈱ＫＩＴＥ") == "kite"
    assert bare_name("The Company") == "thecompany"
    assert macro_f1([("a", "a"), ("a", "b"), ("b", "b"), ("b", None)], "ab") == (
        pytest.approx(7 / 12),
        4,
        False,
    )


@pytest.mark.parametrize(("sign", "lower_is_better"), [(1, False), (-1, True)])
def test_small_losses_do_not_add_up(sign, lower_is_better):
    def figures(gain):
        return {"figure": Figure(0.5 + sign * gain, 100, lower_is_better)}

    record = Record()
    record.update("task", "digest", figures(0))
    assert not record.losses("task", figures(-0.01))
    record.update("task", "digest", figures(-0.01))
    assert record.losses("task", figures(-0.011))
    record.update("task", "digest", figures(0.1))
    assert record.losses("task", figures(0.08))


@pytest.mark.parametrize("name", gate.PAGES_WITH_FIGURES)
def test_the_docs_give_the_recorded_figures(name):
    record, text = Record.load(gate.ROOT / gate.RECORD), (gate.ROOT / name).read_text()
    assert record.fill_tables(text) == text
    shown = set(re.findall(r"<!-- (\w+)\.(\w+) -->", text))
    recorded = {(task, figure) for task in record.tasks for figure in record.of(task).figures}
    if name == "README.md":
        assert shown <= recorded and {task for task, _ in shown} == set(record.tasks)
    else:
        assert shown == recorded
