"""Our Markdown as HTML for mail programs, which drop style sheets and SVG, and fetch no picture."""

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from webref.output.templates import Templates
from webref.output.translation import Translator

_CELL = "padding:4px 8px;border-bottom:1px solid #dddddd;vertical-align:top;"
_STYLES = {
    "h1": "margin:0 0 8px;font-size:24px;line-height:1.3;",
    "h2": "margin:28px 0 8px;padding-bottom:4px;font-size:18px;border-bottom:2px solid #222222;",
    "h3": "margin:18px 0 6px;font-size:16px;",
    "h4": "margin:14px 0 6px;font-size:15px;",
    "p": "margin:8px 0;",
    "ul": "margin:4px 0;padding-left:20px;",
    "ol": "margin:4px 0;padding-left:24px;",
    "li": "margin:5px 0;",
    "a": "color:#0b57a4;",
    "blockquote": "margin:8px 0;padding-left:12px;border-left:3px solid #cccccc;",
    "table": "margin:8px 0;border-collapse:collapse;font-size:14px;",
    "th": f"{_CELL}text-align:left;",
    "td": _CELL,
}
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_templates = Templates("webref.alerts.mail")


def as_mail(markdown: str, title: str, say: Translator) -> str:
    tokens = _markdown.parse(markdown)
    for token in tokens:
        for one in (token, *(token.children or ())):
            _style(one)
    body = Markup(_markdown.renderer.render(tokens, _markdown.options, {}))
    return _templates.render("mail.html", say, title=title, body=body)


def _style(token: Token) -> None:
    if token.nesting == 1 and token.tag in _STYLES:
        token.attrSet("style", f"{_STYLES[token.tag]}{token.attrGet('style') or ''}")
