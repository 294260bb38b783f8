from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.text.stamps import find_stamps, read_stamp


def days(text, **options):
    return [found.stamp.isoformat() for found in find_stamps(text, **options)]


@pytest.mark.parametrize(
    "text",
    [
        *"2019年5月1日 ２０１９年０５月０１日（水） 令和元年5月1日 令和１年５月１日".split(),
        *"R1.5.1 2019/5/1 2019.05.01 1.5.2019 5/1/2019 01-May-2019".split(),
        *"二〇一九年五月一日 2019年（令和元年）5月1日 令和元（2019）年5月1日".split(),
        *(
            "May 1, 2019",
            "PublishedMay 1st 2019By Ann",
            "1st of May, 2019",
            "01\n\nMAY\n\n2019",
            "5月 1, 2019",
        ),
        *("2019-05-01 09:05", "2019/05/01 10:00-12:00", "May 1, 2019 at 9:05 am CST", "2019-05-01T25:61Z"),
    ],
)
def test_a_day_without_a_zone(text):
    assert days(text) == ["2019-05-01"]


@pytest.mark.parametrize(
    ("text", "stamp"),
    [
        ("2024-05-01T00:30:00.000+09:00", "2024-05-01T00:30:00+09:00"),
        ("2024-05-01T23:30:07-05:00", "2024-05-01T23:30:07-05:00"),
        ("2024-05-01T23:30-05:00", "2024-05-01T23:30:00-05:00"),
        ("2024-05-01 09:05:00 +0900 JST", "2024-05-01T09:05:00+09:00"),
        ("Wed, 01 May 2024 23:00:00 GMT", "2024-05-01T23:00:00+00:00"),
        ("Wed May 01 09:05:00 JST 2024", "2024-05-01T09:05:00+09:00"),
        ("May 1, 2024 at 7:11 PM PDT", "2024-05-01T19:11:00-07:00"),
        ("1714521600", "2024-05-01T00:00:00+00:00"),
        ("20240501", "2024-05-01"),
        ("昭和六十三年十二月二十四日", "1988-12-24"),
    ],
)
def test_values(text, stamp):
    assert read_stamp(text).isoformat() == stamp


@pytest.mark.parametrize(
    "text",
    ["2024-02-31", "May 2024", "5月1日", "© 2019-2024", "03-2024-1234", "1.2.3.2024", "1970-01-01T00:00Z"],
)
def test_what_is_no_day(text):
    assert days(text) == []


def test_the_order_of_day_and_month():
    assert days("03/10/2023") == ["2023-03-10"]
    assert days("03/10/2023", day_first=True) == ["2023-10-03"]
    assert days("03/10/2023 and 25/10/2023") == ["2023-10-03", "2023-10-25"]
    assert days("12/05/01", year_first=True) == ["2012-05-01"]


@given(st.integers(10**9, 4 * 10**9), st.integers(-48, 56))
def test_an_instant_is_read_back(seconds, quarters):
    written = datetime.fromtimestamp(seconds, timezone(timedelta(minutes=15 * quarters))).isoformat()
    assert read_stamp(written).isoformat() == written


@given(
    st.lists(st.sampled_from([*"0129 /.-:+T年月日十元〇", "2024", "May", "令和", "2024-05-01", "99"])).map(
        "".join
    )
)
def test_any_text_gives_iso_8601_or_nothing(text):
    for stamp in days(text):
        assert date.fromisoformat(stamp[:10])
        assert len(stamp) == 10 or datetime.fromisoformat(stamp).astimezone(UTC)
