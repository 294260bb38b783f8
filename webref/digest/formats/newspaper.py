"""The HTML newspaper: a file by itself, or a part of another page."""

from importlib.resources import files

from markupsafe import Markup

from webref.digest.formats.common import Phrases, by_site, worth_reading
from webref.digest.model import Digest
from webref.output.changes import as_html
from webref.output.templates import Templates
from webref.output.translation import Translator

_templates = Templates("webref.digest", by_site=by_site, worth_reading=worth_reading, as_html=as_html)


def stylesheet() -> str:
    """Every rule is confined to the element of class `paper`."""
    return files("webref.digest").joinpath("templates/newspaper.css").read_text(encoding="utf-8")


def newspaper(digest: Digest, say: Translator, *, on_web_page: bool = False) -> Markup:
    """One <article class="paper"> with an <h1>, and with no script or inline style."""
    values = {"digest": digest, "phrases": Phrases(digest, say), "on_web_page": on_web_page}
    return Markup(_templates.render("newspaper.html", say, **values))


def to_html(digest: Digest, say: Translator) -> str:
    body, css = newspaper(digest, say), Markup(stylesheet())
    return _templates.render("page.html", say, phrases=Phrases(digest, say), css=css, body=body)
