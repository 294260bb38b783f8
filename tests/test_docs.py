"""Runs the commands in the README and docs/, and follows their links."""

import importlib
import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
import xlsxwriter

from tests.support import Project, Reply, html
from tests.support.project import ROOT
from tests.support.services import free_port, is_listening, wait_until

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# These need a machine of their own. .ci/run runs the first, and tests/operations/test_install.py the rest.
RUN_ELSEWHERE = ("make ", ". .venv/", "pip install", "scrapyd-deploy", "curl http://127.0.0.1:6800/")
SUBCOMMAND = re.compile(r"^(?:scrapy|webref) ((?:crawl )?\w+)")
TARGETS = [
    "https://example.com/",
    "https://example.org/guide",
    "https://kite.example/",
    "https://ours.example/",
]
SITES = [f"https://{name}.example/" for name in ("a", "blog", "kitehub", "old", "mill", "dock", "farm")]
OTHERS = [
    "https://b.example/news",
    "https://shop.example/news",
    "https://city.example/notices",
    "https://news.example/",
    "https://garden.example/roses",
]


def blocks(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = (line.strip() for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines())
    return [line for line in lines if line and not line.startswith(RUN_ELSEWHERE)]


def made_up_page(url):
    name = url.split("/")[2].split(".")[0].title()
    links = "".join(f'<p>A clear <a href="{target}">guide to kites</a>.</p>' for target in TARGETS)
    return html(f'<h1>{name}</h1><div id="news">{links}</div><footer>© 2026 {name} Inc.</footer>', name)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The files that the examples name, a store with something in it, and their web as an archive."""
    folder = tmp_path_factory.mktemp("home")
    project = Project(folder)
    web = {url: made_up_page(url) for url in TARGETS + SITES + OTHERS}
    web["https://blog.example/sitemap.xml"] = Reply(f"<urlset><url><loc>{SITES[1]}</loc></url></urlset>")
    project.archive(web)["WEBREF_ARCHIVE"].rename(folder / "crawl.warc.gz")
    names = {url: url.split("/")[2].split(".")[0].title() for url in SITES}
    labels = [
        {"url": url, "file": f"{name}.html", "publishers": [f"{name} Inc."]} for url, name in names.items()
    ]
    files = {f"{name}.html": web[url] for url, name in names.items()} | {
        "urls.txt": SITES[0],
        "targets.txt": TARGETS[0],
        "export.csv": f"Linking page,Last crawled\n{SITES[1]},2026-01-01",
        "ahrefs-backlinks.csv": f"Referring page URL,Target URL\n{SITES[1]},{TARGETS[3]}",
        "labels.jsonl": "\n".join(map(json.dumps, labels)),
        "sites.yaml": blocks(ROOT / "docs/watching.md", "yaml")[0],
        "layout.xsl": blocks(ROOT / "docs/digest.md", "xml")[0],
        "forum.py": blocks(ROOT / "docs/sources.md", "python")[0],
        "news.yaml": f"category: News/Tech\nsites: [{OTHERS[0]}]",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    with xlsxwriter.Workbook(folder / "clients.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["Home page", SITES[0]])
    project.crawl("watch", sites="news.yaml", settings={"WEBREF_ARCHIVE": "crawl.warc.gz"})
    (folder / "demo-output").mkdir()
    for copy in ("demo-output/demo.db", "open.db"):
        shutil.copy(folder / "webref.db", folder / copy)
    return folder


def first_uses():
    """The first example of each subcommand and spider."""
    lines = [line for page in PAGES for line in commands(page)]
    return {match[1]: line for line in reversed(lines) if (match := SUBCOMMAND.search(line))}.values()


@pytest.mark.usefixtures("chromium")
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands(page, home, project, webhook):
    shutil.copytree(home, project.folder, dirs_exist_ok=True)
    # The archive answers for every site and backlink source, and the webhook for every alert.
    project.settings, project.environment["WEBREF_ARCHIVE"] = {}, "crawl.warc.gz"
    with ExitStack() as servers:
        for line in commands(page):
            project.cold = line in first_uses()
            line = line.replace("https://hooks.mihon.example/webref", webhook.url("/hook"))
            if line.startswith("export "):
                project.environment.update([words_of(line, project)[1].split("=", 1)])
            elif "scrapy serve" in line:
                servers.enter_context(served(line, project))
            elif line.startswith("curl "):
                # On a store without accounts, which needs no token.
                with served("scrapy serve -s WEBREF_DATABASE_URL=sqlite:///open.db", project) as port:
                    shell(line.replace(":8000/", f":{port}/") + " --fail-with-body", project)
            elif line.startswith(("scrapy ", "webref ")) and not re.search(r" [|>] ", line):
                done = project.run(*words_of(line, project)[1:], input="a long password\n")
                assert done.code == 0 and "Traceback" not in done.log, f"{line}\n{done.out}{done.log}"
            else:
                shell(line, project)


def shell(line, project):
    script = f'set -e -o pipefail; scrapy() {{ "$0" -m scrapy "$@"; }}\n{line}'
    options = {"cwd": project.folder, "env": project.environment, "text": True, "capture_output": True}
    done = subprocess.run(["bash", "-c", script, sys.executable], **options)
    assert done.returncode == 0 and "Traceback" not in done.stderr, f"{line}\n{done.stdout}{done.stderr}"
    return done.stdout


def words_of(line, project):
    """As a shell splits them, so that an example's quoting is tested too."""
    return shell(f"printf '%s\\0' {line}", project).split("\0")[:-1]


@contextmanager
def served(line, project):
    """On loopback and a free port, and starting no crawl, whatever the example asks for."""
    port, words = free_port(), words_of(line, project)
    program, usual = words.index("scrapy"), project.environment
    project.environment = usual | dict(word.split("=", 1) for word in words[:program])
    where = ["--host", "127.0.0.1", "--port", port, "--no-schedule"]
    server = project.start(*words[program + 1 :], *where, stdout=None, stderr=None)
    project.environment = usual
    try:
        wait_until(lambda: server.poll() is not None or is_listening(port))
        assert server.poll() is None, line
        yield port
    finally:
        server.terminate()
        server.wait()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_modules_exist(page):
    text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / path if path else page
        assert linked.exists(), path
        if heading:
            assert re.search(
                rf"^#+ {heading.replace('-', '.')}$", linked.read_text(), re.IGNORECASE | re.MULTILINE
            )
    for module in re.findall(r"python -m ((?:benchmarks|evaluation)(?:\.\w+)+)", page.read_text()):
        assert importlib.import_module(module).__doc__


def test_the_architecture_page_names_every_package():
    text = (ROOT / "docs/architecture.md").read_text()
    packages = {f"{path.parent.relative_to(ROOT)}/" for path in ROOT.glob("webref*/*/__init__.py")}
    assert {path for path in re.findall(r"`(webref\w*/[^`]*)`", text) if path.endswith("/")} == {
        *packages,
        "webref_spiders/",
    }
