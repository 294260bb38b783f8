"""CPU time for subjects and authors, as a share of trafilatura's `extract_metadata` on the same pages.

python -m benchmarks.subject
"""

import random
import time
from functools import partial

from trafilatura import extract_metadata

from webref.analysis.authors import find_authors
from webref.analysis.subject import find_phrase, find_subject
from webref.page import Page
from webref.text.words import get_tokenizer

URL = "https://news.example/articles/1"
NOUNS = {
    "{}の{}は、{}から{}を集めました。": "蜜蜂 花壇 研究所 気温 農家 市場 価格 品種 観察記録 温室 地域 学生",
    "The {} of the {} has changed the {} in every {}. ": "bee garden lab climate farmer market price variety",
}


def made_up_page(seed):
    """An article of 12 sections among 400 links, near the size of a news page."""
    chance = random.Random(seed)
    pattern, nouns = chance.choice(list(NOUNS.items()))

    def prose(sentences):
        return "".join(pattern.format(*chance.sample(nouns.split(), 4)) for _ in range(sentences))

    menu = "".join(f"<li class=item><a href=/{n}><span>{prose(1)[:12]}</span></a></li>" for n in range(200))
    body = "".join(f"<h2>{prose(1)[:16]}</h2>" + f"<p>{prose(5)}</p>" * 3 for _ in range(12))
    title = prose(1)
    return (
        f"<html><head><title>{title} | Example News</title></head><body><nav><ul>{menu}</ul></nav>"
        f"<article><h1>{title}</h1><p>By Ann Lee</p>{body}</article>"
        f"<footer><ul>{menu}</ul></footer></body></html>"
    )


def seconds(work, inputs):
    work(inputs[0])  # loads dictionaries and models
    start = time.process_time()
    for each in inputs[1:]:
        work(each)
    return time.process_time() - start


def main():
    documents = [made_up_page(seed) for seed in range(60)]
    baseline = seconds(partial(extract_metadata, default_url=URL), documents)
    analyses = {"authors": find_authors}
    for name in ("fugashi", "janome"):
        analyses[f"phrase, {name}"] = partial(find_phrase, tokenizer=get_tokenizer(name))
        analyses[f"phrase and sections, {name}"] = partial(find_subject, tokenizer=get_tokenizer(name))
    for name, analysis in analyses.items():
        # The page model is built once for all stages, so it is not charged to these.
        pages = [page for page in (Page(html, URL) for html in documents) if page.language]
        print(f"{name:30}{seconds(analysis, pages) / baseline:.2f}")


if __name__ == "__main__":
    main()
