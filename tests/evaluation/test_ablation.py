from evaluation import ablation
from tests.evaluation.made_up import OPEN, TARGET, MadeUp
from tests.support import html


def test_only_a_pattern_that_decides_a_case_shows_a_loss(tmp_path, capsys):
    made_up = MadeUp(tmp_path).fill()
    credit = made_up.page(f"www.{OPEN}", html(f"<p>Proudly powered by <a href='{TARGET}'>Kitepress</a>."))
    made_up.add("passages", credit | {"target": TARGET, "passage": None, "type": None, "polarity": None})

    assert ablation.main(["passages", f"--corpus={made_up.pages}"], made_up.labels) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "1.0000 with every pattern, on 2 cases"
    assert "-0.5000 without furniture._OPENING_CREDIT" in lines
    assert "+0.0000 without furniture._NOTICE" in lines


def test_authors_are_measured_too(tmp_path, capsys):
    made_up = MadeUp(tmp_path).fill()
    signed = made_up.page(f"www.{OPEN}", html("<h1>Box kites</h1><p>Written by Mara Quill</p>"))
    made_up.add("bylines", signed | {"author": "Mara Quill"})

    assert ablation.main(["authors", f"--corpus={made_up.pages}"], made_up.labels) == 0
    assert "-0.5000 without bylines._CUED" in capsys.readouterr().out


def test_a_missing_corpus_is_a_clear_error(tmp_path, capsys):
    assert ablation.main(["authors", f"--corpus={tmp_path / 'none'}"]) == 2
    assert "there is no corpus" in capsys.readouterr().err
