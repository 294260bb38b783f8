"""YAML as people write it: `no` and `1.10` stay text, and a key given twice is an error, not a loss."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from webref.errors import InputError

_KEPT_TYPES = ("tag:yaml.org,2002:null", "tag:yaml.org,2002:merge")


class MappingWithLine(dict[Any, Any]):
    line = 0


class _Loader(yaml.CSafeLoader):
    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [resolver for resolver in resolvers if resolver[0] in _KEPT_TYPES]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }


def _entry(loader: _Loader, node: yaml.MappingNode) -> Iterator[MappingWithLine]:
    entry = MappingWithLine()
    entry.line = node.start_mark.line + 1
    yield entry
    names = set()
    for key, _ in node.value:
        if isinstance(key, yaml.ScalarNode):
            if key.value in names:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            names.add(key.value)
    entry.update(loader.construct_mapping(node))


_Loader.add_constructor("tag:yaml.org,2002:map", _entry)


def load_documents(text: str, path: str) -> list[Any]:
    """Raises InputError, with the line."""
    try:
        return [document for document in yaml.load_all(text, _Loader) if document is not None]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        raise InputError(f"{path}:{line + 1}: not valid YAML: {error.problem}{_hint(text, line)}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None


def _hint(text: str, line: int) -> str:
    if re.search(":[\xa0\u3000]", text):
        return "; a colon needs a plain space after it, not a full-width or no-break one"
    content = "".join(text.splitlines()[line : line + 1])
    if content.startswith("```"):
        return "; remove the ``` lines"
    indent = content[: len(content) - len(content.lstrip())]
    return "; indent with plain spaces" if indent.strip(" ") else ""
