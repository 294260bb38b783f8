import json
import re

from evaluation.reader.__main__ import main
from tests.evaluation.made_up import ASIDE, TARGET, MadeUp
from tests.support import html

PASSAGE = "Akari is a lamp. The dog slept."
PAGE = html(f"<p>{PASSAGE}</p><h2>Later</h2><p>We sold Akari, and read <a href='{TARGET}'>a guide</a>.</p>")


def test_only_the_labelled_prompts_are_recorded_and_their_answers_are_what_is_scored(tmp_path, capsys):
    made_up, folder = MadeUp(tmp_path).fill(), tmp_path / "batches"
    label = {"name": "Akari", "passage": PASSAGE, "type": "content_opinion", "polarity": "negative"}
    made_up.add("mentions", made_up.page(ASIDE, PAGE) | {"url": f"https://{ASIDE}/lamp"} | label)
    (made_up.root / "evaluation/reader").mkdir()

    def run(*words):
        options = [] if words[0] == "add" else ["--task=mentions", f"--corpus={made_up.pages}"]
        assert main([*map(str, words), *options], made_up.root) == 0
        return capsys.readouterr().out

    run("record", folder)
    [batch] = folder.glob("*.txt")
    assert re.findall("^## .*|⟦Akari.*", batch.read_text(), re.MULTILINE) == ["## 1", "⟦Akari⟧ is a lamp."]
    before = run("score", "all")
    assert re.search(r"complaints_found +0.000", before) and "1 without an answer" in before

    batch.with_suffix(".answers").write_text("1 1 99 complaint\n")
    assert "not among the choices" in run("add", folder)
    batch.with_suffix(".answers").write_text("1 1 2 Complaint\n")
    assert run("add", folder) == "1 answers were saved\n"
    saved = json.loads((made_up.root / "evaluation/reader/answers.jsonl").read_text())
    assert saved["chosen"] == [0, 1, 2] and re.fullmatch("[0-9a-f]+", saved["prompt"]) and len(saved) == 2
    after = run("score", "all")
    for figure in ("overlap", "complaints_found", "decided_by_reader"):
        assert re.search(rf"mentions.{figure} +1.000", after), after
