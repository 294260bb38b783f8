"""The made-up web that the released store was written from. Visits 0 to 3 must stay as they are."""
# ruff: noqa: E501

from datetime import UTC, datetime, timedelta

LAST_STORED, NEXT = 3, 4
TIMES = [datetime(2026, 1, 10, 9, tzinfo=UTC) + timedelta(days) for days in (-120, -2, -1, 0, 1)]

# Each account watches every site, under its own settings.
ACCOUNTS = {
    "local": {},
    "sampled": {"WEBREF_FINGERPRINT": "sampled"},
    "textless": {"WEBREF_STORE_TEXT": False},
}
SITES = """
- {url: "https://shimbun.example/", category: News/Japan}
- {url: "https://harbour-post.example/", category: News}
- {url: "https://wire.example/feed.xml", category: News}
- {url: "https://lamp.example/terms", title: Terms of sale}
- {url: "https://shop.example/", category: Shops, interval: 6h}
- {url: "https://city.example/", include: "#notices", drop: .staff, ignore: ['/整理番号\\d+/']}
"""

_JAPANESE = [
    "港の倉庫街に新しい図書館が開館",
    "県立高校の入試日程が決まる",
    "駅前の再開発、来春に着工へ",
    "冬の味覚、カキの出荷が始まる",
    "市民マラソンに過去最多の応募",
    "山あいの温泉地で雪まつりの準備",
    "路線バスの運賃を四月に改定",
    "地元の酒蔵が海外の品評会で金賞",
    "ひかり電機が卓上ランプをリコール",
    "空港の新しい滑走路が完成",
]
_ENGLISH = [
    "Ferry timetable changes for the winter",
    "Council approves the new fish market",
    "Lighthouse keeper's cottage goes on sale",
    "School choir reaches the national final",
    "Dredging of the inner basin is finished",
    "Rowing club opens a second boathouse",
    "Bakery on Quay Street marks fifty years",
    "Storm damage closes the coastal path",
    "Hikari Electric recalls the Akari desk lamp",
    "Night trains return to the northern line",
]
_ADVERTS = ["Cheap flights to the sun", "Learn the piano at home", "Sofas at half price", "A better pension"]


def _page(title, body, language="en"):
    return f'<!doctype html><html lang="{language}"><title>{title}</title><body>{body}</body></html>'


def _links(texts, path):
    return "".join(f'<li><a href="/{path}/{sum(map(ord, text))}">{text}</a></li>' for text in texts)


def _turned(texts, visit):
    return [texts[(visit + step) % len(texts)] for step in range(3)]


def _advert(visit):
    return f'<div class="advert"><a href="https://ads.example/{visit}">{_ADVERTS[visit % 4]}</a></div>'


def _shimbun(edition, visit):
    stories = "".join(
        f'<li><a href="/articles/{number}">{_JAPANESE[number]}</a> <span>{number + visit + 1}時間前</span></li>'
        for number in reversed(range(6 + edition))
    )
    popular = [
        "猫の駅長が引退",
        "今年の漢字を予想する",
        "朝の体操で健康に",
        "昭和の喫茶店めぐり",
        "星空の名所十選",
    ]
    return _page(
        "見本新聞",
        f"""<header><a href="/">見本新聞</a><p>最終更新：{TIMES[visit]:%Y年%m月%d日 %H:%M}</p></header>
        <nav><ul>{_links(["社会", "経済", "スポーツ", "文化", "天気"], "genre")}</ul></nav>
        <div class="pankuzu"><a href="/">ホーム</a> &gt; 新着</div>
        <main><h1>新着ニュース</h1><ul>{stories}</ul></main>
        <aside><div class="ranking"><h2>アクセスランキング</h2><ol>{_links(_turned(popular, visit), "p")}</ol></div>
        {_advert(visit)}</aside>
        <footer><p>あなたは{10482 + 37 * visit}人目の訪問者です</p><p>© 2026 株式会社見本新聞社</p></footer>""",
        "ja",
    )


