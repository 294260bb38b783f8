"""An expression that would never end fails its own site, and holds up nothing else."""

import re
import signal
import time
from functools import partial

import psutil
import pytest
import yaml

from tests.pdfs.made import spinning
from tests.support import Reply
from tests.watch.runaways import PAGE, PROSE, REGEX, RUNAWAYS, XPATH
from tests.watch.visiting import URL, Visitor
from webref.bounded.allowances import Allowance, Attempt, Budget, Task, TooSlowError, WouldBlockError, bounded
from webref.errors import PageError
from webref.output.reasons import explain
from webref.output.translation import translator
from webref.page import Page
from webref.watching import Site
from webref.watching.marking import MarkedPage, match_counts
from webref.watching.selectors import narrow


def within(seconds, work, *arguments, **options):
    return Allowance(Budget(seconds)).run(partial(work, *arguments, **options))


def write_sites(project, sites):
    (project.folder / "sites.yaml").write_text(yaml.safe_dump(sites))
    return "sites.yaml"


@pytest.mark.parametrize("options", RUNAWAYS)
def test_the_reason_names_it_in_both_languages(options):
    reason, [given] = within(0.1, Visitor(**options), PAGE), options.values()
    assert reason.endswith(f"{given} takes too long")
    for language, words in (("en", "takes too long"), ("ja", "時間がかかりすぎます")):
        said = explain(reason, translator(language))
        assert given in said.what and words in said.what and said.advice


def test_a_selector_is_checked_without_running_away():
    endless = "//*" + "[count(//*|//node()" * 40 + ")]" * 40
    Site.read({"url": URL, "include": [endless, f'//*[re:test("{"a" * 60}!", "^(a+)+$")]']})


def test_an_error_within_a_selector_is_the_pages():
    with pytest.raises(PageError, match="a selector cannot be applied"):
        narrow(Page(PAGE, URL), ('//p[re:test(., "(")]',), ())


@pytest.mark.parametrize(
    "expression", [r"(?<=of )the|\bNotice\b", r"(\w)\1", r"(?i)[[:alpha:]ſ]+", r"x*", r"(?P<a>e)?(?(a)r|o)"]
)
@pytest.mark.filterwarnings("ignore:Possible nested set")
def test_results_are_pythons_own_wherever_it_runs(expression):
    [pattern], text = Site.read({"url": URL, "ignore": f"/{expression}/"}).ignored, f"{PROSE} \ud800 a:]"
    work = partial(pattern.sub, "", text)
    assert Attempt().run(work) == within(5, work) == re.sub(expression, "", text)


def test_ordinary_options_need_no_worker():
    visit = Visitor(include=["#news", "div.a > p"], drop=".ad", ignore=r"/Notice \d+/", ignore_words="by *")
    assert Attempt().run(partial(visit, PAGE)) == []
    for options in RUNAWAYS:
        with pytest.raises(WouldBlockError):
            Attempt().run(partial(Visitor(**options), PAGE))
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)


def test_the_time_of_many_short_calls_adds_up():
    slow = "".join(f"<p>{'a' * 17}{number}!</p>" for number in range(500))
    assert within(0.1, Visitor(ignore="/(a+)+b/"), slow).endswith("takes too long")


def test_what_ran_away_gets_less_time_and_the_rest_does_not():
    budget, task, other = Budget(0.2), Task("it", "re:match"), Task("another", "re:match")
    limits = []
    for _ in range(11):
        limits.append(budget.limit_of(task))
        with pytest.raises(TooSlowError):
            Allowance(budget).run(partial(bounded, task, "(a+)+b", "a" * 50))
    assert limits == [0.2, *[0.02] * 9, 0.002] and budget.limit_of(other) == 0.2
    budget.overruns.update(["a second", "a third"])
    assert budget.limit_of(other) == 0.02


def test_memory_is_limited_too():
    with pytest.raises(PageError, match="too much memory"):
        bounded(Task("it", "builtins:bytearray"), 2**31)


