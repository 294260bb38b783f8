"""Whatever is typed, our parsers give a usable result or one line of refusal. The seeds are fixed."""

import json
import random
from contextlib import suppress
from datetime import date

import pytest

from webref.errors import InputError
from webref.filters import Dated, parse
from webref.filters.syntax import listed
from webref.filters.terms import lookup_for
from webref.inputs import read_urls
from webref.inputs.dates import day_start, parse_day
from webref.inputs.names import read_names
from webref.references.followed import Followed
from webref.text import dates
from webref.text.stamps import find_stamps, read_stamp
from webref.text.timestamps import iso_timestamp
from webref.watching import Site
from webref.watching.edit_patterns import fillings
from webref.watching.intervals import format_interval, parse_interval
from webref.watching.lists import read_sites, write_sites

ODD = [*" \t\n\r\0\x1b\x85\xa0\u3000\u200b\u2028\ufeff\u0301\"'\\#*|,;:.-/()[]{}<>&!%@?="]
ODD += [*"²٣１①ｶﾞßİ㍿・「」😀", "9" * 30]
FILTER = [
    *"a kite* 凧 OR AND NOT - ( ) | published: none 30d 99999d 0000 2026 -13 -02-30 ..".split(),
    " ",
    " ",
]
DATE = [
    *"2026 1971 9999 0000 12 31 00 02 30 24 60 令和 平成 元 年 月 日 時 分 前 午後 R6".split(),
    *"- / . : T Z +09:00 +99:99".split(),
    *"Mar March Feb Mon pm th today ago hours UTC JST 1e9 nan inf 1h 30m 2w か月 1.5".split(),
    *[" "] * 6,
]
NAME = [*"name Brand 社名 Kite カイト Inc. 株式会社 a.example https:// sep= ``` url".split(), *'\n\n\n,,\t"|']
KEYS = [
    *Site.model_fields,
    *"sites navigate filter css xpath re.sub grep name kind".split(),
    *"pattern selector value optional click fill".split(),
    *"watching settings application tags include_filters ignore_text time_between_check".split(),
    *"browser_steps operation optional_value hours roots children uri type".split(),
    *"subtractive_selectors trigger_text".split(),
]
VALUES = [
    *[
        "https://a.example/",
        "b.example",
        "http://[::1",
        "https://a.example:99999/",
        "#a",
        "//p[",
        "//p",
        "p:has(",
        "5m",
    ],
    *[
        "/a/",
        "/(/",
        "/a{99999999999}/",
        "/(?i)a/x",
        "/(?a)(?u)a/",
        "click a",
        "fill a = b",
        "go to //[",
        "utf-8",
        "hex",
    ],
    *["rot13", "\ud800", "::text", "a|b", "", None, True, 0, -1, 1.5, 10**400, float("inf"), float("nan")],
]
MARKUP = [
    *[
        "<opml>",
        "<body>",
        "<outline ",
        "xmlUrl=",
        "text=",
        '"https://a.example/"',
        ">",
        "/>",
        "</outline>",
        "<DL>",
        "</DL>",
    ],
    *[
        "<DT>",
        "<H3>",
        "</H3>",
        "<A HREF=",
        "</A>",
        "&#0;",
        "&#xD800;",
        "&amp",
        "<!--",
        '<meta charset="hex">',
        "</opml>",
    ],
]
YAML = [
    *(f"{key}: " for key in ("url", "sites", "include", "trigger", "steps", "headers", "<<")),
    *[
        "\n- ",
        "\n  ",
        "\n",
        "a.example",
        "&a ",
        "*a",
        "? ",
        "!!int ",
        "!!binary ",
        "!!set ",
        "!!timestamp ",
        "!!bool ",
    ],
    *["\n---\n", "!!map ", "!!float ", "[", "]", "{", "}", "|\n   "],
]


def text_of(chance, words, most=12):
    return "".join(
        chance.choice(ODD if chance.random() < 0.15 else words) for _ in range(chance.randint(0, most))
    )


def value_of(chance, depth=0):
    roll = chance.random()
    if depth > 2 or roll < 0.6:
        return chance.choice(VALUES) if chance.random() < 0.7 else text_of(chance, FILTER, 4)
    if roll < 0.8:
        return [value_of(chance, depth + 1) for _ in range(chance.randint(0, 2))]
    return entry_of(chance, depth + 1)


def entry_of(chance, depth=0):
    entry = {chance.choice(KEYS): value_of(chance, depth) for _ in range(chance.randint(1, 2))}
    return entry if depth else {"url": "https://a.example/"} | entry


def written(folder, chance, names, text):
    path = folder / chance.choice(names)
    path.write_bytes(text.encode(chance.choice(["utf-8"] * 4 + ["utf-16", "cp932"]), "replace"))
    return str(path)


def try_filter(chance, _):
    expression = parse(text := text_of(chance, FILTER))
    dated = Dated(chance.choice([None, "2026", "2026-03-01T09:00:00"]), date(2026, 3, 2))
    said = text_of(chance, FILTER)
    if hit := expression.match(said, text_of(chance, FILTER), None, dated):
        assert all(0 <= start < end <= len(said) for start, end in hit.find(said))
    lookup_for(expression)
    assert listed(text)


