"""Every trainer of `make models`, on a made-up corpus."""

import pytest

from evaluation.cases import PUBLISHER
from evaluation.corpus import Corpus
from evaluation.label_files import add_labels
from tests.support import html
from webref.learning.model import shipped_model

pytest.importorskip("sklearn")
from evaluation.training import pages
from evaluation.training.__main__ import TRAINERS

pytestmark = pytest.mark.usefixtures("chromium")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (labels := folder / "labels").mkdir()
    for name in ("pool", "changes", "mentions"):
        (labels / f"{name}.jsonl").touch()
    (folder / "a.css").write_text("p { margin: 0 }")
    for name in ("Alder", "Birch", "Cedar", "Damson", "Hazel", "Larch"):
        body = f'<p>I love <a href="https://reel.example/">this reel</a>.<footer>© 2024 {name} Ltd</footer>'
        (folder / f"{name}.html").write_text(html(body, f"Kite reels | {name}"))
        page = {"url": f"https://{name.lower()}.example/a", "file": f"{name}.html", "lang": "en"}
        page |= dict.fromkeys(("repo", "commit", "path"), name)
        passage = {"passage": "I love this reel.", "type": "content_opinion", "polarity": "positive"}
        add_labels("passages", [page | passage | {"target": "https://reel.example/"}], folder, labels)
        site = {"publishers": [f"{name} Ltd"], "site_name": name, "kind": "company", "explicit": True}
        site["styles"] = [{"url": f"https://{name.lower()}.example/a.css", "file": "a.css"}] * (name < "L")
        add_labels("publisher", [page | site | {"subjects": ["Kite reels"]}], folder, labels)
    return Corpus(folder, labels)


@pytest.mark.parametrize("name", ["passages", "opinion", "publisher", "subject"])
def test_a_trainer_makes_all_that_is_shipped_and_the_same_again(corpus, name):
    trainer = TRAINERS[name]
    model, shipped = trainer.train(corpus), shipped_model(trainer.package)
    for part in ("weights", "forests", "attachments"):
        assert getattr(model, part).keys() == getattr(shipped, part).keys()
        assert all(getattr(model, part).values())
    assert trainer.train(corpus).to_bytes() == model.to_bytes()


def test_a_page_is_measured_once_and_only_with_its_style_sheets(corpus, capsys):
    def layouts():
        return [page.layout for _, page in pages.laid_out_pages(corpus, corpus.development(PUBLISHER))]

    first = layouts()
    capsys.readouterr()
    assert len(first) == 6 and len([layout for layout in first if layout and layout.texts]) == 5
    assert layouts() == first
    assert "Measuring" not in capsys.readouterr().out
