"""Made-up posts about two made-up brands, dated back from today, and a feed that lists them."""

from datetime import date, timedelta
from importlib import resources
from typing import Any

import yaml

from webref.output.translation import translator

BRAND = "Hikari Lamp"
# As the arguments of `brands add`.
BRANDS = (
    ("Lumora", "--alias", "ルモラ", "--url", "lumora.example"),
    (BRAND, "--alias", "ひかりランプ", "--url", "hikari-lamp.example", "--competitor", "Lumora"),
)
FEED = "https://alerts.example/desk-lamps.xml"
_HOMES = {"hikari-lamp.example": BRAND, "lumora.example": "Lumora"}


def pages_about_brands(today: date, *, is_later: bool) -> dict[str, bytes]:
    """As they were at the first visit, or at the later one."""
    from webref.output.templates import Templates  # which no crawl should have to load

    templates = Templates("webref_spiders.demo")
    sites: list[dict[str, Any]] = yaml.safe_load((resources.files(__package__) / "posts.yaml").read_bytes())
    pages = {f"https://{host}/": f"<!doctype html><title>{name}</title>" for host, name in _HOMES.items()}
    titles = {}
    for site in sites:
        for number, post in enumerate(site["posts"], 1):
            url = f"https://{site['host']}/posts/{number}"
            text = post.get("later", post["text"]) if is_later else post["text"]
            day = today - timedelta(days=post["days_ago"]) if "days_ago" in post else None
            titles[url] = post["title"]
            pages[url] = templates.render(
                "post.html", translator(site["language"]), site=site, title=post["title"], text=text, day=day
            )
    pages[FEED] = templates.render("feed.xml", translator("en"), titles=titles)
    return {url: page.encode() for url, page in pages.items()}
