"""Fit the four linear models of the passages, and print their accuracy on five folds split by site.

    python -m scripts.train_passages LABELS.jsonl ...

Each line has `url`, `file` (the saved page, relative to its LABELS.jsonl), `target`, `passage` (or null),
`type`, `polarity` and, where the page does not declare one, `charset`. Needs the `train` extra.

The made-up lines of passage_examples/ are always added. Each is a type (d, p or c for description, page
opinion and content opinion, with a sign) and a text, in which [...] is the link, <...> another link,
{...} the passage where it is not all of the text, ↵ a line break, ¶ a new paragraph and ¶> a quotation.
"""

import argparse
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, get_args

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from w3lib.encoding import html_encoding, html_to_unicode
from webref.analysis.passages.weights import THRESHOLDS, Features, Question, log_odds

from webref.analysis.opinion.appraisal import Appraisal
from webref.analysis.passages import prose
from webref.analysis.passages.cohesion import Cohesion
from webref.analysis.passages.context import LinkContext, Range, TargetLinks
from webref.analysis.passages.full import full_extent
from webref.page import Link, Page
from webref.text.words import get_tokenizer
from webref.urls import site_of, url_key

MODELS = Path(__file__).parent.parent / "webref/analysis/passages/weights.json"
EXAMPLES = Path(__file__).parent / "passage_examples"
FOLDS = 5
# Accuracy is level from a third of this to three times this.
REGULARISATION = 1.0
# A complaint is rare, and the passage that a reader least wants to miss, so it counts as several.
COMPLAINT_WEIGHT = 4
TYPES = {"d": "description", "p": "page_opinion", "c": "content_opinion"}
PROSE_PATTERNS = ("sentence", "chain", "anaphora", "cue")


class Case(NamedTuple):
    page: Page
    link: Link
    passage: Range
    type: str
    is_complaint: bool
    fold: int | None  # None for a made-up case, which is never tested on


class Row(NamedTuple):
    question: Question
    features: Features
    answer: bool
    fold: int | None
    weight: float = 1


def labelled_cases(labels: Path) -> Iterator[Case]:
    for label in map(json.loads, labels.read_text(encoding="utf-8-sig").splitlines()):
        if label["passage"]:
            body = (labels.parent / label["file"]).read_bytes()
            encoding = label.get("charset") or html_encoding("text/html", body, url=label["url"])
            page = Page(html_to_unicode(f"text/html; charset={encoding}", body)[1], label["url"])
            fold = zlib.crc32(site_of(page.url).encode()) % FOLDS
            if place := locate(page, label["target"], label["passage"]):
                yield Case(page, *place, label["type"], label["polarity"] == "negative", fold)


def made_up_cases() -> Iterator[Case]:
    target = "https://target.example/"
    for path in sorted(EXAMPLES.glob("*.txt")):
        for kind, text in re.findall(r"^([dpc][+-]?) (.+)", path.read_text(encoding="utf-8"), re.MULTILINE):
            html = re.sub(r"<(.+?)>", r'<a href="https://other.example/">\1</a>', re.sub("[{}]", "", text))
            html = re.sub(r"\[(.+?)\]", rf'<a href="{target}">\1</a>', html)
            html = re.sub("¶>([^¶]*)", r"<blockquote>\1</blockquote>", html)
            page = Page("<p>" + html.replace("¶", "<p>").replace("↵", "<br>"), "https://referrer.example/")
            passage = re.sub(r"^.*\{|\}.*$|[][<>¶↵]", "", text)
            if (place := locate(page, target, passage)) is None:
                raise SystemExit(f"{path}: the passage has no link: {text}")
            yield Case(page, *place, TYPES[kind[0]], "-" in kind, None)


def locate(page: Page, target: str, passage: str) -> tuple[Link, Range] | None:
    """The place of a passage in the page's text, and the link to the target that it holds."""
    links = [link for link in page.links if url_key(link.url) == url_key(target)]
    for match in re.finditer(r"\s*".join(map(re.escape, "".join(passage.split()))), page.text):
        if inside := [link for link in links if match.start() <= link.start <= match.end()]:
            return max(inside, key=lambda link: link.end - link.start), match.span()
    return None


def extent_rows(case: Case) -> Iterator[Row]:
    context = LinkContext(case.page, case.link, TargetLinks([case.link], None, get_tokenizer()))
    own = prose.own_sentence(context)
    if own is None or full_extent(context).pattern not in PROSE_PATTERNS:
        return
    cohesion, last = Cohesion(context, own), own
    if previous := prose.sentence_before(context, own):
        yield Row("precedes", cohesion.backward(previous), previous[1] > case.passage[0], case.fold)
    for sentence in prose.sentences_after(context, own):
        belongs = sentence[0] < case.passage[1]
        yield Row("follows", cohesion.forward(sentence, last), belongs, case.fold)
        if not belongs:
            break
        last = sentence


def opinion_rows(case: Case) -> Iterator[Row]:
    text = " ".join(case.page.text[slice(*case.passage)].split())
    appraisal = Appraisal(text, case.link.anchor_text, get_tokenizer())
    if appraisal.found:
        weight = COMPLAINT_WEIGHT if case.is_complaint else 1
        yield Row("judges", appraisal.opinion_features(), case.type != "description", case.fold, weight)
        if case.type != "description":
            yield Row("of_page", appraisal.object_features(), case.type == "page_opinion", case.fold)


def fit(rows: list[Row]) -> dict[str, float]:
    vectorizer = DictVectorizer(sparse=False)
    features = vectorizer.fit_transform(row.features for row in rows)
    model = LogisticRegression(C=REGULARISATION)
    model.fit(features, [row.answer for row in rows], sample_weight=[row.weight for row in rows])
    names, values = ["bias", *vectorizer.feature_names_], [*model.intercept_, *model.coef_[0]]
    return {name: round(float(value), 2) for name, value in zip(names, values, strict=True)}


def cross_validate(question: Question, rows: list[Row]) -> str:
    right, answers = [], []
    for fold in range(FOLDS):
        model = fit([row for row in rows if row.fold != fold])
        for row in (row for row in rows if row.fold == fold):
            right.append((log_odds(model, row.features) > THRESHOLDS[question]) == row.answer)
            answers.append(row.answer)
    commoner = max(fmean(answers), 1 - fmean(answers))
    return f"{question}: {fmean(right):.2f} of {len(right)} right (the commoner answer: {commoner:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("labels", type=Path, nargs="+")
    cases = [
        *made_up_cases(),
        *(case for path in parser.parse_args().labels for case in labelled_cases(path)),
    ]
    rows = [row for case in cases for row in (*extent_rows(case), *opinion_rows(case))]
    models = {}
    for question in get_args(Question):
        asked = [row for row in rows if row.question == question]
        print(cross_validate(question, asked))
        models[question] = fit(asked)
    MODELS.write_text(json.dumps(models, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
