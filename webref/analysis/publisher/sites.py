"""Whose part of the web a URL is in, and where that site says who runs it."""

import re
from urllib.parse import urlsplit

from webref.analysis.publisher.lexicon import any_of
from webref.page import Page
from webref.text.folding import letters
from webref.urls import host_key, host_of, same_site, site_of, url_key

# Hosts that give each user a folder.
_FOLDER_HOST = any_of(r"""
    note\.(?:com|mu), qiita\.com, zenn\.dev, ameblo\.jp, blog\.livedoor\.jp, [bd]\.hatena\.ne\.jp,
    blog\.goo\.ne\.jp, (?:plaza|www|item)\.rakuten\.(?:co|ne)\.jp, (?:blogs|store\.shopping)\.yahoo\.co\.jp,
    geocities\.(?:jp|co\.jp|com), homepage\d?\.nifty\.com, medium\.com, dev\.to, github\.com, gitlab\.com,
    scrapbox\.io, speakerdeck\.com, hackmd\.io, atwiki\.jp, wikiwiki\.jp, seesaawiki\.jp, twitter\.com,
    x\.com, facebook\.com, instagram\.com, sites\.google\.com""")
_FOLDER_HOSTS = re.compile(rf"(?:^|\.){_FOLDER_HOST}$")
# One account, but each folder is a project, often built for somebody else.
_PROJECT_HOSTS = (".github.io", ".gitlab.io")
_USER_FOLDER = re.compile(
    r"/(?:(?:~|%7e|@|%40)[^/]+|(?:users?|people|members?|staff|u)/[^/]+)", re.IGNORECASE
)
_FIRST_FOLDER = re.compile(r"/(?:(?:site|view|gold|a/[^/]+)/)?[^/]+")
_SERVICE_LABELS = frozenset(
    "www blog blogs docs news forum forums community shop store wiki support help city pref town vill".split()
)

# The likeliest to name the operator first. Each is a pattern for the link's text and one for its path.
_ABOUT_LINKS = tuple(
    (re.compile(text, re.IGNORECASE), re.compile(rf"/(?:{path})(?:/|\.\w+)?$", re.IGNORECASE))
    for text, path in (
        (r"運営(?:者|会社|団体|元)|^(?:imprint|impressum)$", "operator|unei|imprint|impressum"),
        (
            r"(?:会社|企業|法人|団体|組織|協会|事務所)(?:概要|案内|情報)"
            r"|^(?:company|corporate) (?:profile|info\w*)$",
            "company|corporate|gaiyou?",
        ),
        (r"特定商取引|特商法|^legal notice$", "tokusho|tokushoho"),
        (
            r"^about(?: (?:us|me|this (?:web)?site|this blog))?$|^who we are$"
            r"|(?:サイト|ブログ|私たち|当会)について|^(?:プロフィール|自己紹介|管理人)",
            "about|about-?us|about-?me",
        ),
    )
)
# A link's text that is longer is a headline.
_LINK_TEXT = 30


def tenant_of(url: str) -> str:
    """The folder of one user on a host that many share, or ""."""
    host, path = host_of(url), urlsplit(url).path
    if user := _USER_FOLDER.match(path):
        return user[0].lower().replace("%7e", "~").replace("%40", "@")
    folder = _FIRST_FOLDER.match(path)
    is_project = host.endswith(_PROJECT_HOSTS) and path.count("/") > 1
    return folder[0].lower() if folder and (is_project or _FOLDER_HOSTS.search(host)) else ""


def publisher_site(url: str) -> str:
    """Pages with the same value may share an answer. Subdomains do not, as blog hosts let them out."""
    return host_key(url) + tenant_of(url)


def home_of(page: Page) -> str:
    """The site or, on a shared host that is not known as one, the folder that the page keeps to."""
    site = publisher_site(page.url)
    folder, slash, _ = urlsplit(page.url).path[1:].partition("/")
    if not slash or tenant_of(page.url):
        return site
    home = f"{site}/{folder}"
    about = page.derived(about_url)
    keys = (url_key(url) + "/" for url in ([about] if about else (link.url for link in page.links)))
    leaves_folder = any(key.startswith(f"{site}/") and not key.startswith(f"{home}/") for key in keys)
    return site if leaves_folder else home


def host_labels(url: str) -> list[str]:
    """The parts of the address that the publisher chose, the main one first: `acme` in blog.acme.co.jp."""
    host, site = host_of(url), site_of(url)
    labels = [*host.removesuffix(site).split("."), tenant_of(url).rpartition("/")[2]]
    if not _FOLDER_HOSTS.search(host):
        labels.insert(0, site.partition(".")[0])
    return [letters(label) for label in labels if letters(label) and label not in _SERVICE_LABELS]


def about_url(page: Page) -> str | None:
    """The site's own page about who runs it. On a shared host, the host's own About page is not that."""
    links = [link for link in page.links if len(link.anchor_text) <= _LINK_TEXT and not link.is_frame]
    for text, path in _ABOUT_LINKS:
        for link in links:
            if (text.search(link.anchor_text) or path.search(link.url)) and _is_own(link.url, page.url):
                return link.url.partition("#")[0]
    return None


def _is_own(url: str, page_url: str) -> bool:
    if url_key(url) == url_key(page_url) or urlsplit(url).path.lower().endswith(".pdf"):
        return False
    if host_of(url).endswith(_PROJECT_HOSTS):
        return host_of(url) == host_of(page_url) and tenant_of(url) in (tenant_of(page_url), "", "/about")
    if publisher_site(url) == publisher_site(page_url):
        return True
    # A company keeps its profile on www or corp, and a blog host its own: only a bare site may go there.
    own_labels = host_labels(page_url)
    return (
        same_site(url, page_url) and len(own_labels) == 1 and not tenant_of(page_url) and not tenant_of(url)
    )
