"""What names look like: legal forms, kinds of body, and words that name nobody."""

import re

from webref.text.folding import letters
from webref.vocabulary import PublisherKind


def listed(words: str) -> list[str]:
    """The entries of a comma-separated list that may run over several lines."""
    return [word.strip() for word in words.split(",")]


def any_of(words: str) -> str:
    """A pattern for any entry of a list of patterns, the longest first."""
    return f"(?:{'|'.join(sorted(listed(words), key=len, reverse=True))})"


JAPANESE_FORM = any_of("""
    (?:株式|有限|合同|合資|合名|相互)会社, [(（](?:[株有同社財福医独学]|[一公][社財]|特非)[)）], [㈱㈲],
    (?:認定|特定)?(?:特定非営利活動|NPO|ＮＰＯ)法人, (?:一般|公益)?(?:社団|財団)法人, [国公]立大学法人,
    (?:地方)?独立行政法人, 国立研究開発法人, 医療法人(?:社団|財団)?,
    (?:学校|社会福祉|宗教|弁護士|税理士|司法書士|行政書士|社会保険労務士|監査|農事組合)法人""")
_FORM_IN_ANY_CASE = any_of("inc, incorporated, l\\.?l\\.?c, llp, ltd, limited, plc, gmbh, corp, corporation")
_FORM_AS_WRITTEN = any_of(r"""
    Co(?=\.), L\.?P, PBC, AG, AB, Oy, ApS, S\. ?A, SAS, B\.?V, N\.V, K\.K, S\.r\.l, S\.p\.A, e\.V,
    [AP]/S""")
LATIN_FORM = rf"(?:(?i:(?:co|pty|pvt|pte)\.?,?\s?ltd|{_FORM_IN_ANY_CASE})|{_FORM_AS_WRITTEN})(?![A-Za-z])\.?"
LEGAL_FORM = re.compile(rf"{JAPANESE_FORM}|(?<=[\s,.]){LATIN_FORM}")


def _body(anywhere: str, at_end: str, english: str) -> re.Pattern[str]:
    return re.compile(rf"{any_of(anywhere)}|{any_of(at_end)}$|\b{any_of(english)}\b")


# The first match decides, so a university hospital is education and a city library government.
_BODIES: dict[PublisherKind, re.Pattern[str]] = {
    "education": _body(
        "大学, 学校, 高校, 高専, 学園, 学院, 研究室, 学部, 学科, 研究科, 幼稚園",
        "ゼミ, ゼミナール",
        "universit(?:y|ät|é), college, school, academy, laboratory, lab, faculty, seminar",
    ),
    "government": _body(
        "役所, 役場, [県市区町村都府道国]立, 独立行政, 教育委員会, 警察, 消防, 保健所, 裁判所, 図書館, 内閣",
        r"""^[^\W\d]{2}\w?\w?\w?\w?[県市区町村], 北海道, 東京都, 京都府, 大阪府, [省庁], 議会,
        ^\w\w\w?[県市][\w・]*(?:センター|[課局部]), \bcity, \btown, \bcounty""",
        """(?:city|town|county|state|village|borough|office|bureau) of, government, ministry, department,
        prefectur(?:e|al), administration, commission(?:er)?, authority, council, library, federal,
        public health, (?:housing|protection|services) agency, national institutes?""",
    ),
    "nonprofit": _body(
        r"""非営利, npo, 社団, 財団, \((?:[一公][社財]|特非)\), 社会福祉, 宗教法人, 組合, 連盟, 連合, 協会,
        学会, 教会, 機構, 基金""",
        "(?<![社機大員好])会, 会議, 神社, 神宮, 寺",
        r"""foundation, association, society, union, federation, church, charity, alliance, coalition, trust,
        fund, cent(?:er|re) for, institute, museum, ministries, league, e\.v""",
    ),
    "media": _body(
        "新聞, 放送, テレビ, 出版, 通信社, ニュース, 編集部, マガジン, タイムズ, メディア",
        "日報, 新報",
        r"""news\w*, media, times, post, press, journal, magazine, broadcasting, publishing, publications?,
        tribune, herald, gazette, daily, radio, tv, review, chronicle""",
    ),
    "company": _body(
        r"会社, \([株有]\), 士法人, 医療法人",
        """事務所, 医院, 病院, クリニック, 歯科, [骨体灸療]院, 店, (?<![部古])屋, 工房, 工業, 産業, 建設,
        製作所, 商事, 銀行, ホテル, 旅館, 農園, サロン, ジム, 教室, 塾, スタジオ, 食堂, 亭, 不動産""",
        """inc, llc, llp, ltd, limited, plc, gmbh, corp, corporation, company, co, (?<!development )group,
        holdings, solutions, services, technologies, systems, software, studios?, clinic, hotel, shop,
        store, bank, partners, associates, agency""",
    ),
    "other": _body(
        "wiki",
        """委員会, 同好会, サークル, クラブ, 倶楽部, プロジェクト, チーム, グループ, [団部班隊], 事務局,
        センター, 研究所, 祭り?, フェス, バンド""",
        """project, team, community, contributors, authors, developers, club, forums?, committee, festival,
        development group""",
    ),
}

