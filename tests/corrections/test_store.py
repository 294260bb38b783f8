"""What a correction changes, for whom, and what it outlives."""

import pytest

from tests.corrections.forum import COMPLAINT, PAGE, PRAISE, TARGET, mentions, page, said, save
from webref.errors import InputError
from webref.items import StageName
from webref.store import lists
from webref.store.correcting import Subject, correct, list_corrections, undo
from webref.store.mentions import stored_events, stored_references
from webref.store.schema import Selection
from webref.store.tallies import account_stamp
from webref.store.targets import add_targets
from webref.urls import ListedUrl

HIDE = {"hidden": None}


def references(connection, account=1):
    return list(stored_references(connection, Selection(account_id=account)))


def test_a_correction_is_one_accounts_and_can_be_undone(connection):
    save(connection, page())
    before, stamp = mentions(connection), account_stamp(connection, 1)
    (made,) = correct(connection, 1, Subject(mention=before[0].id.upper()), {"polarity": " Negative"})
    assert [(one.polarity, one.corrected) for one in mentions(connection)] == [
        ("negative", ["polarity"]),
        ("negative", []),
    ]
    assert [(one.polarity, one.corrected) for one in references(connection)] == [("negative", ["polarity"])]
    assert [lists.find_target(connection, account, TARGET).negative for account in (1, 2)] == [1, 0]
    assert mentions(connection, 2) == before and account_stamp(connection, 1) != stamp
    with pytest.raises(InputError, match="no correction"):
        undo(connection, 2, made.id)
    undo(connection, 1, made.id)
    assert mentions(connection) == before


def test_another_mention_stands_in_for_a_hidden_one_until_none_is_left(connection):
    save(connection, page())
    first, second = mentions(connection)
    correct(connection, 1, Subject(mention=first.id), HIDE)
    (seen,) = references(connection)
    assert (seen.passage, seen.polarity, seen.corrected) == (COMPLAINT, "negative", ["mentions"])
    (event,) = stored_events(connection, Selection(account_id=1))
    assert (event.passage, event.mention) == (COMPLAINT, second.id) and PRAISE not in repr(seen)
    correct(connection, 1, Subject(mention=second.id), HIDE)
    assert references(connection) == list(stored_events(connection, Selection(account_id=1))) == []


def test_a_hidden_site_covers_its_subdomains_and_later_pages_only(connection):
    save(connection, page(url="https://a.forum.example/"), page(url="https://myforum.example/"))
    (made,) = correct(connection, 1, Subject(site="https://WWW.forum.example/"), HIDE)
    save(connection, page())
    assert [one.url for one in references(connection)] == ["https://myforum.example/"]
    undo(connection, 1, made.id)
    assert references(connection) == references(connection, 2) and len(references(connection)) == 3


def test_a_pages_publisher_and_date_hold_for_all_targets_but_its_polarity_needs_one(connection):
    add_targets(connection, 1, [ListedUrl.parse("kite.example")])
    dated = said(PRAISE, published_at="2020-01-01"), said(COMPLAINT, published_at="2024-05-06")
    save(connection, page(*dated), page(target="https://kite.example/"))
    correct(
        connection,
        1,
        Subject(url="http://www.forum.example/7/"),
        {"publisher": "Aoi", "published_at": "2021年2月3日"},
    )
    assert {one.publisher for one in mentions(connection)} == {"Aoi"}
    assert [one.published_at for one in mentions(connection, target=TARGET)] == ["2021-02-03", "2024-05-06"]
    assert {one.published_at for one in mentions(connection, target="kite.example")} == {"2021-02-03"}
    with pytest.raises(InputError, match="several targets"):
        correct(connection, 1, Subject(url=PAGE), {"polarity": "negative"})
    correct(
        connection, 1, Subject(mention=mentions(connection, target=TARGET)[1].id), {"polarity": "positive"}
    )
    correct(connection, 1, Subject(url=PAGE, target="lamp.example"), {"polarity": "negative"})
    assert [(one.polarity, one.passage_type) for one in mentions(connection, target=TARGET)] == [
        ("negative", "content_opinion"),
        ("positive", "content_opinion"),
    ]


def test_it_outlives_a_failed_stage_a_loss_and_a_row_of_the_accounts_own(connection):
    save(connection, page())
    correct(connection, 1, Subject(mention=mentions(connection)[1].id), {"passage_type": "description"})
    failed, own = page(said(None), day=1), page(day=4)
    failed.mentions, own.private.is_own = [], True
    failed.stage_failed(StageName.PASSAGES, "a bug")
    for item in (failed, page(day=2, state="lost"), page(day=3), own):
        save(connection, item)
        assert [one.polarity for one in mentions(connection)] == ["positive", "neutral"]
    assert [one.status for one in list_corrections(connection, 1)] == ["applied"]


def test_the_operator_sees_each_page_once(connection):
    def own(url, passage, day):
        item = page(said(passage), url=url, day=day)
        item.private.is_own = True
        return item

    save(connection, page(said("Shared.")), own("https://a.example/", "Ours.", 0))
    save(
        connection,
        own(PAGE, "His copy.", 1),
        own("https://a.example/", "His.", 1),
        own("https://b.example/", "Only his.", 1),
        account=2,
    )
    assert [one.passage for one in mentions(connection, None)] == ["Shared.", "Ours.", "Only his."]
    his = Subject(mention=mentions(connection, None)[2].id)
    with pytest.raises(InputError, match="no mention"):
        correct(connection, 1, his, HIDE)
    correct(connection, 1, his, HIDE, among_everyones=True)
    assert [len(mentions(connection, account)) for account in (None, 1, 2)] == [2, 2, 3]


def test_bad_input_names_its_fault(connection):
    save(connection, page())
    for subject, values, problem in [
        (Subject(), HIDE, "name one"),
        (Subject(url=PAGE), {}, "say what"),
        (Subject(url=PAGE), {"polarity": ""}, "positive, negative, neutral"),
        (Subject(url=PAGE), {"published_at": "2999-01-01"}, "future"),
        (Subject(url=PAGE), {"publisher": "x" * 201}, "at most"),
        (Subject(url=PAGE + "0"), HIDE, "no page"),
        (Subject(mention="12"), HIDE, "not a mention's id"),
        (Subject(site=PAGE), HIDE, "no path"),
        (Subject(site="forum.example"), {"polarity": "neutral"}, "only be hidden"),
    ]:
        with pytest.raises(InputError, match=problem):
            correct(connection, 1, subject, values)
    assert list_corrections(connection, 1) == []
