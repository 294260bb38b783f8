from datetime import date

import pytest

from webref.analysis.authors.boards import text_posts
from webref.analysis.authors.names import name_in
from webref.analysis.passages.cues import BULLET
from webref.analysis.publisher.names import tidy
from webref.analysis.subject.headlines import is_notice
from webref.digest.furniture import without_furniture
from webref.text.dates import MOMENT, find_date, is_date
from webref.text.folding import fold
from webref.text.stamps import Stamp, read_stamp

FIRST_OF_MAY = [
    "令和6年5月1日",
    "令和６年５月１日",
    "2024年5月1日",
    "2024 年 5 月 1 日",
    "2024/05/01",
    "2024-05-01",
    "2024.5.1",
    "5/1/2024",
    "May 1, 2024",
    "1st of May 2024",
    "01-MAY-2024",
]


def posters(day):
    board = f"1 ：花子：{day} 10:00\nこんにちは\n\n2 ：太郎：{day} 10:05\nどうも"
    return [post.author for post in text_posts(board)]


KNOWS = {
    "metadata": lambda day: read_stamp(day) == Stamp(date(2024, 5, 1)),
    "changes": lambda day: MOMENT.fullmatch(fold(day)),
    "bylines": lambda day: name_in(f"By Ann Lee {day}") == "Ann Lee",
    "boards": lambda day: posters(day) == ["花子", "太郎"],
    "subject": is_notice,
    "publisher": lambda day: tidy(day) is None,
    "passages": lambda day: BULLET.fullmatch(f"・{day} "),
    "digest": lambda day: without_furniture([f"Lamps are back | {day}"], []) == ["Lamps are back"],
}


@pytest.mark.parametrize("analysis", KNOWS)
def test_every_analysis_knows_the_same_dates(analysis):
    assert [day for day in FIRST_OF_MAY if not KNOWS[analysis](day)] == []
    assert not KNOWS[analysis]("Harbour Kites")


@pytest.mark.parametrize("text", ["24.05.01", "２０２４／５／１（水）", "3 Days Ago", "3日前", "9:05"])
def test_a_date_is_found_where_it_is_written(text):
    assert find_date(f"㈱ひかり {text}").span() == (5, 5 + len(text))
    assert is_date(text)
    assert not is_date(f"{text} の日記")


@pytest.mark.parametrize("name", ["3M", "jan23", "24/7 Lamps", "Lamps Today", "Ann May"])
def test_a_name_is_no_date(name):
    assert name_in(f"By {name}") == tidy(name) == name


def test_a_timetable_has_no_year_and_is_no_board():
    assert posters("5月1日") == posters("5/1") == []
    assert posters("24.05.01") == posters("24年5月1日") == posters("令和元年5月1日") == ["花子", "太郎"]
