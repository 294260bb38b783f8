"""Observes what is public, as {name: facts in order}. `python surface.py ARCHIVE` prints it as JSON.

Facts whose order means nothing are sorted.
"""

import csv
import dataclasses
import inspect
import io
import json
import os
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import openpyxl
from fastapi import FastAPI
from lxml import etree
from scrapy.cmdline import execute
from scrapy.settings import BaseSettings
from scrapy.spiderloader import SpiderLoader
from scrapy.utils.project import get_project_settings

from webref.config import Config
from webref.store.database import Store
from webref.watching import Site
from webref.web.app import create_app
from webref.web.pages import ROUTERS
from webref_spiders import sources

TARGET = "https://lamp.example/terms"
SERVICES = "hackernews,wikipedia,stackexchange,hatena,qiita,bluesky,webmention,searxng"
DIGEST = ("digest", "--until", "2026-01-10")
FORMATS = {
    DIGEST: "text md html json xml",
    ("report", TARGET): "text txt markdown md html json",
    ("export", "references"): "csv xlsx json jsonl",
}
COMMAND_LINES = [
    *("accounts list", "alerts list", "filters list", "sites", "sites list", "sites export"),
    *("atom changes", "atom references", f"history {TARGET}", "digest --lang ja"),
    *("digest --days none", "export nothing", "report", "sites --nonsense", "crawl watch -a nonsense=1"),
    "sites -s WEBREF_RENDER=sometimes",
    "sites -s WEBREF_DATABASE_URL=sqlite:///absent.db",
]


def run(words):
    with Path("output").open("w") as out, redirect_stdout(out), redirect_stderr(io.StringIO()):
        try:
            execute(["scrapy", *words])
        except SystemExit as stop:
            return stop.code or 0


def scrapy(*words):
    """The exit status and the output. Only a crawl needs a process of its own."""
    if words[0] != "crawl":
        status = run(words)
    elif child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    else:
        os._exit(run(words))
    return status, Path("output").read_text(errors="replace")


def source_settings(archive):
    """Those that the services look up as they are set up. The last lacks its address, so no crawl starts."""
    look_up = BaseSettings.__getitem__
    with patch.object(BaseSettings, "__getitem__", lambda self, name: print(name) or look_up(self, name)):
        arguments = [
            "-a",
            f"targets={TARGET}",
            "-a",
            f"sources={SERVICES}",
            "-s",
            f"WEBREF_ARCHIVE={archive}",
        ]
        _, names = scrapy("crawl", "references", *arguments)
    yield "settings that are read", sorted(set(re.findall(r"^WEBREF_\w+", names, re.M)))


def commands():
    ours = Path(sources.__file__).parents[1] / "commands"
    names = [
        name for name in re.findall(r"^  (\w+)  ", scrapy("-h")[1], re.M) if (ours / f"{name}.py").exists()
    ]
    for name in names:
        usage, _, options = scrapy(name, "-h")[1].partition("Global Options")[0].partition("\n\n")
        heads = " ".join(re.findall(r"^  (-.*?)(?:  |$)", options, re.M))
        actions = re.findall(r"(?<![\w.-])[a-z]+\b", usage.partition(f" {name}")[2])
        yield f"command {name}", sorted({*re.findall(r"(?<!\S)--?[\w-]+", heads), *actions} - {"options"})
    lines = [line.split() for line in COMMAND_LINES]
    lines += [[*words, "--format", name] for words, names in FORMATS.items() for name in names.split()]
    yield "exit statuses", sorted(f"{' '.join(words)}: {scrapy(*words)[0]}" for words in lines)


def choices(name, schema):
    """A value's name, its default, and each word that it may be."""
    yield name
    if schema.get("default") is not None:
        yield f"{name} defaults to {json.dumps(schema['default'])}"
    for variant in (schema, *schema.get("anyOf", ())):
        yield from (f"{name} may be {word}" for word in variant.get("enum", ()))


def options(model, spell=str):
    schema = model.model_json_schema()
    facts = [fact for name, one in schema["properties"].items() for fact in choices(spell(name), one)]
    return sorted(
        facts + [f"{name} is optional" for name in schema["properties"].keys() - schema.get("required", ())]
    )


def inputs():
    loader = SpiderLoader.from_settings(get_project_settings())
    for name in loader.list():
        yield f"spider {name}", options(loader.load(name).arguments_class)
    yield (
        "settings",
        [fact for fact in options(Config, lambda name: f"WEBREF_{name.upper()}") if "optional" not in fact],
    )
    yield "sites file", options(Site)


