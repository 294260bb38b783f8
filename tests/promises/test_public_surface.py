"""All that the release made public is still there, in the same order. Additions pass."""

import json
import subprocess
import sys

import pytest

from tests.promises.released import FOLDER, pages, released_project, replay


def observe(project):
    archive = replay(project, pages.watched(0, 0) | pages.referrers(0))["WEBREF_ARCHIVE"]
    command = [sys.executable, FOLDER.parent / "surface.py", archive]
    environment = project.environment | {"WEBREF_RENDER": "never", "COLUMNS": "200"}
    return subprocess.check_output(command, cwd=project.folder, env=environment, text=True)


def broken(released, today):
    """{name: (released facts, today's)}. Columns may be added only at the end, other facts anywhere."""

    def holds(name, facts):
        now = today[name]
        kept = now[: len(facts)] if name.startswith("columns of") else [one for one in now if one in facts]
        return kept == facts

    return {
        name: (facts, today.get(name))
        for name, facts in released.items()
        if name not in today or not holds(name, facts)
    }


def test_the_released_surface_is_all_there(tmp_path):
    released = json.loads((FOLDER / "surface.json").read_text())
    faults = broken(released, json.loads(observe(released_project(tmp_path))))
    assert not faults, "\n".join(f"{name}\n  was {was}\n  is  {now}" for name, (was, now) in faults.items())


@pytest.mark.parametrize(
    ("name", "today", "is_broken"),
    [
        ("keys", "axb", False),
        ("keys", "a", True),
        ("keys", "ba", True),
        ("columns of a feed", "abx", False),
        ("columns of a feed", "axb", True),
    ],
)
def test_only_additions_pass(name, today, is_broken):
    assert bool(broken({name: ["a", "b"]}, {name: list(today), "new": []})) is is_broken
    assert broken({name: []}, {})
