"""Links by which people sell: a marketplace's listings, and addresses with an affiliate's mark."""

import re
from urllib.parse import urlsplit

from webref.urls import host_key, site_of, url_key
from webref.wrappers import unwrap

# By the first label of its domain, how a marketplace's `url_key` shows a ware or an affiliate's advert.
# No form of address would do alone: on a maker's own site, the product is the brand.
_LISTINGS = {
    shop: re.compile(pattern, re.IGNORECASE)
    for shop, pattern in {
        "amazon": r"^(?:amzn\.\w+|a\.co)/|^[^/]*\bamazon\.[^/]+/"
        r"(?:(?:[^/?]+/)*(?:dp|gp/product|gp/aw/d|gp/video/detail|asin|isbn=\w+)\b|.*[?&](?:tag|linkCode)=)",
        "rakuten": r"^(?:(?:item|product|hb\.afl)\.rakuten\.co\.jp|books\.rakuten\.co\.jp/r[bk]|a\.r10\.to)/",
        "yahoo": r"^(?:store\.shopping\.yahoo\.co\.jp|(?:page\.)?auctions\.yahoo\.co\.jp/jp/auction)/",
        "mercari": r"^jp\.mercari\.com/(?:item|shops/product)/",
        "ebay": r"^ebay\.[^/]+/itm/",
        "etsy": r"^etsy\.com/(?:[\w-]+/)?listing/",
        "aliexpress": r"^[^/]*\baliexpress\.[^/]+/(?:item|e)/",
        "apple": r"^(?:apps|itunes|music|books|podcasts)\.apple\.com/.*\d{6}",
        "google": r"^play\.google\.com/store/\w+/details",
        "steampowered": r"^store\.steampowered\.com/app/",
    }.items()
}
_AFFILIATE_MARK = re.compile(
    r"aff(?:iliate)?(?:_?(?:id|code|sub\d?))?|ref|partner(?:_?id)?|a8|irclickid|irgwc|awc|cjevent|sscid|scid"
    r"|ran(?:mid|eaid|siteid)|clickid",
    re.IGNORECASE,
)


def is_listing(link: str, domain: str) -> bool:
    """Whether the link leads to something that others make and the marketplace at `domain` only sells."""
    listing = _LISTINGS.get(site_of(domain).partition(".")[0])
    # Who follows one seller's host, or one service of a large company, does mean what is on it.
    is_whole_shop = host_key(domain) == site_of(domain)
    return bool(listing and is_whole_shop and listing.search(url_key(unwrap(link))))


def without_affiliate(url: str) -> str:
    """The address that all who are paid for links to a page have in common."""
    parts = urlsplit(url)
    kept = (pair for pair in parts.query.split("&") if not _AFFILIATE_MARK.fullmatch(pair.partition("=")[0]))
    path = re.sub(r"/ref=[^/]*$", "", parts.path)
    return parts._replace(path=path, query="&".join(kept), fragment="").geturl()
