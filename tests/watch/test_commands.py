import pytest

from webref.watching.lists import read_sites


def test_sites_are_added_exported_and_removed(project):
    path = project.folder / "sites.yaml"
    path.write_text(
        "sites:\n- url: a.example\n  interval: 2d\n  category: 店/凧\n- b.example\n", encoding="utf-8"
    )
    assert project.run("sites", "add", path).out == "Sites saved: 2\n"
    refused = project.run("sites", "remove", "b.example", "c.example")
    assert (refused.code, refused.log) == (2, "webref: c.example is not watched; nothing was removed\n")
    assert project.run("sites", "remove", "http://www.b.example/").code == 0
    kept = read_sites(str(path)).sites[:1]
    path.write_text(project.run("sites", "export").out, encoding="utf-8")
    assert read_sites(str(path)).sites == kept


def test_prune_keeps_the_baseline(project):
    def visit(page):
        settings = project.archive({"https://a.example/": page})
        return project.crawl("watch", sites="https://a.example/", settings=settings).items[0]

    visit("<p>Kite sale</p>")
    assert "visits 0," in project.run("prune", "--before", "2026-01-01").out
    assert "visits 1," in project.run("prune", "--before", "2026/1/2").out
    assert [change["text"] for change in visit("<p>Kite sale<p>Lamp recall")["changes"]] == ["Lamp recall"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["prune", "--days", "-3"], "--days must be a whole number"),
        (["history", "a.example"], "there is no store"),
        (["crawl", "watch", "-a", "sites=nowhere.yaml"], "sites: nowhere.yaml: no such file"),
    ],
)
def test_bad_input_is_one_line_and_makes_no_store(project, words, message):
    result = project.run(*words)
    assert result.code and message in result.log and result.log.count("\n") == 1
    assert not (project.folder / "webref.db").exists()