def keys(label, members):
    """The keys at each path of a tree. `members` gives (path, keys) for each of its nodes."""
    merged = {}
    for path, names in members:
        known, place = merged.setdefault(f"{label} {path}", []), 0
        for name in names:
            if name not in known:
                known.insert(place, name)
            place = known.index(name) + 1
    return ((path, names) for path, names in merged.items() if names)


def json_members(value, path="/"):
    if isinstance(value, dict):
        yield path, list(value)
        for name, member in value.items():
            yield from json_members(member, f"{path}{name}/")
    elif isinstance(value, list):
        for member in value:
            yield from json_members(member, path)


def xml_members(element, path="/"):
    path += f"{element.tag}/"
    yield path, [child.tag for child in element]
    for child in element:
        yield from xml_members(child, path)


def files():
    for kind in ("references", "profiles", "visits"):
        for extension in ("csv", "xlsx", "json"):
            scrapy("export", kind, "-O", f"{kind}.{extension}")
        yield from written(f"export {kind}", kind)
    yield from keys("report JSON", json_members(json.loads(scrapy("report", TARGET, "--format", "json")[1])))
    yield from keys("history JSON", json_members(json.loads(scrapy("history", "shop.example", "--json")[1])))
    yield from keys("digest JSON", json_members(json.loads(scrapy(*DIGEST, "--format", "json")[1])))
    yield from keys(
        "digest XML", xml_members(etree.fromstring(scrapy(*DIGEST, "--format", "xml")[1].encode()))
    )


def feeds(archive):
    for spider, argument in {"references": "targets", "profile": "urls", "watch": "sites"}.items():
        outputs = [word for extension in ("csv", "xlsx", "json") for word in ("-O", f"{spider}.{extension}")]
        settings = ["-s", f"WEBREF_ARCHIVE={archive}", "-s", "WEBREF_DATABASE_URL=sqlite:///feeds.db"]
        status, _ = scrapy("crawl", spider, "-a", f"{argument}={TARGET}", *outputs, *settings)
        yield f"exit status of {spider}", [status]
        yield from written(f"feed {spider}", spider, depth=1)


def written(label, stem, depth=9):
    with Path(f"{stem}.csv").open(encoding="utf-8-sig") as file:
        yield f"columns of {label} CSV", next(csv.reader(file))
    yield f"columns of {label} XLSX", list(next(openpyxl.load_workbook(f"{stem}.xlsx").active.values))
    members = json_members(json.loads(Path(f"{stem}.json").read_text()))
    yield from keys(f"{label} JSON", (member for member in members if member[0].count("/") <= depth))


def fields(schema, document, path=""):
    """(path, names) for each object in an OpenAPI schema, whatever its models are called."""
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    if properties := schema.get("properties"):
        yield path or "/", list(properties)
        for name, member in properties.items():
            yield from fields(member, document, f"{path}/{name}")
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from fields(inner, document, path)


def routes(database_url):
    pages = FastAPI()
    for router in ROUTERS:
        pages.include_router(router)
    with Store(database_url) as store:
        api = create_app(store, Config(), None).openapi()
    for document in (pages.openapi(), api):
        for path, methods in document["paths"].items():
            for method, operation in methods.items():
                route = f"{method.upper()} {re.sub(r'{[^}]*}', '{}', path)}"
                query = [one for one in operation.get("parameters", ()) if one["in"] == "query"]
                yield route, sorted(fact for one in query for fact in choices(one["name"], one["schema"]))
                bodies = {"request": operation.get("requestBody", {})} | operation["responses"]
                for name, body in bodies.items():
                    if document is api and name != "422":
                        schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                        yield f"{route} {name}", []
                        for place, names in fields(schema, document):
                            # A list's records are also its CSV and XLSX rows.
                            yield f"{'columns of ' * (place == '/items')}{route} {name} {place}", names


def source_interface():
    yield "webref_spiders.sources", sorted(sources.__all__)
    for name in sources.__all__:
        kind = getattr(sources, name)
        yield f"sources.{name}", sorted(member for member in vars(kind) if not member.startswith("_"))
        if dataclasses.is_dataclass(kind):
            yield f"columns of sources.{name}()", [field.name for field in dataclasses.fields(kind)]
        for member, function in vars(kind).items():
            if inspect.isfunction(function) and not member.startswith("_"):
                yield f"columns of sources.{name}.{member}()", list(inspect.signature(function).parameters)


if __name__ == "__main__":
    store, archive = os.environ["WEBREF_DATABASE_URL"], sys.argv[1]
    parts = (
        inputs(),
        source_interface(),
        commands(),
        files(),
        routes(store),
        feeds(archive),
        source_settings(archive),
    )
    surface = {name: facts for part in parts for name, facts in part}
    print("{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(surface[name])}" for name in surface) + "\n}")
