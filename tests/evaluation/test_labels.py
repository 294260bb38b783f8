import gzip
import json
import re

import pytest

from evaluation import add_labels, fetch, split
from evaluation.cases import CHANGES, LABEL_SETS, MENTIONS, PASSAGES, POOL
from evaluation.corpus import Corpus
from evaluation.label_files import LABELS, TEXT_FIELDS, read_rows
from tests.evaluation.made_up import ASIDE, HOSTS, NEWS, OPEN, PAGE, PASSAGE, MadeUp
from tests.support import Reply, html
from tests.support.server import Server
from webref.archive import Archive
from webref.errors import InputError


@pytest.fixture
def made_up(tmp_path):
    return MadeUp(tmp_path).fill()


def corpus_of(made_up):
    return Corpus(made_up.pages, made_up.labels)


def strings(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize("name", LABEL_SETS)
def test_no_committed_label_holds_text(name):
    rows = read_rows(LABELS / f"{name}.jsonl")
    assert rows
    for part in (part for row in rows for part in [row, *row.get("snapshots", [])]):
        part["regions"] = [rest for _kind, *rest in part.get("regions", [])]
        for field, value in part.items():
            # Everything else is one token: an address, a date or a class.
            shape = "[0-9a-f]{12}" if field in TEXT_FIELDS else "[!-~]+"
            if field not in ("snapshots", "url", "path", "target", "styles"):
                assert all(re.fullmatch(shape, each) for each in strings(value)), (part, field)


def test_labels_are_stored_without_text_and_read_back(made_up):
    stored = "".join(path.read_text() for path in made_up.labels.iterdir())
    assert not re.search("bridle|Windward|Quill|box kites|harbour|Ferries|markup only", stored, re.IGNORECASE)
    assert [case.passage for case in corpus_of(made_up).development(PASSAGES)] == [PASSAGE]
    assert corpus_of(made_up).development(CHANGES)[0].snapshots[2].report == (NEWS,)


@pytest.mark.parametrize(
    ("body", "label", "read"),
    [
        ("<p>前。<b>「凧」</b>は\nＡ＋です！後。</p>", "「凧」は A＋です！", "「凧」は Ａ＋です！"),
        ("<p>BIG kite</p><p>A “Big Kite”.</p>", "“Big Kite”", "“Big Kite”"),
        ("<dl><dt>Kites</dt><dd>All sorts.</dd></dl>", "Kites All sorts.", "Kites All sorts."),
        ("<p>Good kites <sup>[note]</sup> fly high.</p>", "Good kites fly high.", "Good kites fly high."),
        ("<img alt='İzmir ΚΟΣΜΟΣ'>", "İzmir ΚΟΣΜΟΣ", "İzmir ΚΟΣΜΟΣ"),
        ("<p>Something else</p>", "凧", None),
    ],
)
def test_a_label_comes_back_as_the_page_writes_it(made_up, body, label, read):
    page = made_up.page(OPEN, html(body).encode("utf-16")) | {"charset": "utf-16"}
    made_up.add("pool", page | {"content": [label]})
    assert corpus_of(made_up).development(POOL)[0].content == (read,)


def test_a_label_is_found_in_another_copy_of_the_page(made_up):
    (case,) = corpus_of(made_up).development(PASSAGES)
    copy = made_up.pages / case.file
    copy.write_text(PAGE.replace("<h1>", "<script>let a</script><p>mara@mail.example</p><h1>"))
    assert corpus_of(made_up).development(PASSAGES) == [case]
    copy.write_text(PAGE.replace("bridle", "birdle"))
    with pytest.raises(InputError, match="passage is not on the page"):
        corpus_of(made_up).development(PASSAGES)


def test_adding_labels(made_up, tmp_path, capsys):
    def add(**labels):
        (tmp_path / "new.jsonl").write_text(json.dumps(mention | labels))
        folders = [f"--corpus={made_up.pages}", f"--labels={made_up.labels}"]
        add_labels.main(["mentions", str(tmp_path / "new.jsonl"), *folders])

    mention = made_up.page(OPEN) | {"passage": PASSAGE, "type": "description", "polarity": "neutral"}
    add(name="kite guide")
    add(name="bridle")
    add(name="kite guide", polarity="positive")
    for bad, message in [
        ({"note": "text"}, "unknown field `note`"),
        ({"name": "凧"}, "name is not on the page"),
    ]:
        with pytest.raises(SystemExit, match="2"):
            add(**{"name": "kite"} | bad)
        assert message in capsys.readouterr().err
    cases = corpus_of(made_up).development(MENTIONS)
    assert [(case.name, case.polarity) for case in cases] == [
        ("kite guide", "positive"),
        ("bridle", "neutral"),
    ]


def test_a_host_set_aside_is_in_no_development_set(made_up):
    older = next(host for host in HOSTS if host != ASIDE and split.hosts_set_aside([f"https://{host}/"], []))
    made_up.add("changes", made_up.series(f"WWW.{ASIDE}"), made_up.series(older))
    corpus = corpus_of(made_up)
    assert [split.host(case.url) for case in corpus.development(CHANGES)] == [OPEN, older]
    assert [split.host(case.url) for case in corpus.set_aside(CHANGES)] == [ASIDE, ASIDE]


def test_the_committed_split_keeps_its_sites(tmp_path):
    hosts = Corpus(tmp_path).hosts_set_aside
    pool, series = (
        [row["url"] for row in read_rows(LABELS / f"{name}.jsonl")] for name in ("pool", "changes")
    )
    # New labels come after these, and may only add to the sites set aside.
    first = split.hosts_set_aside(pool[:1341], series[:58])
    assert len(first) == 214 and first <= hosts
    assert not hosts & set(map(split.host, series[: split.SERIES_ALREADY_SEEN]))


def test_fetching_and_packing(tmp_path, capsys):
    made_up = MadeUp(tmp_path)
    sheet = {"url": f"https://{OPEN}/css/all.css?v=2", "file": "css/all.css"}
    page = made_up.page(OPEN) | {
        "url": f"https://{OPEN}/post/",
        "path": "site/post/a b.gz",
        "styles": [sheet],
    }
    made_up.add("pool", page)
    made_up.add("changes")
    folder = tmp_path / "fetched"
    with Server({"/made/up/c0ffee/site/post/a%20b.gz": Reply(gzip.compress(PAGE.encode()))}) as server:
        words = [str(folder), f"--server={server.origin}", f"--labels={made_up.labels}"]
        assert fetch.main(words) == 1
        assert "css/all.css" in capsys.readouterr().err
        server.pages = {"/made/up/c0ffee/site/css/all.css": "p {}"}
        assert fetch.main(words) == 0
        made_up.add("pool", page | {"file": "../outside.html", "path": "site/css/all.css"})
        assert fetch.main(words) == 1 and not (tmp_path / "outside.html").exists()
    made_up.add("pool", page)

    corpus = Corpus(folder, made_up.labels)
    corpus.pack(corpus.development(POOL), tmp_path / "pages.warc")
    archive = Archive(tmp_path / "pages.warc")
    bodies = {entry.url: archive.read(entry, None).body for entry in archive}
    assert bodies == {page["url"]: PAGE.encode(), sheet["url"]: b"p {}"}
