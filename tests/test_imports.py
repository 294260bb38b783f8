"""What the import-linter contracts in pyproject.toml cannot see."""

import re

import pytest

from tests.support.project import ROOT

_NETWORK_OR_CLOCK = re.compile(rb"urllib\.request|from urllib import .*\brequest\b|\.now\(")


@pytest.mark.parametrize("package", ["analysis", "learning", "page", "text"])
def test_analysis_opens_no_url_and_reads_no_clock(package):
    paths = list((ROOT / "webref" / package).rglob("*.py"))
    assert paths
    assert [path for path in paths if _NETWORK_OR_CLOCK.search(path.read_bytes())] == []
