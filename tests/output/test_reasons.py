"""Every reason that the crawler can store has plain words in both languages."""

import ast
import re

import pytest

from tests.support.project import ROOT
from webref.items import StageName
from webref.output.reasons import explain, worded
from webref.output.reasons.wordings import UNKNOWN
from webref.output.translation import translator
from webref.page.soft_errors import SoftError
from webref_spiders.download.responses import _REASONS

EN, JA = translator("en"), translator("ja")
RAISERS = ("PageError", "SourceError", "Truncated", "IgnoreRequest", "NoBrowserError", "stop", "_failure")
RAISERS += ("LeftForLaterError", "SilentHostError")
BLANKS = {
    "status": "503",
    "error|reason|problems|failure": "HTTP 503",
    r"\burl\b": "https://a.example/",
    "what": "tags",
    r"task\.name": "the PDF",
}
BLANKS |= {"_name": "step 2 (click Next)", "nothing_matches": "nothing matches the selector p"}


def sample(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(map(sample, node.values))
    if isinstance(node, ast.FormattedValue):
        return next((text for name, text in BLANKS.items() if re.search(name, ast.unparse(node))), "500")
    return node.value


def raised_reasons():
    for package in ("webref", "webref_spiders", "pipelines"):
        for path in (ROOT / package).rglob("*.py"):
            for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if (
                    isinstance(call, ast.Call)
                    and ast.unparse(call.func).rpartition(".")[2] in RAISERS
                    and isinstance(first := next(iter(call.args), None), ast.Constant | ast.JoinedStr)
                ):
                    yield sample(first)


def test_every_reason_in_the_source_is_worded():
    reasons = {*raised_reasons(), *_REASONS.values(), *(f"the reply is {one}" for one in SoftError)}
    reasons |= {f"{stage}: KeyError: 3" for stage in StageName}
    assert len(reasons) > 80
    assert {reason for reason in reasons if UNKNOWN in worded(reason, EN)} == set()
    assert {reason for reason in reasons if re.search("[a-z]+ [a-z]+", worded(reason, JA))} == set()


@pytest.mark.parametrize(
    ("reason", "what", "advice"),
    [
        ("HTTP 404", "The page does not exist (HTTP 404).", "Open the address"),
        (
            "nothing could be reached: the host name does not exist",
            "Nothing could be reached. No server has that name.",
            "Open the address",
        ),
        (
            "step 2 (click {0}): nothing visible matched within 5 s; the page is HTTP 403",
            "Step 2 (click {0}) failed. It was not found on the page.",
            "Edit the site",
        ),
        (
            "Failed to send JSON POST notification: Internal Server Error, error=500.",
            "The service refused the message (HTTP 500).",
            "Check the destination",
        ),
        ("[<twisted.python.failure.Failure>]", UNKNOWN, "Try again"),
    ],
)
def test_a_reason_says_what_happened_and_what_to_do(reason, what, advice):
    said = explain(reason, EN)
    assert said.what == what and said.advice.startswith(advice)
    assert explain(reason, JA).advice.endswith("。")