def try_sites(chance, folder):
    entry = entry_of(chance)
    text = chance.choice(
        [
            json.dumps([entry]),
            json.dumps({"watching": {"1": entry}, "settings": value_of(chance)}),
            json.dumps({"roots": {"bar": {"children": [entry]}}}),
            json.dumps({"children": [{"uri": entry["url"], "children": value_of(chance)}]}),
            "".join(f"{key}: {json.dumps(value)}\n" for key, value in entry.items()),
            f"url: a.example\nfilter: {json.dumps([entry_of(chance, 1)])}",
            f"url: a.example\nsteps: {json.dumps([entry_of(chance, 1)])}",
            f"url: a.example\n{text_of(chance, YAML, 6)}",
            chance.choice(["<opml><body>", "<dl>"]) + text_of(chance, MARKUP),
            f"url,{chance.choice(KEYS)}\na.example,{text_of(chance, NAME + DATE, 4)}",
        ]
    )
    sites = read_sites(written(folder, chance, ["sites.txt"], text)).sites
    exported = folder / "exported.yaml"
    exported.write_text(write_sites(sites), encoding="utf-8")
    try:
        assert [site.options for site in read_sites(str(exported)).sites] == [site.options for site in sites]
    except InputError as error:
        raise AssertionError(f"its own export is refused: {error}") from None


def try_names(chance, folder):
    for _, name in read_names(written(folder, chance, ["names.txt", "names.csv"], text_of(chance, NAME))):
        with suppress(InputError):
            assert Followed.of_name(name, "name").aliases


def try_urls(chance, folder):
    path = written(
        folder, chance, ["urls.txt", "urls.csv"], "a.example\n" * chance.randint(0, 1) + text_of(chance, NAME)
    )
    assert all(url.url.startswith("http") for url in read_urls(path).urls)


def try_typed_day(chance, _):
    day = parse_day(chance.choice(["", "2026-03-", "3 Mar 2026"]) + text_of(chance, DATE, 5))
    assert parse_day(day.isoformat()) == day_start(day).date()


def try_interval(chance, _):
    interval = parse_interval(text_of(chance, DATE, 3))
    assert interval.days > 366 or parse_interval(format_interval(interval)) == interval


def try_pages_dates(chance, _):
    text = chance.choice(["", "2026-03-01", "2026年3月", "1 Mar 2026 "]) + text_of(chance, DATE, 8)
    read_stamp(text)
    iso_timestamp(text)
    assert len(list(find_stamps(text, day_first=chance.random() < 0.5))) <= len(text)
    for match in dates.MOMENT.finditer(text.lower()):
        dates.read_moment(match)
    dates.read_period(text)


TRIALS = {
    try_filter: 1500,
    try_sites: 800,
    try_names: 400,
    try_urls: 300,
    try_typed_day: 1500,
    try_interval: 1500,
    try_pages_dates: 3000,
}


@pytest.mark.parametrize("trial", TRIALS)
def test_a_result_or_a_refusal(trial, tmp_path):
    accepted = 0
    for seed in range(TRIALS[trial]):
        try:
            trial(random.Random(seed), tmp_path)
            accepted += 1
        except InputError as error:
            assert str(error), seed
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert accepted > TRIALS[trial] / 50


ALIASES = "".join(f" a{n}: &a{n} [{f'*a{n - 1}, ' * 9 if n else 'x'}]\n" for n in range(14))


@pytest.mark.parametrize(
    "text",
    [
        *(f"title: !!{tag}" for tag in ("int", "float", "bool sesame", "timestamp sesame", "int sesame")),
        *(f"headers:\n{ALIASES}{name}: *a13" for name in ("ignore", "interval", "trigger")),
        f"steps: fill a{' ' * 1_000_000}b",
    ],
    ids=lambda text: text[-14:].strip(),
)
def test_sites_files_that_crashed_or_never_ended(text, tmp_path):
    (tmp_path / "sites.yaml").write_text(f"url: a.example\n{text}")
    with pytest.raises(InputError) as refusal:
        read_sites(str(tmp_path / "sites.yaml"))
    assert "sesame" not in str(refusal.value)


def test_bookmarks_with_an_endless_last_tag(tmp_path):
    (tmp_path / "marks.html").write_text('<dl><a href="https://a.example/">A</a>' + "<a " * 200_000)
    assert len(read_sites(str(tmp_path / "marks.html")).sites) == 1


@pytest.mark.parametrize("text", [f"3 Mar 2026 {'9' * 30}hours", f"2026 {'1.' * 500_000}x"], ids=len)
def test_days_that_crashed_or_never_ended(text):
    with pytest.raises(InputError, match="is not a day"):
        parse_day(text)


def test_a_phrase_of_dots_ends():
    phrase = parse(f'"{"・ " * 30}凧"')
    assert phrase.match("・" * 200) is None and phrase.match("・" * 200 + "凧")
    assert parse('"青 ・ 凧"').match("青・凧") and not parse('"青 ・ 凧"').match("青凧")


def test_a_rule_with_wide_slots_ends():
    rule, line = ["s", 900, "a", 900, "a", 900, "z"], "s " + "a " * 990
    assert all(fillings(rule, line) is None for _ in range(100))
    assert list(map(len, fillings(rule, f"{line}z"))) == [1, 87, 900]
