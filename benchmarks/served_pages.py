"""The pages that the benchmarks serve: the corpus's where it is there, and otherwise made-up ones."""

import json
import random
import re

from evaluation.cases import POOL
from evaluation.corpus import Corpus
from tests.support import Reply, html

ENGLISH = (
    "harbour ferry council plans new bridge after long winter market opens school team wins final storm "
    "damage repair budget vote museum shows rare maps farmers expect early harvest railway adds night trains"
).split()
JAPANESE = "港 市議会 が 新しい 橋 の 計画 を 発表 市場 で 収穫 博物館 に 地図 鉄道 は 列車 予算".split()
STORIES, FEW_STORIES = 90, 30
CHANGED_IN_TEN = 3
# A crawl would follow these to the real hosts that they name.
LEADS_AWAY = re.compile(rb"http-equiv\W*refresh|<frameset", re.I)


def words(site, seed, count):
    choose = random.Random(f"{site} {seed}").choices
    return "".join(choose(JAPANESE, k=count * 2)) if site % 2 else " ".join(choose(ENGLISH, k=count))


def story(site, number):
    headline, summary = words(site, number, 8), words(site, f"summary {number}", 40)
    return (
        f'<article class="card card--story"><div class="card__media"><img src="/img/{number}.jpg" alt=""'
        f' width="320" height="180" loading="lazy"></div><div class="card__body"><h2 class="card__title">'
        f'<a href="/news/{number}">{headline}</a></h2><p class="card__summary">{summary}</p>'
        f"<time>2026-01-{number % 28 + 1:02}</time></div></article>\n"
    )


def front_page(site):
    """A news front of about 100 KB, half in English and half in Japanese."""
    stories = "".join(story(site, number) for number in range(STORIES, 0, -1))
    menu = "".join(f'<li class="item"><a href="/topic/{n}">{words(site, -n, 2)}</a></li>' for n in range(60))
    state = json.dumps({f"key{n}": f"{site}-{n}" for n in range(1650)})
    return Reply(
        f"<!doctype html><html><head><title>Site {site}</title></head>"
        f"<body><header><h1>Site {site}</h1><nav><ul>{menu}</ul></nav></header>"
        f"<main>{stories}</main><footer>Made-up news</footer><script>state = {state}</script></body></html>"
    )


def referring_page(site, target, newer=0):
    """About 20 KB, with a link to the target above its stories."""
    stories = "".join(story(site, number) for number in range(FEW_STORIES + newer, newer, -1))
    mention = f'<p>{words(site, "before", 9)} <a href="{target}">this guide</a>.</p>'
    footer = f"<footer>© 2026 Mihon News {site % 8} Inc.</footer>"
    return html(f"<main>{mention}{stories}</main>{footer}", words(site, "title", 5))


def first_edition(folder, count):
    """Spread evenly over the pool's development pages, if the corpus is in `folder`."""
    if not folder.is_dir():
        return [front_page(site) for site in range(count)]
    corpus = Corpus(folder)
    pages = [Reply(corpus.read(case), content_type=case.content_type) for case in corpus.development(POOL)]
    pages = [page for page in pages if b"</p>" in page.bytes and not LEADS_AWAY.search(page.bytes)]
    return [pages[site * len(pages) // count] for site in range(count)]


def edition(page, site, number):
    """With other markup. Three sites in ten have a new paragraph: half gain it, half swap one."""
    body = page.bytes.replace(b"<body", b'<body data-build="%d"' % number, 1)
    if site % 10 < CHANGED_IN_TEN:
        ends = [match.end() for match in re.finditer(rb"</p>", body)]
        middle, shown = ends[len(ends) // 2], [number] if site // 10 % 2 else range(number, 0, -1)
        news = "".join(f"<p>{words(0, f'{site} {n}', 20).capitalize()}.</p>" for n in shown)
        body = body[:middle] + news.encode() + body[middle:]
    return Reply(body + b"<!-- build %d -->" % number, content_type=page.content_type)
