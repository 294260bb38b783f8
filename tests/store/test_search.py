"""The full-text index gives exactly the matcher's rows, whatever has been saved, deleted or pruned."""

import random
from datetime import timedelta

import pytest
import sqlalchemy as sa

from tests.promises.released import released_project
from tests.web.world import NOON, add_changes, add_site, reference
from webref.filters import Filter, parse
from webref.filters.syntax import MAX_NESTING
from webref.filters.terms import lookup_for
from webref.items import Mention, Profile
from webref.store import lists
from webref.store.changes import INDEX, ChangeQuery
from webref.store.correcting import Subject, correct
from webref.store.database import Store
from webref.store.profiles import save_profiles
from webref.store.saving_references import save_references
from webref.store.schema import Selection
from webref.store.search_index import CHANGE_COLUMNS, INDEXED, PROFILE_COLUMNS, REFERENCE_COLUMNS
from webref.store.searching import MENTION_COLUMNS, finder, matching
from webref.store.targets import add_targets
from webref.store.watching.listing import delete_sites
from webref.store.watching.pruning import prune
from webref.store.watching.tables import changes
from webref.urls import ListedUrl

TARGET = "https://target.example/"
WORDS = [
    *"AI ai ＡＩ air chairman McDonald's McDonald’s 15 150 12,780 c++".split(),
    *"é É e\u0301 Straße STRASSE Acme™ a_b".split(),
    *"電 池 電池 全固体電池 ソラフォン ｿﾗﾌｫﾝ ソラ フォン ー ㈱ 株 の 𠮷".split(),
    *"한국 ไทย % re\u00adcall recall İ".split(),
    *("https://ai.example/air?15", "ai.example", "/air", "x" * 40, "x" * 41),
]
BETWEEN = [" ", " ", "", "", "-", "・", "\n", "。"]


def some_text(chance):
    return "".join(chance.choice(WORDS) + chance.choice(BETWEEN) for _ in range(chance.randint(1, 5)))


def some_expression(chance, depth=2):
    a, b = chance.choices(WORDS, k=2)
    if depth and chance.random() < 0.5:
        shape = chance.choice(["({} {})", "({} OR {})", "({} NOT {})", "({} OR NOT {})"])
        return shape.format(some_expression(chance, depth - 1), some_expression(chance, depth - 1))
    return chance.choice([a, a, a, f"{a}*", f"{a[:2]}*", a[0], f'"{a} {b}"', a + b, f"{a}|{b}"])


def assert_agrees(connection, listing, columns, searches):
    rows, found = list(listing.all(connection)), 0
    for search in searches:
        expected = [row.id for row in filter(finder(search, *columns), rows)]
        searched = matching(listing, search, *columns)
        assert [row.id for row in searched.all(connection)] == expected, search
        assert searched.total(connection) == (len(expected), True), search
        found += bool(expected)
    assert found > len(searches) / 4


def assert_whole(connection):
    for table in INDEXED if connection.dialect.name == "sqlite" else ():
        connection.exec_driver_sql(
            f"INSERT INTO {table}_search ({table}_search, rank) VALUES ('integrity-check', 1)"
        )


def test_the_index_gives_exactly_the_matchers_changes(store):
    chance = random.Random(14)
    with store.write() as connection:
        site_ids = [add_site(connection, 1, f"https://{name}.example/") for name in "ab"]
        for number in range(60):
            edit = {"kind": "edited", "old_text": some_text(chance)}
            more = chance.choice([{}, edit, {"context": some_text(chance)}, {"link": WORDS[-5]}])
            texts = [some_text(chance) for _ in range(4)]
            add_changes(connection, 1, site_ids[number % 5 == 0], texts, NOON - timedelta(number), **more)
        delete_sites(connection, 1, site_ids[1:])
        assert_whole(connection)
    prune(store, NOON - timedelta(50))
    searches = [some_expression(chance) for _ in range(150)]
    searches += ["(ai OR air " * MAX_NESTING + ")" * MAX_NESTING, " OR ".join(map(str, range(1000)))]
    with store.read() as connection:
        assert_agrees(connection, lists.change_list(1), CHANGE_COLUMNS, searches)
        rows = list(lists.change_list(1).all(connection))
        for one in (Filter("", search) for search in searches[:60]):
            hits = [row for row in rows if one.match(row.text, row.old_text, row.context)]
            assert list(ChangeQuery(1, filters=(one,)).listing().all(connection)) == hits, one


def test_the_index_follows_references_and_profiles_that_are_saved_again_or_corrected(store):
    chance = random.Random(15)
    urls = [f"https://blog{number}.example/" for number in range(30)]
    with store.write() as connection:
        add_targets(connection, 1, [ListedUrl.parse(TARGET)])
        for day in (NOON, NOON + timedelta(1)):
            rows = [reference(url, TARGET, some_text(chance), fetched_at=day) for url in urls]
            for row in rows:
                lead = {name: getattr(row, name) for name in Mention.__required_keys__}
                row.mentions = [lead, lead | {"passage": some_text(chance)}]
            save_references(connection, rows, store_text=True)
            profiles = [Profile(url=url, title=some_text(chance), fetched_at=day) for url in urls]
            save_profiles(connection, profiles, 1, store_text=True)
        correct(connection, 1, Subject(url=urls[0]), {"publisher": "Renamed"})
        assert_whole(connection)
        searches = ["renamed", *(some_expression(chance) for _ in range(40))]
        assert_agrees(connection, lists.reference_list(1), REFERENCE_COLUMNS, searches)
        assert_agrees(connection, lists.mention_list(Selection(account_id=1)), MENTION_COLUMNS, searches)
        assert_agrees(connection, lists.profile_list(1), PROFILE_COLUMNS, searches)


@pytest.mark.parametrize("search", ["滑", "空港", "滑走路", "night", "train*"])
def test_the_index_alone_leaves_out_other_rows(store, search):
    with store.write() as connection:
        texts = ["空港の滑走路 Night trains", "港の道路 nights, no rain"]
        add_changes(connection, 1, add_site(connection, 1, "https://a.example/"), texts)
        query = sa.select(changes.c.text).where(INDEX.finds(lookup_for(parse(search))))
        assert connection.scalars(query).all() == texts[:1]


def test_a_pruned_word_is_gone_from_the_file(tmp_path):
    with Store(f"sqlite:///{tmp_path}/store.db") as store:
        with store.write() as connection:
            add_changes(connection, 1, add_site(connection, 1, "https://a.example/"), ["zyzzyva"])
        prune(store, NOON + timedelta(1))
    assert b"zyzzyva" not in b"".join(path.read_bytes() for path in tmp_path.iterdir())


def test_the_migration_indexes_what_the_release_stored(tmp_path, database_url):
    released_project(tmp_path, database_url)
    with Store(database_url) as store, store.write() as connection:
        assert_whole(connection)
        for listing, columns in (
            (lists.change_list(1), CHANGE_COLUMNS),
            (lists.reference_list(1), REFERENCE_COLUMNS),
            (lists.profile_list(1), PROFILE_COLUMNS),
        ):
            assert_agrees(connection, listing, columns, ["の", "の OR the", "a*", "example.*|.example"])
