import json
import zipfile
from datetime import timedelta
from html import escape

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from webref.errors import InputError
from webref.watching import Site
from webref.watching.lists import read_sites, write_sites
from webref.watching.model import ignore_pattern


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")

    def read(content, name="list.txt", encoding="utf-8"):
        """A dict of JSON files is written as a zip."""
        path = folder / name
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w") as archive:
                for member, value in content.items():
                    archive.writestr(member, json.dumps(value))
        else:
            path.write_text(content, encoding=encoding)
        return read_sites(str(path))

    return read


def options(listed):
    return {site.url: site.options for site in listed.sites}


OWN = """
interval: 6h
sites:
  - https://a.example/
  - ftp://b.example/
  - category: ニュース
    adaptive: yes
    sites:
      - category: 2026
        sites:
          - url: c.example
            title: no
            interval: ３０分
            include: "#news"
            headers: {X-Version: 1.10}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_groups_nest_and_pass_on_their_options(read, encoding):
    listed = read(OWN, encoding=encoding)
    assert options(listed) == {
        "https://a.example/": {"interval": "6h"},
        "c.example": {"title": "no", "category": "ニュース/2026", "interval": "30m", "adaptive": True}
        | {"include": ["#news"], "headers": {"X-Version": "1.10"}},
    }
    assert len(listed.problems) == 1 and "ftp://b.example/" in listed.problems[0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("inclde: main", ":2: a.example: no option 'inclde'; did you mean 'include'?"),
        ("include: #news", "put quotes round"),
        ("include: 'div >'", "not a usable CSS selector"),
        ("drop: //div[", "not a usable XPath selector"),
        ("ignore: /(/", "not a regular expression"),
        ("interval: 30", "such as 30m"),
        ("interval: 1M", "may be minutes or months; write 1min or 1mo"),
        ("interval: ６Ｍ", "write 6min or 6mo"),
        ("interval: 5s", "between a minute and a year"),
        ("encoding: klingon", "'klingon' is unknown"),
        ('headers: {A: "x\\ny"}', "one line"),
        ("depth: 99", "depth: "),
        ("url: b.example", ":3: not valid YAML: url is given twice"),
        ("\ttitle: x", "indent with plain spaces"),
        ("title: !!python/object/apply:os.getcwd []", "not valid YAML"),
        pytest.param("title: " + "[" * 100_000, "nesting depth", id="deep"),
    ],
)
def test_a_bad_option_is_named(read, line, message):
    with pytest.raises(InputError) as refusal:
        read(f"sites:\n- url: a.example\n  {line}\n")
    assert message in str(refusal.value) and "\n" not in str(refusal.value)


def test_a_group_that_holds_itself_is_refused(read):
    with pytest.raises(InputError, match="used"):
        read("&loop\nsites: [*loop]")


def test_urlwatch_jobs(read, tmp_path):
    listed = read(f"""
name: Shop
url: https://a.example/
cookies: {{session: abc}}
ssl_no_verify: true
filter:
  - css: {{selector: main, exclude: .ad, maxitems: 2}}
  - html2text
  - grepi: "Visitors: [0-9]+"
  - shellpipe: touch {tmp_path}/ran
