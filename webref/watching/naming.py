"""What a watched page is called where its owner has given it no title."""

from webref.page.metadata.titles import split_title
from webref.text.folding import letters
from webref.urls import as_url, host_key, site_of, url_key

BEFORE_PUBLISHER = " · "


def name_of(address: str, page_title: str | None) -> str:
    """Without a tagline. An inner page's title, such as "Privacy Policy", gets its publisher or host."""
    url = as_url(address)
    key, host = url_key(url), host_key(url)
    first, *others = split_title(page_title or "") or [""]
    name = first.partition(": ")[0].strip()
    if not name:
        return key
    if key == host or letters(site_of(url).partition(".")[0]) in letters(name):
        return name
    return f"{name}{BEFORE_PUBLISHER}{others[-1] if others else host}"
