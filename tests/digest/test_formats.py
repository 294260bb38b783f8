import json
import re

import pytest
from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from tests.digest.newsroom import TODAY, Newsroom, noon, paragraph
from webref.digest.formats import FORMATS
from webref.digest.formats.xml import XsltLayout
from webref.errors import InputError
from webref.items import Reference
from webref.output.translation import LANGUAGES, translator
from webref.store.database import Store
from webref.store.filters import save_filter
from webref.store.saving_references import save_references
from webref.store.targets import add_targets
from webref.urls import ListedUrl

MARKUP = '<script>x</script> "&amp; ]]> [a](javascript:x) {{7*7}} *b*'
ODD = f"Zentrik {MARKUP}\x1b[2J\x9b\u202e\uffff\n# 終"
ODD_LINK = 'https://kite.example/a b"><i>)?x=1&copy;\x1b'


@pytest.fixture(scope="module")
def digest(tmp_path_factory):
    """Every section is filled, and every text holds markup and control characters."""
    with Store(f"sqlite:///{tmp_path_factory.mktemp('odd') / 'store.db'}") as store:
        room = Newsroom(store)
        for site in ("https://alder.example/", "https://birch.example/"):
            room.site(site, title=ODD, category=ODD)
            room.publish(
                site,
                {"text": ODD, "link": ODD_LINK, "gone_at": noon(TODAY), "context": ODD},
                paragraph("So: " + ODD),
                {"kind": "removed", "text": None, "old_text": ODD, "context": ODD},
            )
        room.publish(site, {"text": f"Kites {MARKUP}", "link": "javascript:x"}, "Glaciers")
        room.site(
            "cedar.example",
            title=ODD,
            state={"first_read_at": noon(TODAY.replace(day=1)), "read_at": noon(TODAY)},
        )
        texts = dict.fromkeys(("title", "publisher", "passage"), ODD)
        found = Reference(
            url="blog.example", target=site, same_site=False, source="pages", fetched_at=noon(TODAY), **texts
        )
        with store.write() as connection:
            save_filter(connection, room.account, ODD, "zentrik OR <script>")
            add_targets(connection, room.account, [ListedUrl.parse(site)])
            save_references(connection, [found], store_text=True)
        return room.digest()


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", FORMATS)
def test_no_format_passes_on_a_control_character(digest, name, lang):
    written = FORMATS[name](digest, translator(lang))
    assert "Zentrik" in written
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\uffff]|\n# 終", written)


@pytest.mark.parametrize(
    ("lang", "heading", "gone"), [("en", "Top stories", "gone"), ("ja", "トップ記事", "掲載終了")]
)
def test_the_newspaper_is_one_file_in_which_text_stays_text(digest, lang, heading, gone):
    page = LexborHTMLParser(FORMATS["html"](digest, translator(lang)))
    assert len(page.css("section")) == 10
    assert not page.css("script, link, img, i, [style]")
    assert MARKUP in page.css_first(".lead h3").text()
    assert page.css_first(".filters mark").text() == "Zentrik"
    assert (page.css_first("h2").text(), page.css_first(".gone").text()) == (heading, gone)
    for href in (link.attributes["href"] for link in page.css("a")):
        assert href.startswith("https://") or page.css_first(href).tag == "section"


def test_markdown_has_no_markup_but_its_own(digest):
    unescaped = re.sub(r"\\.", "", FORMATS["md"](digest, translator("en")))
    assert "<" not in unescaped and "*b*" not in unescaped and "**Zentrik**" in unescaped
    destinations = re.findall(r"\]\(([^)]*)\)", unescaped)
    assert "https://kite.example/a%20b%22%3E%3Ci%3E%29?x=1&amp;copy;" in destinations
    assert all(url.startswith("https://") for url in destinations)


def test_json_and_xml_hold_the_same(digest):
    data = json.loads(FORMATS["json"](digest, translator("en")))
    root = etree.fromstring(FORMATS["xml"](digest, translator("en")).encode())
    [story] = root.findall("top_stories/story")
    assert MARKUP in story.findtext("title") == data["top_stories"][0]["title"]
    assert story.xpath("sites/site/text()") == data["top_stories"][0]["sites"]
    assert root.xpath("hot_words/hot_word/word/text()") == [hot["word"] for hot in data["hot_words"]]
    hit = root.find("filters/filter/hits/item/text")
    assert ("".join(hit.itertext()), hit.findtext("mark")) == (
        data["filters"][0]["hits"][0]["text"],
        "Zentrik",
    )


def sheet(body, top="", doctype=""):
    return (
        f'{doctype}<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" '
        f'xmlns:exsl="http://exslt.org/common" extension-element-prefixes="exsl">{top}'
        f'<xsl:output method="text"/><xsl:template match="/">{body}</xsl:template></xsl:stylesheet>'
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "shift_jis"])
def test_a_layout_is_applied(digest, tmp_path, encoding):
    declaration = '<?xml version="1.0" encoding="Shift_JIS"?>' if encoding == "shift_jis" else ""
    doctype = f'{declaration}<!DOCTYPE xsl:stylesheet [<!ENTITY name "号">]>'
    path = tmp_path / "layout.xsl"
    path.write_text(sheet('<xsl:value-of select="digest/until"/>&name;', doctype=doctype), encoding)
    assert XsltLayout(path).apply(digest).decode() == "2026-03-14号"


@pytest.mark.parametrize(
    "text",
    [
        sheet("""<xsl:value-of select="document('FOLDER/other.xsl')"/>"""),
        sheet("""<xsl:value-of select="document('SERVER')"/>"""),
        sheet('<exsl:document href="FOLDER/written.txt">x</exsl:document>'),
        sheet("", top='<xsl:include href="FOLDER/other.xsl"/>'),
        sheet("", top='<xsl:import href="SERVER"/>'),
        sheet("&other;", doctype='<!DOCTYPE x [<!ENTITY other SYSTEM "FOLDER/other.xsl">]>'),
        sheet('<xsl:apply-templates select="/"/>'),
        sheet("<xsl:value-of/>"),
        "<html/>",
        "",
    ],
    ids=range(10),
)
def test_a_layout_that_reaches_out_or_is_broken_is_refused_in_one_line(digest, tmp_path, server, text):
    (tmp_path / "other.xsl").write_text(sheet("other"))
    path = tmp_path / "layout.xsl"
    path.write_text(text.replace("FOLDER", str(tmp_path)).replace("SERVER", server.url("/other.xsl")))
    with pytest.raises(InputError, match=r"\A.*layout\.xsl: .*\Z"):
        XsltLayout(path).apply(digest)
    assert not (tmp_path / "written.txt").exists()
    assert not server.requests
