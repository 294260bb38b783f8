"""The catalogues hold what the code and the templates say, and nothing else."""

import ast
import subprocess
import sys
import zipfile
from functools import cache
from string import Formatter
from typing import get_args

import jinja2
import pytest
from babel.messages.pofile import read_po

from tests.support.project import ROOT
from webref import vocabulary
from webref.analysis.changes.judging.noise import Reason
from webref.analysis.changes.results import BlockType
from webref.analysis.publisher.candidates import FAMILIES
from webref.analysis.subject.sections import Kind
from webref.output.reasons import advice
from webref.output.reasons.wordings import UNKNOWN, WORDINGS
from webref.output.translation import LANGUAGES, translator
from webref.store.runs import RunStatus
from webref.store.source_runs import SourceStatus
from webref.web.checks import Spider
from webref.web.language import LABELS

SOURCES = [
    path
    for package in ("webref", "webref_spiders", "pipelines")
    for pattern in ("*.py", "templates/*.html")
    for path in (ROOT / package).rglob(pattern)
]
RULES = {*FAMILIES, "account", "chunker", "domain", "cue", "first_post", "json_ld", "meta", "spelling"}
# No type lists all their texts, so any string in the source counts as a use.
OPEN_CONTEXTS = ("code", "problem")


@cache
def parsed(path):
    """A file's strings, and each call as its name, its leading strings and its keywords."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        nodes = list(ast.walk(ast.parse(text)))
        constant = ast.Constant
        calls = [(n.func, n.args, {k.arg for k in n.keywords}) for n in nodes if isinstance(n, ast.Call)]
    else:
        constant = jinja2.nodes.Const
        nodes = list(jinja2.Environment().parse(text).find_all((constant, jinja2.nodes.Call)))
        calls = [(n.node, n.args, {k.key for k in n.kwargs}) for n in nodes if not isinstance(n, constant)]
    return {n.value for n in nodes if isinstance(n, constant)}, [
        (name_of(function), [arg.value if isinstance(arg, constant) else None for arg in args], keywords)
        for function, args, keywords in calls
    ]


def name_of(function):
    return next(filter(None, (getattr(function, field, None) for field in ("id", "attr", "name"))), None)


def written_messages():
    """Each as its context, its id, and the blanks that the call fills."""
    for path in SOURCES:
        for name, args, keywords in parsed(path)[1]:
            match name, args:
                case "_" | "say" | "_say", [message]:
                    assert message, f"{path}: a message must be a literal; pgettext takes stored text"
                    yield None, message, keywords
                case "ngettext", [str(singular), str(plural), _]:
                    yield None, (singular, plural), keywords | {"n"}
                case "pgettext", [str(context), str(message)]:
                    yield context, message, set()
                case "label_of", [str(code)]:
                    yield "code", LABELS.get(code, code), set()
                case ("InputError", [str(problem)]) | ("HTTPException", [_, str(problem)]) if is_for_pages(
                    path
                ):
                    yield "problem", problem, set()


def is_for_pages(path):
    return path.parent.name == "pages" or path.match("webref/web/editing.py")


def stored_messages():
    kinds = [*(kind for name, kind in vars(vocabulary).items() if name[0] != "_"), Kind]
    codes = {code for kind in (*kinds, RunStatus, SourceStatus, Spider) for code in get_args(kind)}
    codes |= {f"{state} references" for state in get_args(vocabulary.ReferenceState)}
    labels = {LABELS.get(code, code) for code in codes | RULES | LABELS.keys()}
    by_context = {"code": labels, "block": get_args(BlockType), "noise": [one.value for one in Reason]}
    remedies = [text for name, text in vars(advice).items() if name.isupper()]
    by_context["reason"] = [UNKNOWN, *remedies, *(words for _, words, _ in WORDINGS)]
    return {(context, text) for context, texts in by_context.items() for text in texts}


@cache
def needed():
    return {(context, message) for context, message, _ in written_messages()} | stored_messages()


def blanks(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def forms(text):
    return [text] if isinstance(text, str) else text


@pytest.fixture(params=LANGUAGES[1:])
def catalogue(request):
    with (ROOT / f"webref/output/locales/{request.param}.po").open("rb") as file:
        return {(one.context, one.id): one for one in read_po(file, abort_invalid=True) if one.id}


def test_every_message_is_translated_with_the_same_blanks(catalogue):
    assert len(needed()) > 300
    assert needed() - catalogue.keys() == set()
    for message in catalogue.values():
        assert all(forms(message.string)) and not message.fuzzy, message.id
        texts = (*forms(message.id), *forms(message.string))
        assert all(blanks(text) == blanks(texts[0]) for text in texts), message.id


def test_every_call_fills_the_blanks_of_its_message():
    for _, message, filled in written_messages():
        assert {name for name, _ in blanks(forms(message)[0])} == filled, message


def test_no_translation_is_unused(catalogue):
    strings = set().union(*(parsed(path)[0] for path in SOURCES))
    assert {
        (context, text)
        for context, text in catalogue.keys() - needed()
        if context not in OPEN_CONTEXTS or text not in strings
    } == set()


def test_every_rule_on_a_profile_page_has_english_words():
    assert {rule for rule in RULES if "_" in rule} <= LABELS.keys()


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", ["1 site", "1,200 sites", "gone", "gone"]),
        ("ja", ["1サイト", "1,200サイト", "掲載終了", "消滅"]),
    ],
)
def test_plurals_and_contexts(language, said):
    say = translator(language)
    counted = [say.ngettext("{n} site", "{n} sites", count) for count in (1, 1200)]
    assert [*counted, say("gone"), say.pgettext("code", "gone")] == said
    assert [say.pgettext("problem", text) for text in ("", "{0} 100%")] == ["", "{0} 100%"]


def test_a_catalogue_is_read_from_a_zipped_egg_and_only_when_needed(tmp_path):
    with zipfile.ZipFile(tmp_path / "webref.egg", "w") as egg:
        for name in ("__init__.py", "output/__init__.py", "output/translation.py", "output/locales/ja.po"):
            egg.write(ROOT / "webref" / name, f"webref/{name}")
    script = """
import sys
sys.path.insert(0, "webref.egg")
from webref.output import translation
say = translation.translator("ja")
print("webref.egg" in translation.__file__, "babel" in sys.modules, say("Top stories"))
"""
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path)
    assert printed.decode().split() == ["True", "False", "トップ記事"]


def test_a_crawl_loads_neither_babel_nor_jinja():
    script = """
import sys
from scrapy.utils.misc import walk_modules_iter
for package in ("pipelines", "webref_spiders"):
    list(walk_modules_iter(package))
print({"babel", "jinja2", "webref.alerts.notices"} & sys.modules.keys())
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.strip() == "{'webref.alerts.notices'}"
