"""YAML as people write it: `no` and `1.10` stay text, and a key given twice is an error, not a loss."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from webref.errors import InputError
from webref.text.cleaning import printable
from webref.watching.lists.slips import is_several, trigger_texts

_KEPT_TYPES = ("tag:yaml.org,2002:null", "tag:yaml.org,2002:merge")
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# People put a space after the # of a comment, and none after that of an id, a number or a hashtag.
_CUT_OFF = re.compile(r"\s*#(?!\s+\S)")
# No value of these has a space and a # in it.
_NEVER_CUT = {"url", "navigate", "sites", "interval", "adaptive", "paused", "render", "depth", "encoding"}
# Enough of a line to see what follows a value, however long a line of [a, b, ...] is.
_REST = 200
# An alias on a site's short line may well bring a long list of selectors.
_VALUES_A_CHARACTER = 50
_SPLIT_NUMBER = re.compile(r"\d,\d{3}(?!\d)")


class MappingWithLine(dict[Any, Any]):
    line = 0


class _Loader(yaml.CSafeLoader):
    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [resolver for resolver in resolvers if resolver[0] in _KEPT_TYPES]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.lines = _LINE_BREAK.split(text)
        self.doubts: set[tuple[int, str]] = set()

    def unquoted(self, node: yaml.Node) -> Iterator[tuple[yaml.ScalarNode, int, str]]:
        """Each text in a value that has no quotes, with its line's number and the rest of that line."""
        for each in _items(node):
            if isinstance(each, yaml.ScalarNode) and each.style not in ("'", '"'):
                end = each.end_mark
                rest = "".join(self.lines[end.line : end.line + 1])[end.column : end.column + _REST]
                yield each, each.start_mark.line + 1, "" if each.style else rest


def _entry(loader: _Loader, node: yaml.MappingNode) -> Iterator[MappingWithLine]:
    entry = MappingWithLine()
    entry.line = node.start_mark.line + 1
    yield entry
    names = set()
    for key, value in node.value:
        if isinstance(key, yaml.ScalarNode):
            if key.value in names:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            names.add(key.value)
            loader.doubts.update(_doubts(loader, key.value, value))
    node.value = [
        (key, _split(loader, value) if key.value == "trigger" else value) for key, value in node.value
    ]
    entry.update(loader.construct_mapping(node))


def _split(loader: _Loader, value: yaml.Node) -> yaml.Node:
    pieces = {
        each: [yaml.ScalarNode(each.tag, text, style='"') for text in trigger_texts(each.value)]
        for each, _ in _lists_in_one(loader, value)
    }
    items = [piece for each in _items(value) for piece in pieces.get(each, [each])]
    return yaml.SequenceNode(loader.DEFAULT_SEQUENCE_TAG, items) if pieces else value


def _items(value: yaml.Node) -> list[Any]:
    return list(value.value) if isinstance(value, yaml.SequenceNode) else [value]


def _lists_in_one(loader: _Loader, value: yaml.Node) -> list[tuple[yaml.ScalarNode, int]]:
    """Whoever gives each text a line and a dash means each as one."""
    if isinstance(value, yaml.SequenceNode) and not value.flow_style:
        return []
    return [(each, line) for each, line, _ in loader.unquoted(value) if is_several(each.value)]


def _doubts(loader: _Loader, name: str, value: yaml.Node) -> Iterator[tuple[int, str]]:
    """What is valid YAML, but may well not be what was meant. No value is quoted: it may be a password."""
    is_flow = isinstance(value, yaml.SequenceNode) and value.flow_style
    for each, line, rest in loader.unquoted(value):
        if name not in _NEVER_CUT and _CUT_OFF.match(rest):
            yield line, f"{name}: from # on, the line is a YAML comment; if it is not one, quote the value"
        if is_flow and _SPLIT_NUMBER.match(each.value[-1:] + rest):
            yield line, f"{name}: in [ ], the comma of a number parts two texts; put quotes round it"
        if name in ("include", "drop") and each.style and "\n" in each.value.strip():
            yield line, f"{name}: these lines are one selector; for several, start each with a dash"
    for _, line in _lists_in_one(loader, value) if name in ("trigger", "ignore") else ():
        how = "several texts" if name == "trigger" else "one text"
        yield line, f"{name}: read as {how}; write [a, b] for several, or put quotes round one"


_Loader.add_constructor("tag:yaml.org,2002:map", _entry)


def load_documents(text: str, path: str) -> tuple[list[Any], list[str]]:
    """The documents, and a warning for each doubtful line. Raises InputError, with the line."""
    try:
        loader, documents = _Loader(text), []
        while loader.check_node():
            documents.append(loader.get_data())
        _check_aliases(documents, _VALUES_A_CHARACTER * len(text))
        doubts = [f"{path}:{line}: {printable(doubt)}" for line, doubt in sorted(loader.doubts)]
        return [document for document in documents if document is not None], doubts
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        # The library would quote the text, which may be a password.
        problem = (
            "put quotes round a text that starts with !"
            if "tag" in str(error.problem).split()
            else error.problem
        )
        raise InputError(f"{path}:{line + 1}: not valid YAML: {problem}{_hint(text, line)}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None
    except (ValueError, LookupError, AttributeError):  # as for `!!bool perhaps`
        raise InputError(f"{path}: not valid YAML: put quotes round a text that starts with !") from None


def _check_aliases(documents: list[Any], most: int) -> None:
    """Ten aliases of ten aliases, a few times over, are more values than any memory holds."""
    pending: list[Any] = [documents]
    while pending:
        value = pending.pop()
        inner = (
            value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
        )
        if (most := most - len(inner)) < 0:
            raise yaml.YAMLError("an alias is used too often, or within itself")
        pending += inner


def _hint(text: str, line: int) -> str:
    if re.search(":[\xa0\u3000]", text):
        return "; a colon needs a plain space after it, not a full-width or no-break one"
    content = "".join(text.splitlines()[line : line + 1])
    if content.startswith("```"):
        return "; remove the ``` lines"
    indent = content[: len(content) - len(content.lstrip())]
    return "; indent with plain spaces" if indent.strip(" ") else ""