---
name: Disk
command: touch {tmp_path}/ran
---
navigate: https://b.example/
filter: element-by-id:news,html2text
---
url: https://b.example/
filter: [xpath: //h1]
""")
    shop, rendered, plain = listed.sites
    assert (shop.title, shop.include, shop.drop, shop.headers) == (
        "Shop",
        ("main",),
        (".ad",),
        {"Cookie": "session=abc"},
    )
    assert ignore_pattern(shop.ignore[0]).sub("", "Kite\nAll Visitors: 12 today") == "Kite\n"
    assert rendered.render and (rendered.include, plain.include) == (('[id="news"]',), ("//h1",))
    assert listed.problems[0].endswith(
        "not carried over: ssl_no_verify; maxitems of filter css; filter shellpipe"
    )
    assert "Disk: left out (a command job is never run)" in listed.problems[1]
    assert "listed twice" in listed.problems[2]
    assert not (tmp_path / "ran").exists()


def test_a_changedetection_backup(read):
    watch = {
        "url": "https://a.example/",
        "title": "Shop",
        "tags": ["t1", "t2"],
        "include_filters": ["#news", "xpath1://h1", "json:$.price"],
        "ignore_text": ["Served by", "/ID \\d+/"],
        "trigger_text": ["sale"],
        "time_between_check": {"weeks": None, "hours": 2, "minutes": 30},
        "fetch_backend": "html_webdriver",
        "notification_urls": ["json://secret@hook.example"],
        "method": "GET",
        "last_checked": 17,
        "time_schedule_limit": {"enabled": False},
    }
    files = {
        "w1/watch.json": watch,
        "t1/tag.json": {"title": "Toys", "subtractive_selectors": ["nav"]},
        "t2/tag.json": {"title": "Daily"},
    }
    listed = read(files, "backup.zip")
    (site,) = listed.sites
    assert (site.title, site.category, site.render, site.interval) == (
        "Shop",
        "Toys",
        True,
        timedelta(hours=2.5),
    )
    assert (site.include, site.drop, site.trigger) == (("#news", "xpath://h1"), ("nav",), ("sale",))
    assert [ignore_pattern(text).sub("", "served by id 7") for text in site.ignore] == ["", ""]
    (problem,) = listed.problems
    assert "not carried over: notification_urls; tag Daily; include: 'json:$.price'" in problem
    assert "secret" not in problem
    older = read(json.dumps({"watching": {"w1": {"url": "https://a.example/", "tag": "Toys"}}}))
    assert options(older) == {"https://a.example/": {"category": "Toys"}}


def as_bookmarks(entries):
    return (
        "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<H1>Bookmarks</H1><DL><p>"
        + "".join(
            "".join(f"<DT><H3>{escape(name)}</H3>\n<DL><p>" for name in folders)
            + f'<DT><A HREF="{escape(url)}">{escape(title)}</A>\n<DD>A note'
            + "</DL><p>" * len(folders)
            for url, title, folders in entries
        )
        + "</DL>"
    )


def as_opml(entries):
    return (
        '<?xml version="1.0"?><opml><head><title/></head><body>'
        + "".join(
            "".join(f'<outline text="{escape(name)}">' for name in folders)
            + f'<outline text="{escape(title)}" xmlUrl="{escape(url)}" htmlUrl="https://home.example/"/>'
            + "</outline>" * len(folders)
            for url, title, folders in entries
        )
        + "</body></opml>"
    )


def as_chrome(entries):
    nodes = []
    for url, title, folders in entries:
        node = {"name": title, "url": url}
        for name in reversed(folders):
            node = {"name": name, "children": [node]}
        nodes.append(node)
    return json.dumps({"roots": {"other": {"children": nodes}}})


def as_own(entries):
    return write_sites(
        Site(url=url, title=title, category="/".join(folders)) for url, title, folders in entries
    )


def as_urlwatch(entries):
    return yaml.safe_dump_all({"name": title, "url": url, "tags": folders} for url, title, folders in entries)


def as_backup(entries):
    files = {}
    for number, (url, title, folders) in enumerate(entries):
        files[f"w{number}/watch.json"] = {"url": url, "title": title, "tags": [f"t{number}"]}
        files[f"t{number}/tag.json"] = {"title": "".join(folders[:1])}
    return files


NAMES = (
    st.text("ab1 凧の&<>\"':#-[{%~", min_size=1, max_size=8)
    .map(lambda text: " ".join(text.split()))
    .filter(bool)
)
URLS = st.builds(
    "https://{}.example/{}".format, st.sampled_from("abc"), st.sampled_from(["", "凧", "?a=1&copy=2", "x,y"])
)
ENTRIES = st.lists(
    st.tuples(URLS, NAMES, st.lists(NAMES, max_size=3)),
    min_size=1,
    max_size=4,
    unique_by=lambda entry: entry[0],
)


@pytest.mark.parametrize(
    ("write", "levels"),
    [(as_own, 3), (as_bookmarks, 3), (as_opml, 3), (as_chrome, 3), (as_urlwatch, 1), (as_backup, 1)],
)
@settings(max_examples=30)
@given(entries=ENTRIES)
def test_every_format_gives_back_the_sites_written_in_it(read, write, levels, entries):
    found = [(site.url, site.title, site.category) for site in read(write(entries)).sites]
    assert found == [(url, title, "/".join(folders[:levels]) or None) for url, title, folders in entries]


KEYS = st.sampled_from(
    [
        *Site.model_fields,
        *"sites name navigate filter css xpath cookies tags include_filters time_between_check".split(),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | URLS | NAMES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(entry=st.dictionaries(KEYS, VALUES, max_size=4), url=URLS)
def test_any_shape_of_file_gives_sites_or_one_line(read, entry, url):
    entry = {"url": url} | entry
    for content in (yaml.safe_dump(entry), yaml.safe_dump({"sites": [entry]}), {"w/watch.json": entry}):
        try:
            sites = read(content, "any.yaml").sites
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert sites and sites == [Site.read(site.options | {"url": site.url}) for site in sites]