def _harbour_post(edition, visit):
    cards = "".join(
        f"""<article class="card"><h2><a href="/story/{number}?utm_source=v{visit}">{_ENGLISH[number]}</a></h2>
        <span class="comments">{3 * number + visit + 2} comments</span></article>"""
        for number in reversed(range(6 + edition))
    )
    popular = [
        "Ten walks by the sea",
        "How to cook mackerel",
        "Our readers' gardens",
        "The best pubs in town",
    ]
    return _page(
        "Harbour Post",
        f"""<div class="cookie-banner"><p>We use cookies to count visits.</p><button>Accept</button></div>
        <div id="menu"><ul>{_links(["Local", "Business", "Sport", "Letters"], "section")}</ul></div>
        <div id="content"><h1>Latest news</h1>{cards}</div>
        <div id="sidebar"><h3>Most read</h3><ul>{_links(_turned(popular, visit), "p")}</ul>{_advert(visit)}</div>
        <div id="footer">Last updated {TIMES[visit]:%d %B %Y %H:%M}. © 2026 Harbour Post Ltd</div>""",
    )


def _feed(edition, visit):
    titles = [*(f"Tide tables for week {week}" for week in range(1, 6)), *_ENGLISH[8:9], "Cable ship arrives"]
    entries = "".join(
        f"<item><title>{title}</title><link>https://wire.example/{number}</link></item>"
        for number, title in reversed(list(enumerate(titles[: 3 + edition])))
    )
    stamp = f"<lastBuildDate>{TIMES[visit]:%a, %d %b %Y %H:%M} GMT</lastBuildDate>"
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>Wire</title>{stamp}{entries}</channel></rss>'


def _terms(edition, visit):
    days = "fourteen" if edition == NEXT else "thirty"
    return _page(
        "Terms of sale",
        f"""<nav><ul>{_links(["Lamps", "Support", "About us"], "site")}</ul></nav>
        <main><h1>Terms of sale</h1>
        <h2>1. Orders</h2><p>A contract is made when we confirm your order by mail, and not before.</p>
        <h2>2. Returns</h2><p>You may return an unused lamp within {days} days of its delivery.</p>
        <h2>3. Warranty</h2><p>We repair faults of manufacture for two years. Bulbs are not covered.</p>
        <h2>4. Disputes</h2><p>The courts of the seller's seat decide any dispute under these terms.</p></main>
        <footer><p>Request ID: {0x9F3A7C21D4E8 * (visit + 7):x}</p><p>© Hikari Electric Co., Ltd.</p></footer>""",
    )


def _shop(edition, visit):
    goods = [
        ("Oak desk", "$240" if edition < 2 else "$1,240", "In stock"),
        ("Akari desk lamp", "$45" if edition < NEXT else "$39.50", "In stock"),
        ("Wool rug", "$120", "In stock" if edition < NEXT else "Sold out today"),
        ("Pine shelf", "$60", "In stock"),
    ]
    cards = "".join(
        f"""<li class="product"><h3><a href="/item/{number}">{name}</a></h3><p class="price">{price}</p>
        <p class="stock">{stock}</p><p>{20 + number + 9 * visit} views</p></li>"""
        for number, (name, price, stock) in enumerate(goods)
    )
    others = ["Brass hook", "Linen cushion", "Cork mat", "Glass vase", "Wall clock"]
    return _page(
        "Furniture market",
        f"""<header><nav><ul>{_links(["Desks", "Lamps", "Rugs", "Basket"], "c")}</ul></nav></header>
        <main><h1>For the study</h1><ul>{cards}</ul>
        <section class="recommendations"><h2>You may also like</h2><ul>{_links(_turned(others, visit), "i")}</ul>
        </section></main><footer>© 2026 Furniture Market Inc.</footer>""",
    )


def _city(edition, visit):
    notices = [
        "ごみの収集日が変わります",
        "図書館の臨時休館について",
        "水道管の工事を行います",
        "成人式のご案内",
    ]
    notices = [*notices, "確定申告の相談窓口を開設します"] if edition == NEXT else notices
    rows = "".join(
        f'<dt>令和7年9月{number + 1}日</dt><dd><a href="/n/{number}">{text}</a></dd>'
        for number, text in enumerate(notices)
    )
    return _page(
        "見本市",
        f"""<div><p>市長の今日のひとこと：{_JAPANESE[visit]}</p></div>
        <div id="notices"><h2>お知らせ</h2><dl>{rows}</dl><p class="staff">当番：{"東西南北中"[visit]}窓口</p>
        <p>お問い合わせは広報課へ。整理番号{7001 + 13 * visit}</p></div>""",
        "ja",
    )


