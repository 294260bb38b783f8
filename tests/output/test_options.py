from argparse import ArgumentParser

import pytest

from webref.errors import InputError
from webref.output.options import Output, add_document_options, add_row_options, chosen_language


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def document_options(words):
    add_document_options(parser := ArgumentParser(), "text, md or html")
    return parser.parse_args(words.split())


def document(words):
    opts = document_options(words)
    return Output.of_document(opts.output, opts.format, ("text", "md", "html"))


def rows(words):
    add_row_options(parser := ArgumentParser())
    return Output.of_rows(parser.parse_args(words.split()))


@pytest.mark.parametrize(
    ("read", "words", "name", "format_name", "append"),
    [
        (document, "", None, "text", False),
        (document, "-o - --format Markdown", None, "md", False),
        (document, "-o a.HTM", "a.HTM", "html", False),
        (document, "-O a.txt", "a.txt", "text", False),
        (document, "--output a --format ｍｄ", "a", "md", False),
        (document, "--overwrite-output a.pdf --format html", "a.pdf", "html", False),
        (document, "--o a:html", "a:html", "text", False),
        (rows, "", None, "jsonl", False),
        (rows, "-o a.CSV", "a.CSV", "csv", True),
        (rows, "-O a.jl", "a.jl", "jsonl", False),
        (rows, "--output a.txt:jsonlines", "a.txt", "jsonl", True),
        (rows, "--overwrite-output=-:csv", None, "csv", False),
        (rows, "-O 12:30.csv --format json", "12:30.csv", "json", False),
    ],
)
def test_every_spelling(read, words, name, format_name, append):
    output = read(words)
    assert (output.path and str(output.path), output.format, output.append) == (name, format_name, append)


@pytest.mark.parametrize(
    ("read", "words", "problem"),
    [
        (document, "-o a.pdf", "must be text, md or html, not 'pdf'"),
        (document, "-o .", "it is a folder"),
        (rows, "-O a", "must be csv, xlsx, jsonl or json"),
        (rows, "-o a.csv -O b.csv", "not both"),
    ],
)
def test_bad_options(read, words, problem):
    with pytest.raises(InputError, match=problem):
        read(words)


def test_the_language():
    chosen = [chosen_language(document_options(words)).language for words in ("", "--lang JA", "--lang jp")]
    assert chosen == ["en", "ja", "ja"]
    with pytest.raises(InputError, match="--lang must be en or ja, not 'fr'"):
        chosen_language(document_options("--lang fr"))
