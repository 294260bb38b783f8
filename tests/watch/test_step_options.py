"""How steps are written, imported and kept secret."""

import json
import stat

import pytest

from webref.errors import InputError
from webref.store.database import Store
from webref.store.watching.listing import list_sites, save_sites
from webref.watching import Site
from webref.watching.lists import read_sites
from webref.watching.scrubbing import Scrubber
from webref.watching.secrets import masked

URL = "https://club.example/"
LOGIN = [{"fill": "#user", "value": "aoi"}, {"fill": "#pw", "value": "hunter2"}, {"click": "button"}]


def steps_of(tmp_path, text):
    (tmp_path / "sites.yaml").write_text(f"url: {URL}\nsteps:\n  - {text}\n")
    return read_sites(str(tmp_path / "sites.yaml")).sites[0].options["steps"]


@pytest.mark.parametrize(
    "text",
    [
        '{fill: "[name = pw]", value: " a = 007"}',
        'fill: ["[name = pw]", " a = 007"]',
        'Fill: {"[name = pw]": " a = 007"}',
        'type: {selector: "[name = pw]", value: " a = 007"}',
        '{action: fill, selector: "[name = pw]", value: " a = 007"}',
        "fill [name = pw] =  a = 007",
    ],
)
def test_a_fill_in_each_spelling(tmp_path, text):
    assert steps_of(tmp_path, text) == [{"fill": "[name = pw]", "value": " a = 007"}]


def test_lines_and_entries_give_the_same_steps():
    site = Site.read({"url": URL, "steps": "goto /in\r\n\r\nwait_for: 2s\noptional click #ok\nselect #n = 3"})
    assert site.options["steps"] == [
        {"go to": "/in"},
        {"wait for": "2s"},
        {"click": "#ok", "optional": True},
        {"select": "#n", "value": "3"},
    ]
    for steps in (site.options["steps"], [step.line for step in site.steps]):
        assert Site.read({"url": URL, "steps": steps}) == site


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("click: #hunter2", "step 1: click needs a selector; in YAML, put quotes"),
        ("fill input hunter2", "step 1: fill needs a value"),
        ("hunter2", "step 1: it names no action; the actions are go to, click"),
        ("clik hunter2", "step 1: `clik` is no action; the actions are go to, click"),
        ("{click: a, press: hunter2}", "several actions"),
        ("{fill: input, value: x,hunter2}", "only `value`"),
        ("{fill: input, value: [hunter2]}", "put quotes"),
        ("{fill: input, value: !hunter2 }", "starts with !"),
        ("{click: a, value: hunter2}", "click takes no value"),
        ("go to: file:///hunter2", "http or https"),
        ("go to: https://aoi:hunter2@club.example/", "without a user name"),
        ("wait: 5000", "in seconds"),
        ("click a\n  - " * 50 + "click a", "50 at most"),
    ],
)
def test_a_bad_step_is_explained_and_never_quoted(tmp_path, text, told):
    with pytest.raises(InputError) as refusal:
        steps_of(tmp_path, text)
    assert told in str(refusal.value) and "hunter2" not in str(refusal.value)


def test_changedetections_steps_are_carried_over_or_named(tmp_path):
    given = [
        ("Goto site", "", ""),
        ("Click element if exists", "#consent", ""),
        ("Enter text in field", "#pw", "hunter2"),
        ("Execute JS", "", "login('hunter2')"),
        ("Press Enter", None, None),
        ("<select> by option text", "/html/body/select", "2026"),
        ("Enter text in field", "#day", "{% now 'utc' %}"),
        ("Wait for text in element", "main", "Orders"),
        ("Goto site", "", ""),
        ("Choose one", "", ""),
    ]
    steps = [dict(zip(("operation", "selector", "optional_value"), step, strict=True)) for step in given]
    (tmp_path / "w.json").write_text(json.dumps({"watching": {"1": {"url": URL, "browser_steps": steps}}}))
    listed = read_sites(str(tmp_path / "w.json"))
    assert [step.line for step in listed.sites[0].steps] == [
        "optional click #consent",
        "fill #pw = hunter2",
        "press Enter",
        "select /html/body/select = 2026",
        "wait for main >> text=Orders",
        f"go to {URL}",
    ]
    assert listed.problems[0].endswith(
        "browser step 4 (Execute JS); browser step 7 (Enter text in field), which has a template"
    )


def test_an_export_has_no_secret_and_keeps_it_when_read_again(project):
    headers = {"Authorization": "Basic hunter2", "Cookie": "id=hunter2", "Accept-Language": "en"}
    (project.folder / "sites.json").write_text(json.dumps({"url": URL, "steps": LOGIN, "headers": headers}))
    project.run("sites", "add", "sites.json")
    exported = project.run("sites", "export").out
    assert "hunter2" not in exported and "aoi" not in exported and "Accept-Language: en" in exported
    (project.folder / "again.yaml").write_text(exported + "  interval: 6h\n")
    assert project.run("sites", "add", "again.yaml").code == 0
    stored = json.loads(project.sql("SELECT options FROM sites")[0][0])
    assert stored == {"steps": LOGIN, "headers": headers, "interval": "6h"}

    elsewhere = project.run(
        "sites", "add", "again.yaml", settings={"WEBREF_DATABASE_URL": "sqlite:///new.db"}
    )
    assert elsewhere.code == 2 and "Authorization: type the value in place of ********" in elsewhere.log


def test_a_masked_value_follows_its_field(tmp_path):
    def saved(*steps):
        with store.write() as connection:
            save_sites(connection, 1, [Site.read({"url": URL, "steps": steps})])
            return [step.value for step in list_sites(connection, 1)[0].site.steps]

    user, password, _ = masked(Site.read({"url": URL, "steps": LOGIN})).steps
    with Store(f"sqlite:///{tmp_path}/webref.db") as store:
        saved(*LOGIN)
        assert saved("click a", password, user) == [None, "hunter2", "aoi"]
        assert saved(user, "fill #corrected = ******** ") == ["aoi", "hunter2"]
        with pytest.raises(InputError, match=r"step 3 \(fill #more\): type the value"):
            saved(user, "fill #corrected = ********", "fill #more = ********")


def test_a_new_store_is_its_owners_alone_and_an_old_one_keeps_its_mode(tmp_path):
    def modes():
        with Store(f"sqlite:///{tmp_path}/webref.db") as store, store.write() as connection:
            save_sites(connection, 1, [Site(url=URL)])
            return {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}

    assert modes() == dict.fromkeys(("webref.db", "webref.db-wal", "webref.db-shm"), 0o600)
    (tmp_path / "webref.db").chmod(0o660)
    assert modes()["webref.db"] == 0o660


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("/in?pw=a%26b+%E9%B6%B4&q=kite#x", "/in?pw=********&q=********#x"),
        ("/in?pw=a%26b%20%92%df", "/in?pw=********"),
        ("/in?next=%2F%3Fpw%3Da%2526b%2B%25E9%25B6%25B4", "/in?next=%2F%3Fpw%3D********"),
        (
            '<input value="a&amp;b 鶴"> {"pw": "a\\u0026b \\u9db4"}',
            '<input value="********"> {"pw": "********"}',
        ),
        ("a kite at /kite?q=kites, data&b 鶴", "a kite at /kite?q=kites, data&b 鶴"),
    ],
)
def test_what_was_typed_is_scrubbed_however_it_was_escaped(text, scrubbed):
    scrubber = Scrubber(["kite"])
    scrubber.add_password("a&b 鶴")
    assert scrubber.line(text) == scrubbed