@pytest.mark.parametrize("options", RUNAWAYS)
def test_an_edit_mends_a_site_whose_page_outgrew_its_expression(options):
    visit = Visitor(**options)
    assert within(5, visit, "<h1>Pier</h1><p>Fares updated</p>") == []
    page = f"<h1>Pier</h1><p>Fares updated</p>{PAGE}"
    assert within(0.2, visit, page).endswith("takes too long")
    assert within(0.2, visit, page, **dict.fromkeys(options)) == []
    assert visit(f"{page}<p>The pier is closed</p>") == ["added The pier is closed"]


@pytest.mark.parametrize("options", RUNAWAYS)
def test_the_previews_counts_end(options):
    with pytest.raises(TooSlowError):
        within(0.1, match_counts, [MarkedPage(PAGE, URL, "page")], Site.read({"url": URL} | options))


def test_only_its_own_sites_fail(project, server):
    server.pages = {f"/{number}": PAGE for number in range(8)} | {"/short": "<p>Pier</p><p>Fares updated</p>"}
    options = [
        *RUNAWAYS,
        {"ignore": REGEX},
        {},
        {"include": "//p[2]"},
        {"ignore": "/Notice/"},
        {"ignore": REGEX},
    ]
    sites = [{"url": server.url(path)} | each for path, each in zip(server.pages, options, strict=True)]
    run = project.crawl(
        "watch", sites=write_sites(project, sites), settings={"WEBREF_EXPRESSION_TIMEOUT": 0.5}
    )
    by_url = {item["url"]: item for item in run.items}
    items = [by_url[site["url"]] for site in sites]
    assert [item["status"] for item in items] == ["failed"] * 5 + ["baseline"] * 4
    assert all(item["reason"].endswith("takes too long") for item in items[:5])
    assert project.sql("SELECT count(*) FROM sites WHERE reason LIKE '%takes too long'") == [(5,)]


def test_others_are_saved_meanwhile_and_sigterm_leaves_it_due(project, server):
    server.pages = {"/a.pdf": Reply(spinning())} | {f"/{number}": PAGE for number in range(5)}
    sites = [
        {"url": server.url(path)} | each for path, each in zip(server.pages, [{}, *RUNAWAYS, {}], strict=True)
    ]
    assert project.run("sites", "add", write_sites(project, sites)).code == 0
    process = project.start("crawl", "watch", settings={"WEBREF_EXPRESSION_TIMEOUT": 600})
    try:
        deadline = time.monotonic() + 60
        while not (
            project.sql("SELECT 1 FROM sites WHERE status = 'baseline'")
            and (workers := psutil.Process(process.pid).children())
        ):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        process.send_signal(signal.SIGTERM)
        _, log = process.communicate(timeout=30)
    finally:
        process.kill()
    assert process.returncode == 1 and "stopped before the end" in log and "Traceback" not in log
    assert "failed" not in project.sql("SELECT CAST(counts AS TEXT) FROM runs")[0][0]
    assert project.sql("SELECT count(*) FROM sites WHERE due_at IS NULL AND failures = 0") == [(5,)]
    assert not psutil.wait_procs(workers, timeout=10)[1]


def test_a_steps_selector_ends(project, server, chromium):
    server.pages = {"/": PAGE, "/other": PAGE}
    sites = [
        {"url": server.url("/"), "steps": [{"click": XPATH}]},
        {"url": server.url("/other"), "steps": [{"wait for": "#news"}], "include": "//p[1]"},
    ]
    settings = {"WEBREF_RENDER": "auto", "WEBREF_RENDER_TIMEOUT": 8}
    items = project.crawl("watch", sites=write_sites(project, sites), settings=settings).items
    assert {item["url"]: (item["status"], (item["reason"] or "")[:6]) for item in items} == {
        server.url("/"): ("failed", "step 1"),
        server.url("/other"): ("baseline", ""),
    }
