"""Imports run one way."""

import ast

import pytest

from tests.support.project import ROOT


def imported_by(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield path, node.module or ""


def offenders(package, forbidden):
    found = list(imported_by(package))
    assert found
    return [
        f"{path.relative_to(ROOT)}: {name}"
        for path, name in found
        if any(f"{name}.".startswith(f"{start}.") for start in forbidden)
    ]


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("webref", ["scrapy", "scrapy_playwright", "playwright", "twisted", "webref_spiders", "pipelines"]),
        ("pipelines", ["webref_spiders"]),
        ("webref_spiders", ["pipelines"]),
    ],
)
def test_layers(package, forbidden):
    assert offenders(package, forbidden) == []


@pytest.mark.parametrize("analysis", ["page", "text", "analysis"])
def test_analysis_has_no_network_clock_or_database(analysis):
    impure = ["socket", "http.client", "urllib.request", "requests", "time", "sqlalchemy", "webref.store"]
    assert offenders(f"webref/{analysis}", impure) == []
    assert [
        path for path in (ROOT / "webref" / analysis).rglob("*.py") if b".now(" in path.read_bytes()
    ] == []
