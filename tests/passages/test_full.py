"""The full method, on one made-up page for each layout."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.analysis.passages import find_passage
from webref.analysis.passages.extent import MAX_PASSAGE
from webref.page import Page

TARGET = "https://kite.example/plans"
BODY = "<h1>Diary</h1><pre>" + "Spring came late to the valley this year. " * 12 + "</pre>"


def a(text, url=TARGET):
    return f'<a href="{url}">{text}</a>'


KITE, TAKO, ADDRESS = a("Kite Forest"), a("凧の森"), a(TARGET)
ONE, TWO = a("Top Shop", "https://one.example/"), a("Yarn Barn", "https://two.example/")


def found(html, target=TARGET, **options):
    page = Page(html, "https://referrer.example/diary/1")
    links = [link for link in page.links if link.url == target]
    passage = find_passage(page, links, **options)
    return passage.pattern, passage.text


def cases(**named):
    return pytest.mark.parametrize(("html", "pattern", "text"), named.values(), ids=named)


@cases(
    own_sentence=(
        f"<p>Rain fell. Dr. Ito of Acme Inc. wrote to {KITE} in Jan. 2020. Lunch was late.",
        "sentence",
        "Dr. Ito of Acme Inc. wrote to Kite Forest in Jan. 2020.",
    ),
    stops_inside_the_anchor=(
        f"<p>雨だった。昨日は{a('飛べ！凧。その後')}に出た。夕食は鍋だった。",
        "sentence",
        "昨日は飛べ！凧。その後に出た。",
    ),
    sentence_over_several_lines=(
        f"<p>雨だった。<br>型紙は、<br>{TAKO}<br>から借りた。<br>さて、夕食だ。",
        "sentence",
        "型紙は、 凧の森 から借りた。",
    ),
    pronoun=(
        f"<p>I got the plan from {KITE}. It has hundreds. Meanwhile the rain stopped.",
        "anaphora",
        "I got the plan from Kite Forest. It has hundreds.",
    ),
    dropped_subject=(
        f"<p>{TAKO}で型紙を買いました。すぐ届きました。ところで明日は雨です。",
        "anaphora",
        "凧の森で型紙を買いました。すぐ届きました。",
    ),
    cue_word=(
        f"<p>I got the plan from {KITE}. However, postage took a month. Lunch was late.",
        "cue",
        "I got the plan from Kite Forest. However, postage took a month.",
    ),
    chain_from_the_anchor=(
        f"<p>I got the plan from {KITE}. Few shops stock as many as Kite Forest. Lunch was late.",
        "chain",
        "I got the plan from Kite Forest. Few shops stock as many as Kite Forest.",
    ),
    chain_into_the_next_paragraph=(
        f"<p>今回は{TAKO}を使います。<p>凧の森には型紙が百枚あります。<p>夕食は鍋でした。",
        "chain",
        "今回は凧の森を使います。 凧の森には型紙が百枚あります。",
    ),
    diary_goes_on_after_the_verdict=(
        f"<p>週末は雨だった。{a('凧の選び方ガイド')}は図が多くて、とても分かりやすい。"
        "このページのおかげで迷わずに済んだ(^^)。夕飯はカレーにした。",
        "anaphora",
        "凧の選び方ガイドは図が多くて、とても分かりやすい。このページのおかげで迷わずに済んだ(^^)。",
    ),
    quotation_that_is_announced=(
        f"<p>Ann puts it well in {a('her diary')}:<blockquote>Wind is free.</blockquote><p>Lunch was late.",
        "cue",
        "Ann puts it well in her diary: Wind is free.",
    ),
    next_link_ends_the_passage=(
        f"<p>{KITE} is a shop. {ONE} is another.",
        "sentence",
        "Kite Forest is a shop.",
    ),
    pointer_takes_the_sentence_before=(
        f"<p>雨だった。凧の祭りが五月に開かれる。詳しくは{a('こちら')}。",
        "anaphora",
        "凧の祭りが五月に開かれる。詳しくはこちら。",
    ),
    prose_inside_a_list_item=(
        f"<ol><li>Cut the paper. Then copy a plan from {KITE} onto the sheet. Dry the glue.<li>Fly.</ol>",
        "sentence",
        "Then copy a plan from Kite Forest onto the sheet.",
    ),
)
def test_prose(html, pattern, text):
    assert found(html) == (pattern, text)


def test_the_targets_title_starts_a_chain():
    html = f"{BODY}<p>I followed {a('one plan')} today. A box kite needs four spars. Lunch was late."
    assert found(html)[1] == "I followed one plan today."
    assert found(html, target_title="Box kite") == (
        "chain",
        "I followed one plan today. A box kite needs four spars.",
    )


def card(title, body):
    return f'<div class="tile"><h3>{title}</h3><p>{body}</p><p>Posted by Ann on Monday</p></div>'


@cases(
    list_item=(
        f"<ul><li>{ONE} - Tops.<li>{KITE} - Plans. Run by Ann.<li>{TWO}</ul>",
        "list",
        "Kite Forest - Plans. Run by Ann.",
    ),
    remarks_in_a_nested_list=(
        f"<ul><li>{TAKO}<ul><li>型紙が多い<li>月に一度更新</ul><li>{ONE}</ul>",
        "nested_list",
        "凧の森 型紙が多い 月に一度更新",
    ),
    nested_links_are_their_own_entries=(
        f"<ul><li>{KITE} - Plans<ul><li>{ONE}<li>{TWO}</ul><li>Other</ul>",
        "list",
        "Kite Forest - Plans",
    ),
    address_nested_under_its_name=(
        f"<ul><li>Kite plans<ul><li>{ADDRESS}</ul><li>{ONE}</ul>",
        "nested_list",
        f"Kite plans {TARGET}",
    ),
    term_with_two_definitions=(
        f"<dl><dt>{KITE}<dd>Plans.<dd>Since 1999.<dt>{ONE}<dd>Tops.</dl>",
        "dl",
        "Kite Forest Plans. Since 1999.",
    ),
    term_that_is_a_category=(f"<dl><dt>Shops<dd>{KITE}<dd>{ONE}</dl>", "title", "Kite Forest"),
    table_row=(
        f"<table><tr><td>1<td>{KITE}<td>Plans<tr><td>2<td>{ONE}<td>Tops</table>",
        "table_row",
        "1 Kite Forest Plans",
    ),
    two_entries_in_a_row=(
        f"<table><tr><td>{ONE}<td>Tops<td>{KITE}<td>Plans</table>",
        "table_row",
        "Kite Forest Plans",
    ),
    banner_beside_its_description=(
        f"<table><tr><td>{a('<img alt=banner>')}<td>和凧の図鑑です。<tr><td>{ONE}<td>独楽</table>",
        "table_row",
        "和凧の図鑑です。",
    ),
    banner_over_two_rows=(
        f"<table><tr><td rowspan=2>{a('<img>')}<td>凧の森<tr><td>和凧の図鑑です。<tr>"
        f"<td>{ONE}<td>独楽</table>",
        "table_row",
        "凧の森 和凧の図鑑です。",
    ),
    row_of_links=(
        f"<table><tr><td>{ONE}<td>{KITE}<tr><td>Tops<td>Paper plans</table>",
        "table_below",
        "Paper plans",
    ),
    alternating_rows=(
        f"<table><tr><td>{KITE}<tr><td>Plans<tr><td>{ONE}<tr><td>Tops</table>",
        "table_alternating",
        "Kite Forest Plans",
    ),
    lines=(f"{ONE} Tops<br>{TAKO}<br>和凧の図鑑。<br>{TWO} Yarn", "br", "凧の森 和凧の図鑑。"),
    lines_with_a_title_between=(f"{ONE}<br>{TAKO}<br>■糸の店<br>{TWO}", "title", "凧の森"),
    japanese_description_without_a_space=(
        f"{ONE}<br>{TAKO}和凧の図鑑。型紙は百枚。<br>{TWO}",
        "br",
        "凧の森和凧の図鑑。型紙は百枚。",
    ),
    lower_case_description=(
        f"{ONE} tops<br>{KITE} paper plans<br>{TWO} yarn",
        "br",
        "Kite Forest paper plans",
    ),
    labelled_lines=(
        f"Left: {KITE} by Ann sells plans.<br>Right: {ONE} by Tom sells tops.",
        "br",
        "Left: Kite Forest by Ann sells plans.",
    ),
    source_under_a_quotation=(
        f"<blockquote>Wind is free. Use it.</blockquote><p>Source: {KITE}<p>Lunch was late.",
        "before_link",
        "Wind is free. Use it. Source: Kite Forest",
    ),
    link_list_in_a_side_bar=(
        f"{BODY}<div class=menu><h3>リンク</h3><ul><li>{ONE}<li>{TAKO}</ul></div>",
        "title",
        "凧の森",
    ),
    embedded_post_ends_a_section=(
        f"<h2>{KITE}</h2><p>Plans.<blockquote><p>Windy today!</p>— {ONE}</blockquote>",
        "heading",
        "Kite Forest Plans.",
    ),
    run_of_links=(f"<p>{ONE} / {KITE} (Japanese) / {TWO}", "link_run", "Kite Forest (Japanese)"),
    name_above_an_address=(
        f"独楽の店<br>{a('https://one.example/', 'https://one.example/')}<br>和凧の図鑑"
        f"<br>{ADDRESS}<br>糸<br>{TWO}",
        "before_link",
        f"和凧の図鑑 {TARGET}",
    ),
    paragraph_that_leads_in=(
        f"<p>雨だった。型紙は以下のサイトにあります。<p>{TAKO}<p>夕食は鍋でした。",
        "before_link",
        "型紙は以下のサイトにあります。 凧の森",
    ),
    alternating_paragraphs=(
        f"<p>{ONE}<p>Wooden tops, turned by hand.<p>{KITE}<p>Paper plans, drawn to scale.<p>{TWO}",
        "after_link",
        "Kite Forest Paper plans, drawn to scale.",
    ),
    heading_and_paragraphs=(
        f"<h2>1. {KITE}</h2><p>Plans.<p>Run by Ann.<h2>2. {ONE}</h2><p>Tops.",
        "heading",
        "1. Kite Forest Plans. Run by Ann.",
    ),
    address_under_a_heading=(
        f"<h2>凧の森</h2><p>凧の森は和凧の図鑑。<p>{ADDRESS}<h2>独楽</h2>",
        "heading",
        f"凧の森 凧の森は和凧の図鑑。 {TARGET}",
    ),
    card=(
        card(ONE, "Wooden tops for sale.") + card(KITE, "Paper plans to scale."),
        "card",
        "Kite Forest Paper plans to scale.",
    ),
    card_with_a_button_in_its_footer=(
        "<div class=card><h3>Kite Forest</h3><p>Paper plans.</p>"
        f"<div class=card-footer>{a('Read more')}</div></div>",
        "card",
        "Kite Forest Paper plans.",
    ),
    card_inside_its_link=(a("<h3>Kite Forest</h3><p>Plans.</p>") + ONE, "card", "Kite Forest Plans."),
    preview_box=(
        f"<p>Rain. I found this:</p><aside class=onebox><h3>{KITE}</h3><p>Plans</p></aside><p>Bye now.",
        "preview",
        "I found this: Kite Forest Plans",
    ),
    embedded_frame=(
        f'<p>揚げ方はこの動画にあります。<p><iframe src="{TARGET}"></iframe><h2>次</h2>',
        "preview",
        "揚げ方はこの動画にあります。",
    ),
)
def test_entries(html, pattern, text):
    assert found(html) == (pattern, text)


@pytest.mark.parametrize(
    "html",
    [
        '<p>Paper is light. Kites reached Japan early.<sup id="cite_ref-1">'
        '<a href="#cite_note-1">[1]</a></sup> '
        'Tops came later.<ol><li id="cite_note-1"><a href="#cite_ref-1">^</a> '
        f"<cite>{KITE}. 2020.</cite></ol>",
        '<p>Paper is light. Kites reached Japan early.<sup><a href="#fn:1">1</a></sup> Tops came later.'
        f'<footer><ol><li id="fn:1"><p>{ADDRESS} <a href="#fnref:1">↩</a></ol></footer>',
        '<p>Kites reached Japan early.<a href="#f-1" name="fn-1">*1</a> Tops came later.'
        f'<p><a href="#fn-1" name="f-1">*1</a>: {KITE}',
        '<p>Kites reached Japan early.<sup><a href="#cite_note-1">[1]</a></sup> Tops came later.'
        '<ol><li id="cite_note-1"><a href="#CITEREFIto">Ito 2020</a></ol><ul><li>'
        f'<cite id="CITEREFIto">{KITE}</cite>',
    ],
    ids=["mediawiki", "markdown", "named anchors", "short note and bibliography"],
)
def test_link_in_a_note_gives_the_citing_sentence(html):
    assert found(html) == ("footnote", "Kites reached Japan early.")


@pytest.mark.parametrize(
    ("note", "text"),
    [
        (f"{KITE} has the best plans that I know.", "Kite Forest has the best plans that I know."),
        (f"型紙は{TAKO}が詳しい。", "型紙は凧の森が詳しい。"),
        (f"See {KITE} for details.", "Kites are old."),
        (f"詳しくは{TAKO}を参照してください。", "Kites are old."),
        (f'Ito, A. "Why it is windy". {KITE}. Retrieved 2020.', "Kites are old."),
        (f"“{TAKO}”. 山鳩新聞. 2020年1月1日閲覧。", "Kites are old."),
    ],
)
def test_only_a_note_that_discusses_the_link_keeps_its_own_words(note, text):
    assert found(f'<p>Kites are old.<sup><a href="#fn1">1</a></sup><ol><li id="fn1">{note}</ol>')[1] == text


def test_japanese_note_mark_stands_before_the_stop():
    html = f'<p>紙だ。凧は古い<sup><a href="#注1">[1]</a></sup>。次。<ol><li id="注1">{TAKO}</ol>'
    assert found(html) == ("footnote", "凧は古い[1]。")


def test_numbered_link_to_a_section_is_no_note_mark():
    assert found(f'<p>Go to <a href="#part2">2</a>.<p id="part2">I like {KITE} a lot.')[0] == "sentence"


@pytest.mark.parametrize(
    ("html", "pattern"),
    [
        (f"<div class=share-buttons>{a('Kitebook')}</div>", "share"),
        (f"<p>Follow me on {a('Kitebook')} for a new plan every single week.", "share"),
        (f"<p>Proudly powered by {KITE}", "credit"),
        (f"<footer>© 2020 Ann. Layout and lettering kindly made by {KITE}.</footer>", "credit"),
        (f"<p>このサイトは{TAKO}を利用しています。", "credit"),
        (f"<nav><ul><li>{KITE}<li>{ONE}</ul></nav>", "menu"),
        (f"<div id=siteFooter>{KITE} | {ONE}</div>", "menu"),
        (f"<p>{a('凧の森に戻る')}", "navigation"),
        (f"<p>{a('Older posts »')}", "navigation"),
        (f"<p>A fine day out on the beach with the children {a('#kites')}", "tag"),
        (f"<ul><li>{ADDRESS}<li>{ONE}</ul>", "bare_url"),
        (f"<p>参考: {ADDRESS}", "bare_url"),
        (f"<p>{a('<img alt=Kites>')}<p>Lunch was late.", "no_text"),
        (f'<p>Lunch was late.<map><area href="{TARGET}" alt="Kites"></map>', "no_text"),
        (f"<p hidden>I like {KITE} a lot.", "hidden"),
    ],
)
def test_furniture_has_no_passage(html, pattern):
    assert found(BODY + html) == (pattern, None)


def test_button_that_passes_on_the_pages_address_is_a_share_button():
    url = "https://kite.example/add?u=https%3A%2F%2Freferrer.example%2Fdiary%2F1"
    assert found(f"<p>{a('Keep it', url)}", url) == ("share", None)


def test_words_of_furniture_in_prose_are_prose():
    html = f"<div class=has-nav><p>My winch is powered by a motor from {KITE} and lifts a lot.{BODY}</div>"
    assert found(html)[0] == "sentence"


def test_the_most_telling_of_several_links_is_chosen():
    html = f"<nav>{KITE}</nav><ul><li>{KITE}<li>{ONE}</ul><p>I copied a plan from {a('their archive')} today."
    assert found(html)[1] == "I copied a plan from their archive today."


@pytest.mark.parametrize("method", ["full", "paper"])
def test_endless_sentence_is_cut_round_the_link(method):
    text = found(f"<p>{'and so ' * 2000}{KITE}{' and so' * 2000}", method=method)[1]
    assert "Kite Forest" in text and len(text) <= MAX_PASSAGE


PIECES = [
    *"<p> </p> <br> <ul> <li> </ul> <dl> <dt> <dd> <table> <tr> <td> </table>".split(),
    *"<h2> </h2> <div> </div> <pre>".split(),
    *("<div class=embed>", "<nav>", "<p id=n>", "<sup><a href=#n>1</a></sup>", f"<a href={TARGET}>", "</a>"),
    *(
        KITE,
        ADDRESS,
        ONE,
        a("<img>"),
        a("here"),
        f"<iframe src={TARGET}></iframe>",
        "It flies. ",
        "凧は、",
        "。",
        ":",
    ),
]


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(["full", "paper"]))
def test_any_markup_gives_one_run_of_visible_text_or_nothing(pieces, method):
    page = Page("".join(pieces) + a("<img>"), "https://referrer.example/")
    for link in page.links:
        passage = find_passage(page, [link], method=method)
        assert passage.text is None or (passage.text and passage.text in " ".join(page.text.split()))


@pytest.mark.parametrize(
    ("words", "signed", "passage"),
    [
        (KITE, ONE.replace("Top Shop", "May 3, 2024"), "It flew. Kite Forest"),
        ("#kites", a("2024年5月3日"), "It flew. #kites — Mei (@mei) 2024年5月3日"),
    ],
)
def test_an_embedded_post_is_the_passage(words, signed, passage):
    html = f"{BODY}<blockquote><p>It flew. {words}</p>— Mei (@mei) {signed}</blockquote><p>Lunch was late."
    assert found(html) == ("post", passage)


def test_a_heading_that_names_the_link_gives_its_section():
    html = f"{BODY}<h2>3. Kite Forest</h2><p>{KITE} sells plans. Postage is slow.<h2>4. Top Shop</h2><p>Shut."
    assert found(html) == ("heading", "3. Kite Forest Kite Forest sells plans. Postage is slow.")
