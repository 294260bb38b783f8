"""`scrapy train` and `scrapy grid`."""

import json
import struct
import subprocess
import sys
import zipfile

import pytest

from evaluation.training.publisher.examples import Example
from evaluation.training.publisher.labels import read_labels
from tests.support import Project, html
from tests.support.project import ROOT
from webref.analysis.publisher import load_model
from webref.errors import InputError
from webref.page import Page
from webref.text.words import get_tokenizer

TEXT = "<p>The kite is made of paper and bamboo, and it flies well in a light wind.</p>" * 6
NAMES = "Alder Birch Cedar Damson Elm Fir Gorse Hazel Ivy Juniper Kauri Larch Maple Nutmeg Oak".split()


def custodian_page(name):
    """Signed in a way that no rule knows, so only training can teach it."""
    return html(f"{TEXT}<footer>Custodian ~ {name} Workshop ~ est. long ago</footer>", "How to fly")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    pytest.importorskip("sklearn")
    project = Project(tmp_path_factory.mktemp("train"))
    lines = []
    for number, name in enumerate(NAMES):
        (project.folder / f"{name}.html").write_text(custodian_page(name))
        label = {"publishers": [f"{name} Workshop"], "kind": "nonprofit", "file": f"{name}.html"}
        lines.append(json.dumps({"url": f"https://site{number}.example/a", **label}))
    (project.folder / "labels.jsonl").write_text("\n".join(lines))
    (project.folder / "reversed.jsonl").write_text("\r\n".join(reversed(lines)), encoding="utf-16")
    result = project.run("train", "labels.jsonl", "-o", "one.zip")
    assert (result.code, result.log) == (0, "")
    return project, result.out


def test_a_model_of_ones_own_learns_what_the_shipped_one_does_not_know(trained):
    project, _ = trained
    url = "https://unseen.example/a"
    archive = project.archive({url: custodian_page("Quince")})
    shipped = project.crawl("profile", urls=url, settings=archive).items[0]
    own = project.crawl("profile", urls=url, settings=archive | {"WEBREF_PUBLISHER_MODEL": "one.zip"}).items[
        0
    ]
    assert (own["publisher"], own["publisher_kind"]) == ("Quince Workshop", "nonprofit")
    assert shipped["publisher_kind"] != "nonprofit"


def test_it_prints_cross_validated_figures(trained):
    rows = {line[:34].strip(): line[34:].split() for line in trained[1].splitlines()}
    assert {"stage 1, 5x5, not rendered", "stage 1, 10x10, not rendered", "stage 2 alone"} < rows.keys()
    assert rows["stages 1 and 2"][:3] == rows["all signals"][:3] == ["1.00"] * 3


def test_the_same_labels_give_the_same_bytes(trained):
    project, _ = trained
    assert project.run("train", "reversed.jsonl", "-o", "two.zip", "--no-figures").code == 0
    assert (project.folder / "one.zip").read_bytes() == (project.folder / "two.zip").read_bytes()


def test_words_of_a_single_site_stay_out_of_the_model(trained):
    with zipfile.ZipFile(trained[0].folder / "one.zip") as model:
        content = b"".join(map(model.read, model.namelist()))
    assert b"=custodian" in content
    assert b"=juniper" not in content


def test_folds_share_no_site():
    folds = pytest.importorskip("evaluation.training.fitting").folds
    urls = [f"https://{host}.site{number}.example/" for number in range(7) for host in ("www", "blog")]
    examples = [Example(Page("", url), [], None, get_tokenizer()) for url in urls]
    splits = list(folds(examples, 5))
    assert sorted(id(example) for _, unseen in splits for example in unseen) == sorted(map(id, examples))
    for seen, unseen in splits:
        assert not {example.site for example in seen} & {example.site for example in unseen}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no label"),
        ("url,publishers", "labels.jsonl:1: each line must be one JSON object"),
        ('\n{"url": "https://a.example/"}', "labels.jsonl:2: publishers: Field required"),
        ('{"url": "ftp://a.example/", "publishers": []}', "only http and https"),
        ('{"url": "a.example", "publishers": ["A"], "kind": "firm"}', "kind: Input should be 'company'"),
        (
            '{"url": "a.example", "publishers": []}\n{"url": "b.example", "publishers": [], "file": "b"}',
            "for every page or for none",
        ),
    ],
)
def test_bad_labels_are_named(tmp_path, content, message):
    (tmp_path / "labels.jsonl").write_text(content)
    with pytest.raises(InputError, match=message):
        read_labels(str(tmp_path / "labels.jsonl"))


def test_the_shipped_model_is_small_and_works_from_a_zip_without_scikit_learn(tmp_path):
    assert len(load_model().packed().to_bytes()) < 400_000
    with zipfile.ZipFile(tmp_path / "webref.egg", "w") as egg:
        for path in (ROOT / "webref").rglob("*"):
            if path.is_file() and path.suffix != ".pyc":
                egg.write(path, path.relative_to(ROOT))
    script = """
import sys
sys.path.insert(0, "webref.egg")
import webref.analysis.publisher as publisher, webref.page as page, webref.text.words as words
found = publisher.find_publisher(page.Page("© 2024 Acme Inc.", "https://a.example/"), words.get_tokenizer())
print(found.name, "webref.egg" in publisher.__file__, {"sklearn", "scipy"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "Acme Inc. True set()\n", done.stderr


@pytest.mark.usefixtures("chromium")
def test_grid_draws_over_the_whole_page(project):
    url = "https://site.example/"
    page = html(f"<div style='height:2000px'>{TEXT}</div><footer>© 2024 Harbour &amp; Sons Ltd</footer>")
    result = project.run("grid", url, settings=project.archive({url: page}) | {"WEBREF_RENDER": None})
    assert (result.code, result.log) == (0, "")
    assert result.out.startswith("Harbour & Sons Ltd (company, confidence 0.9")
    width, height = struct.unpack(">II", (project.folder / "grid.png").read_bytes()[16:24])
    assert width == 1280 and height > 2050
    assert not (project.folder / "webref.db").exists()


def test_grid_says_why_it_cannot_draw(project):
    result = project.run(
        "grid", "https://site.example/", settings=project.archive({"https://a.example/": TEXT})
    )
    assert (result.code, result.log) == (1, "webref: cannot draw https://site.example/: HTTP 404\n")
    assert not (project.folder / "grid.png").exists()
