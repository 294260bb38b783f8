"""What commit 3571b70 made public and stored: see README.md."""

from pathlib import Path

import sqlalchemy as sa

from tests.promises.released import pages
from tests.support import Project, Reply
from tests.support.dumps import load_dump

FOLDER = Path(__file__).parent


def released_project(folder, database_url=None):
    """A project whose store is as the release left it."""
    project = Project(folder, database_url)
    load_dump(project.database_url, FOLDER / f"{sa.make_url(project.database_url).get_backend_name()}.sql")
    return project


def replay(project, web, at=pages.TIMES[pages.NEXT]):
    feeds = {url: Reply(text, content_type="text/xml") for url, text in web.items() if url.endswith(".xml")}
    return project.archive(web | feeds, at)
