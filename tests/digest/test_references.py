from datetime import date

import pytest

from tests.digest.newsroom import Newsroom
from tests.report.records import TODAY, half_a_year
from webref.digest.formats import FORMATS
from webref.output.translation import translator
from webref.store.correcting import Subject, correct


def hosts(mentions):
    return [one.url.split("/")[2].split(".")[0] for one in mentions]


def test_by_publication_a_page_is_new_when_it_was_written(store):
    half_a_year(store)
    news = Newsroom(store).digest(date(2026, 5, 20), days=60, by="published").references
    assert hosts(news.new) == ["dune", "fir", "elm", "kite", "alder"]
    assert (news.new_count, news.undated_count, news.by) == (5, 1, "published")
    assert hosts(Newsroom(store).digest(date(2026, 5, 20), days=60).references.new) == ["gone", "birch"]


def test_corrections_apply(store):
    account = half_a_year(store).account
    with store.write() as connection:
        correct(connection, account, Subject(site="alder.example"), {"hidden": None})
        correct(
            connection,
            account,
            Subject(url="cedar.example"),
            {"polarity": "negative", "published_at": str(TODAY)},
        )
    assert "alder" not in "".join(one.url for one in Newsroom(store).digest(TODAY).references.new)
    [one] = Newsroom(store).digest(TODAY, by="published").references.new
    assert (one.url, one.polarity) == ("https://cedar.example/", "negative")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("format_name", ["text", "md", "html"])
def test_a_digest_of_brands_says_its_dates_and_cites_gdelt(store, format_name):
    half_a_year(store)
    found, published = (
        FORMATS[format_name](Newsroom(store).digest(TODAY, days=90, by=by), translator("en"))
        for by in ("found", "published")
    )
    for words in ("By the day found", "about Kite", "published 1 Jan 1997", "https://www.gdeltproject.org/"):
        assert words in found
    assert "watched" not in found and "GDELT" not in published
    assert "By date of publication" in published and "having no date: 1" in published
