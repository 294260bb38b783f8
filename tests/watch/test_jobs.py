"""Jobs on one page, and a lost selector, as their owner meets them."""

from datetime import timedelta

from tests.support.project import NEW_YEAR
from tests.watch.visiting import box

PAGE = "https://tools.example/dl"
JOBS = f"""
name: LTS
url: {PAGE}#a
filter: [css: "#lts", grepi: beta]
---
name: Edge
url: {PAGE}#b
filter: [css: "#edge"]
---
name: Both
url: {PAGE}#b
filter: [css: "#edge, #lts"]
"""


def test_each_job_reports_its_own_part_and_its_owner_hears_of_a_lost_selector(project, webhook):
    def visit(day, name, edge):
        page = box(name, "Version 2.8 is supported") + box("edge", f"Version {edge}")
        archive = project.archive({PAGE: page}, NEW_YEAR + timedelta(days=day))
        items = project.crawl("watch", sites="urls.yaml", settings=archive).items
        return {item["title"]: [change["text"] for change in item["changes"]] for item in items}

    (project.folder / "urls.yaml").write_text(JOBS)
    visit(0, "lts", "3.0")
    project.run("alerts", "add", f"{webhook.origin}/hook")
    project.execute("UPDATE destinations SET due_at = '2999-01-01 00:00:00'")
    assert visit(1, "stable", "3.1 beta") == {
        "LTS": [],
        "Edge": ["Version 3.1 beta"],
        "Both": ["Version 3.1 beta"],
    }
    visit(2, "stable", "3.1 beta")
    rows = project.run("sites").out.splitlines()[1:]
    assert [row.split()[0] for row in rows] == ["failing", "ok", "partial"]
    assert rows[2].endswith("Both (nothing matches the selector #lts)")
    assert visit(3, "lts", "3.1 beta") == {"LTS": [], "Edge": [], "Both": []}
    told = project.sql("SELECT heading, lines FROM outbox WHERE heading LIKE 'Selector%' ORDER BY id")
    assert told == [("Selector lost: Both", '["#lts"]'), ("Selector found: Both", '["#lts"]')]


def test_a_page_s_scripts_see_each_site_s_route(project, server, chromium):
    script = "<script>document.write(`<title>${location.hash}</title>`)</script>"
    server.pages = {"/": f"{script}<p>Kite sale</p>"}
    (project.folder / "sites.csv").write_text(
        "url,render,drop\n"
        + "".join(f"{server.url('/')}#/{row}\n" for row in ("news,y", "jobs,y", "jobs,y,nav"))
    )
    items = project.crawl("watch", sites="sites.csv", settings={"WEBREF_RENDER": "auto"}).items
    titles = {item["url"].partition("#")[2]: item["title"] for item in items}
    assert titles == {"/news": "#/news", "/jobs": "#/jobs", "/jobs:~:2": "#/jobs"}