# Software, hosts and networks that pages credit or link to. They publish only their own sites.
_SUPPLIERS = """
    WordPress, WordPress.com, Automattic, Blogger, Tumblr, Medium, Substack, Ghost, Wix, Wix.com, Squarespace,
    Weebly, Shopify, Jimdo, Webflow, Drupal, Joomla, Hugo, Hexo, Jekyll, Gatsby, Octopress, Pelican, Sphinx,
    MkDocs, Docusaurus, GitBook, Read the Docs, GitHub, GitHub Pages, Netlify, Vercel, Cloudflare, Bootstrap,
    Start Bootstrap, HTML5 UP, Template Party, Colorlib, TEMPLATED, XenForo, phpBB, vBulletin, MH Sub I,
    vBulletin Solutions, Jelsoft Enterprises, Discourse, Invision Community, Invision Power Services,
    Simple Machines, MyBB, MyBB Group, MediaWiki, PukiWiki, PukiWiki Development Team, Movable Type,
    Six Apart, Disqus, Twitter, Facebook, Instagram, YouTube, LinkedIn, Pinterest, TikTok, LINE, Amazon,
    Amazon.com, Amazon Services, Adobe, Adobe Systems, OpenStreetMap, Mapbox, OneTrust, Creative Commons,
    CivicPlus, note, note ノート, はてな, はてなブログ, Hatena, Hatena Blog, FC2, FC2ブログ, Ameba, アメブロ,
    アメーバブログ, CyberAgent, livedoor, livedoor Blog, ライブドアブログ, Seesaa, Seesaaブログ, ココログ,
    エキサイトブログ, gooブログ, JUGEM, 楽天ブログ, BASE, STORES, ペライチ, カラーミーショップ"""
# Their notices stand under borrowed stories and pictures.
_WIRE_SERVICES = """
    Associated Press, AP, Reuters, Thomson Reuters, AFP, Agence France-Presse, Bloomberg, Getty Images, Getty,
    PA Media, Press Association, Canadian Press, Shutterstock, iStock, Unsplash, Alamy, PR Newswire,
    Business Wire, 共同通信, 共同通信社, 時事通信, 時事通信社, ロイター, アフロ, PIXTA, PR TIMES, JASRAC"""
SUPPLIERS = frozenset(map(letters, listed(_SUPPLIERS)))
WIRE_SERVICES = frozenset(map(letters, listed(_WIRE_SERVICES)))

_COMMON_WORD = any_of(r"""
    a, the, and, of, to, by, in, up, this, all, us, me, my, our, your, home, homepage, top, page, index, main,
    menu, navigation, toggle, skip, back, go, more, read, open, close, search, login, log, sign, site, web,
    website, map, sitemap, logo, image, icon, banner, header, footer, contents?, welcome, official, blog,
    news, about, contact, profile, portfolio, posts?, articles?, archives?, comments?, links?, help, faq,
    shop, store, forums?, community, services?, products?, support, careers, overview, introduction,
    getting, started, security, publishing, docs?, document, documentation, information, info, feed, rss,
    atom, english, japanese, privacy, policy, terms, use, cookies?, legal, rights?, reserved, copyright,
    notices?, statement, permissions, complaints?, infringement, act, law, trademarks?, disclaimer, admin,
    administrator, author, user, guest, blogger, staff, team, editor, editorial, name, company, title,
    see, if, please, click, here, now, next, prev, previous, email, cart, avatar, member, former, knowledge,
    base, year, month, date, tags?, categor(?:y|ies), (?:mon|tues|wednes|thurs|fri|satur|sun)day,
    template, default, untitled, null, none, undefined, unknown, anonymous,
    ホーム, トップ, ページ, サイト, ブログ, メニュー, ロゴ, 画像, 写真, 公式, 目次, 表紙, 一覧, 無題,
    ドキュメント, プロフィール, 自己紹介, お?問い?合わ?せ, お知らせ, 会社, 企業, 概要, 案内, 情報, 運営者?,
    管理[人者], リンク, マップ, アクセス, 検索, 日記, 著作権, プライバシー, ポリシー, 利用規約, 日本語,
    はじめに, ようこそ, 採用, 紹介, 記事, 本文, ご?挨拶, コメント, 当社, 弊社, 私, この, 当, について,
    メイン, カート, 次, 前, 新しい, 古い, 書いた人, より, から, へ, に, の, \d""")
# Possessive, so that a long text made of these words costs no backtracking.
_ONLY_COMMON_WORDS = re.compile(rf"(?:{_COMMON_WORD}[\W_]*)++")


def is_generic(folded_name: str) -> bool:
    """Made of words that every site uses, as "Privacy Policy" and "サイトマップ" are."""
    return bool(_ONLY_COMMON_WORDS.fullmatch(folded_name))


def body_of(folded_name: str) -> PublisherKind | None:
    """The kind of body that the name itself declares."""
    return next((kind for kind, pattern in _BODIES.items() if pattern.search(folded_name)), None)
