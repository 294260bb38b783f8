import pytest

from evaluation import gate
from evaluation.cases import PASSAGES
from evaluation.corpus import Corpus
from evaluation.record import Record
from tests.evaluation.made_up import ASIDE, OLD_NEWS, OPEN, PAGE, TARGET, MadeUp
from tests.support import html

pytestmark = pytest.mark.usefixtures("chromium")


def run(made_up, *words):
    return gate.main([*words, f"--corpus={made_up.pages}"], made_up.root)


def record_of(made_up):
    return Record.load(made_up.root / gate.RECORD)


def mislabel(made_up, host):
    link = {"target": TARGET, "passage": "Flying box kites", "type": "description", "polarity": "neutral"}
    made_up.add("passages", made_up.page(host) | link)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    made_up = MadeUp(tmp_path_factory.mktemp("recorded")).fill()
    assert run(made_up, "--record") == 0
    return made_up


@pytest.fixture
def made_up(recorded, tmp_path):
    return recorded.copy(tmp_path)


def test_every_task_is_scored_through_a_crawl(made_up):
    tasks = record_of(made_up).tasks
    for task, name, value, limit in [
        ("passages", "exact_f1", 1, 0.99),
        ("publisher", "accuracy_en", 1, 0.99),
        ("subject", "accuracy_en", 1, 0.99),
        ("authors", "accuracy_en", 1, 0.99),
        ("dates", "date_en", 1, 0.99),
        ("changes", "text_recall", 1, 0.99),
        ("changes", "false_alerts", 0, 0.01),
        ("changes", "noise_leak", 0, 0.01),
    ]:
        figure = tasks[task].figures[name]
        assert (figure.value, figure.limit, figure.cases) == (value, limit, 1), (task, name)
    assert run(made_up, "passages") == 0


def test_a_worse_product_fails(made_up, capsys):
    assert run(made_up, "passages", "-s", "DOWNLOAD_MAXSIZE=10") == 1
    assert "passages.exact_f1 is 0.0000, past its limit of 0.99" in capsys.readouterr().err


def test_lowering_takes_the_flag(made_up):
    before = record_of(made_up)
    mislabel(made_up, ASIDE)
    assert run(made_up, "passages", "--record") == 1
    assert record_of(made_up) == before
    assert run(made_up, "passages", "--record", "--lower") == 0
    assert record_of(made_up).of("passages").figures["exact_f1"].limit <= 0
    assert record_of(made_up).of("changes") == before.of("changes")
    assert (made_up.root / "README.md").read_text().endswith("--> | 1 | 0.00 | | the paper |\n")


def test_altered_or_missing_pages_and_labels_fail(made_up, capsys):
    (case,) = Corpus(made_up.pages, made_up.labels).set_aside(PASSAGES)
    (made_up.pages / case.file).write_text(PAGE + "<!-- altered -->")
    assert run(made_up, "passages") == 1
    assert "not those that were recorded" in capsys.readouterr().err
    (made_up.pages / case.file).unlink()
    assert run(made_up, "passages") == 2
    assert case.file in capsys.readouterr().err
    (made_up.labels / "pool.jsonl").write_text("")
    assert run(made_up) == 1
    assert "changes.recall is no longer measured" in capsys.readouterr().err


def test_misses_are_shown_for_development_sites_only(made_up, capsys):
    mislabel(made_up, OPEN)
    assert run(made_up, "passages", "--misses") == 2
    assert not capsys.readouterr().out
    assert run(made_up, "passages", "--misses", "--development") == 0
    assert '"want": ["Flying box kites", "neutral"]' in capsys.readouterr().out


def test_peers_are_recorded_beside_our_figures(made_up):
    before = record_of(made_up).of("changes").figures
    assert run(made_up, "authors", "changes", "--peers", "--record") == 0
    record = record_of(made_up)
    assert record.of("authors").peer["accuracy"] == 1
    assert record.of("changes").peer == {"recall": 1, "false_alerts": 0, "text_recall": 1, "noise_leak": 0}
    assert record.of("changes").figures == before


@pytest.mark.parametrize(
    "words",
    ["--lower", "--record --development", "--record -s A=1", "--every 2", "--development --every 0", "kites"],
)
def test_bad_options(made_up, words):
    assert run(made_up, *words.split()) == 2


def test_hot_words_are_read_from_the_digest(tmp_path, capsys):
    def headlines(*texts):
        return html("".join(f"<li><a href='/{len(text)}'>{text}</a></li>" for text in texts))

    made_up = MadeUp(tmp_path).fill()
    story = ["Storm closes the Kestrel Bridge", "Engineers inspect the Kestrel Bridge again", OLD_NEWS]
    before, after = made_up.save(headlines(OLD_NEWS)), made_up.save(headlines(*story))
    site = {"url": f"https://{OPEN}/", "repo": "made/up", "lang": "en"}
    snapshots = [before | {"at": "2026-01-01T12:00:00Z"}, after | {"at": "2026-01-02T12:00:00Z"}]
    made_up.add("news", site | {"snapshots": snapshots})
    event = site | after | {"day": "2026-01-02", "sites": [site["url"]]}
    made_up.add("events", event | {"words": ["Kestrel"]}, event | {"words": ["Ferries"]})
    assert run(made_up, "hot_words", "--development") == 0
    assert capsys.readouterr().out.split() == ["hot_words.recall", "0.500", "2", "cases"]