def watched(edition, visit):
    """{url: text}. What editors wrote follows `edition`; adverts, counters and stamps follow `visit`."""
    sites = {
        "https://shimbun.example/": _shimbun,
        "https://harbour-post.example/": _harbour_post,
        "https://wire.example/feed.xml": _feed,
        "https://lamp.example/terms": _terms,
        "https://shop.example/": _shop,
        "https://city.example/": _city,
    }
    return {url: site(edition, visit) for url, site in sites.items()}


# References belong to a target and not to an account, so each way of storing them has its own.
TARGETS = {"local": "https://lamp.example/terms", "textless": "https://kite.example/guide"}
# For each page: its title, what it says, and the words that its author changes before the next visit.
_REMARKS = {
    "review": (
        "A month with a desk lamp",
        "<p>It rained all week, so I stayed in. I read <a href='{}'>the maker's guide</a> first. "
        "It is clear and very useful. Then I went out for lunch.</p>",
        ("clear and very useful", "muddled and out of date"),
    ),
    "nikki": (
        "書斎日記",
        "<p>今日は朝から雨だった。<a href='{}'>メーカーの案内</a>はとても分かりやすい。図も多くて助かった。</p>",
        ("とても分かりやすい", "少し分かりにくい"),
    ),
    "links": (
        "リンク集",
        "<ul><li><a href='https://desk.example/'>机の店</a> 木の机を作る工房。</li>"
        "<li><a href='{}'>ひかり電機</a> 卓上ランプの製造元。保証の説明が詳しい。</li>"
        "<li><a href='https://rug.example/'>敷物の店</a> 羊毛の敷物を売る店。</li></ul>",
        ("保証の説明が詳しい。", ""),
    ),
    "glossary": (
        "Resources",
        "<dl><dt><a href='{}'>Hikari Electric</a></dt><dd>Makes lamps for reading.</dd>"
        "<dt><a href='https://desk.example/'>Desk Works</a></dt><dd>Makes desks of oak.</dd></dl>",
        ("lamps for reading", "lamps for sewing and reading"),
    ),
    "table": (
        "Makers compared",
        "<table><tr><td><a href='{}'>Hikari</a></td><td>Two years of warranty</td></tr>"
        "<tr><td><a href='https://desk.example/'>Desk Works</a></td><td>One year of warranty</td></tr></table>",
        ("Two years", "Three years"),
    ),
}
REMARKS = list(_REMARKS)
GONE = "https://gone.example/local"  # drops its link before the last stored visit


def referrers(visit, reworded=False):
    """{url: text}. Adverts and comments follow `visit`."""
    comments = [
        "Thanks for writing this up.",
        "Which bulb do you use?",
        "Mine came yesterday.",
        "Good.",
        "Same here.",
    ]
    thread = "".join(f'<li class="comment"><p>{text}</p></li>' for text in comments[: visit + 1])
    pages = {}
    for name, (title, remark, edit) in _REMARKS.items():
        for account, target in TARGETS.items():
            said = (remark.replace(*edit) if reworded else remark).format(target)
            pages[f"https://{name}.example/{account}"] = _page(
                title,
                f"""<nav><ul>{_links(["Home", "Archive", "About"], "site")}</ul></nav>{_advert(visit)}
                <article><h1>{title}</h1>{said}</article>
                <section id="comments"><h2>Comments</h2><ol>{thread}</ol></section>
                <footer>© 2026 Mihon Press Ltd</footer>""",
            )
    link = f"<a href='{TARGETS['local']}'>this maker</a>" if visit < LAST_STORED else "a maker"
    return pages | {GONE: _page("Notes", f"<p>I bought a sturdy lamp from {link}.</p>")}
