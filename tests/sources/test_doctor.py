"""`doctor --sources`, with every service's address set to a local stand-in."""

from tests.sources.stand_ins import TOKEN, as_json
from tests.support import Reply
from webref_spiders.sources.registry import _BUILT_IN


def local(server):
    settings = {f"WEBREF_{name.upper()}_URL": server.url(f"/{name}") for name in _BUILT_IN}
    settings |= {f"WEBREF_{name.upper()}_DELAY": 0 for name in _BUILT_IN}
    return settings | dict.fromkeys(("WEBREF_BLUESKY_APPVIEW_URL", "WEBREF_GDELT_FILES_URL"), server.origin)


def test_each_service_is_tried_once_and_its_trouble_is_named(project, server):
    story = {"objectID": "1", "url": "https://www.python.org/", "num_comments": 9}
    server.pages = {
        "/hackernews/search": as_json({"hits": [story], "nbHits": 900, "nbPages": 5}),
        "/wikipedia/w/api.php": as_json({"query": {"exturlusage": []}}),
        "/stackexchange/search/excerpts": as_json({"results": []}),
        "/qiita/items": as_json({"message": f"bad token {TOKEN}"}, 401),
        "/searxng/search": Reply(status=429),
        "/gdelt/doc/doc": as_json({"articles": [{"url": server.url("/article")}]}),
    }
    settings = local(server) | {"WEBREF_QIITA_TOKEN": TOKEN}
    settings |= dict.fromkeys(("WEBREF_MASTODON_URL", "WEBREF_MASTODON_DELAY"))  # it has no default address
    result = project.run("doctor", "--sources", settings=settings)
    for line in (
        "ok    source hackernews: it knows of",
        "FAIL  source wikipedia: it answers, but finds nothing",
        "FAIL  source stackexchange: unexpected reply (KeyError: 'items')",
        "FAIL  source qiita: HTTP 401: bad token ***",
        "FAIL  source searxng: HTTP 429: the instance's limiter",
        "ok    source gdelt",
        "FAIL  source github: HTTP 404",
        "ok    source mastodon: not in use: set WEBREF_MASTODON_URL",
    ):
        assert line in result.out, result.out + result.log
    assert (
        result.code == 1 and result.out.count(" source ") == len(_BUILT_IN) and "Traceback" not in result.log
    )
    assert server.paths.count("/hackernews/search") == 1 and "/article" not in server.paths
    assert project.sql("select count(*) from runs") == [(0,)]

    server.requests.clear()
    assert project.run("doctor", "--sources", "gdelt", settings=settings).code == 0
    assert project.run("doctor", settings=settings).code == 0
    assert project.run("doctor", "--sources", "gdlet", settings=settings).code == 2
    assert server.paths == ["/gdelt/doc/doc"]
