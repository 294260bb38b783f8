"""From letters on pages to paragraphs, rows and links."""

import pytest
from playwright.sync_api import sync_playwright
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, Table

from tests.pdfs.made import ENGLISH, JAPANESE, MINCHO, VERTICAL, down, drawn, english, japanese, typeset
from webref.page import Page
from webref.page.formats.pdf_layout.worker import read

JUSTIFIED = ParagraphStyle("justified", ENGLISH, alignment=4)


def page_of(body):
    return Page("".join(read(body)["pages"]), "https://ferry.example/a.pdf")


def texts(body):
    return page_of(body).text.split("\n\n")


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("margin", [50, 90])
@pytest.mark.parametrize(("make", "style"), [(english, ENGLISH), (english, JUSTIFIED), (japanese, JAPANESE)])
def test_paragraphs_are_whole_wherever_lines_columns_and_pages_break(make, style, margin, columns):
    body = typeset(make(30), style, columns=columns, margin=margin)
    assert len(read(body)["pages"]) > 1
    assert texts(body) == make(30)


@pytest.mark.parametrize(
    ("footer", "kept"),
    [
        *((label, "") for label in ("{}", "- {} -", "{} / 3", "Page {} of 3", "{}ページ")),
        ("Fares 2026 | {}", "<p>Fares 2026</p>"),
        ("Fares, page {}", "<p>Fares</p>"),
    ],
)
def test_page_numbers_go_and_other_running_text_is_kept_once(footer, kept):
    many, one = (read(typeset(english(count), footer=footer)) for count in (30, 1))
    assert (many["header"], many["footer"]) == ("<p>Mihon Ferries Ltd</p>", kept)
    assert (one["footer"], one["pages"]) == (kept, [f"<p>Mihon Ferries Ltd</p><p>{english(1)[0]}</p>"])


def test_figures_at_the_edge_of_like_pages_are_no_page_numbers():
    pages = [
        [(72, 800, f"Total {total}"), (72, 600, "Thank you."), (300, 40, str(total))] for total in (70, 95)
    ]
    assert texts(drawn(*pages)) == ["Total 70", "Thank you.", "70", "Total 95", "Thank you.", "95"]


def test_a_paragraph_goes_on_past_a_footnote_and_belongs_to_its_first_page():
    start = "The harbour office sells tickets for every crossing of the bay, and refunds them whenever the"
    body = drawn([(72, 130, start), (72, 100, "1 Except at night.", 8)], [(72, 740, "ferry stays in port.")])
    assert read(body)["pages"] == [f"<p>{start} ferry stays in port.</p><p>1 Except at night.</p>", ""]


def test_lines_that_were_not_wrapped_stay_apart():
    lines = ["Adult fare: 480 yen", "Child fare: 240 yen", "The office opens at nine.", "Dogs ride free."]
    lines += [
        "1. Buy a ticket at the office or from the machine beside the gate on the north quay today",
        "2. Board",
    ]
    assert texts(drawn(down(lines))) == lines


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("inter-", "national", "international"),
        ("well-", "known", "well-known"),
        ("car-", "deck", "car-deck"),  # as the document spells it
        ("Osaka-", "Kobe", "Osaka-Kobe"),
        ("https://ferry.example/time-", "table", "https://ferry.example/time-table"),
    ],
)
def test_only_the_typesetters_hyphens_go(end, start, joined):
    lead = "Every passenger who has a car-deck ticket for the morning crossing may use the"
    assert texts(drawn(down([f"{lead} {end}", f"{start} line."]))) == [f"{lead} {joined} line."]


def test_a_notes_mark_is_no_digit_of_the_figure_before_it():
    assert (
        texts(typeset(["The adult fare is now 480<super>1</super> yen."]))[-1]
        == "The adult fare is now 480¹ yen."
    )


def test_vertical_text_is_read_from_the_right():
    text = japanese(1)[0]
    lines = [(500 - 18 * n, 760, text[start : start + 20]) for n, start in enumerate(range(0, len(text), 20))]
    assert texts(drawn([(540, 740, "お知らせ"), *lines], font=VERTICAL)) == ["お知らせ", text]


def test_columns_that_are_drawn_across_the_page_are_read_one_by_one():
    left = [
        "The ferry leaves the north quay at nine,",
        "and calls at both islands before it turns",
        "back for the harbour, where it lies until",
    ]
    right = [
        "the evening. Tickets are sold on board,",
        "and children ride free when they come",
        "with an adult who has paid the full fare.",
    ]
    across = [line for pair in zip(down(left), down(right, x=310), strict=True) for line in pair]
    assert texts(drawn(across)) == [" ".join(left + right)]


def test_a_turned_page_reads_as_it_is_shown():
    assert texts(drawn(down(["Fares", "Adults pay 480 yen."], y=400), rotation=90)) == [
        "Fares",
        "Adults pay 480 yen.",
    ]


def test_rows_stay_rows_though_a_cell_wraps():
    note = "和紙と竹で作った凧です。風の弱い日でもよく揚がり、はじめての方にも向いています。"
    rows = [["品名", "説明", "価格"], ["赤い凧", note, "2,480円"], ["青い凧", "小型", "980円"]]
    cell = ParagraphStyle("cell", JAPANESE, firstLineIndent=0)
    table = Table([[Paragraph(text, cell) for text in row] for row in rows], colWidths=[80, 200, 80])
    page = page_of(typeset(["価格表", table, "以上"], JAPANESE))
    assert [page.text_of(row).split("\t") for row in page.find("tr")] == rows


def test_a_link_is_round_its_words_over_a_line_break_and_text_stays_text():
    words = "the guide to fares, passes and refunds on all routes"
    markup = f'{"Read this first. " * 4}See <a href="https://a.example/?x=1&amp;y=2">{words}</a> &lt;b&gt; or https://b.example/x.'
    page = page_of(typeset([markup]))
    assert [(link.url, link.anchor_text) for link in page.links] == [
        ("https://a.example/?x=1&y=2", words),
        ("https://b.example/x", "https://b.example/x"),
    ]
    assert "<b>" in page.text


def test_a_watermark_is_set_aside_and_a_link_on_a_picture_is_kept():
    canvas = Canvas(None)
    canvas.drawString(72, 700, "Fares rise in May.")
    canvas.linkURL("https://logo.example/", (400, 400, 450, 450))
    canvas.rotate(45)
    canvas.drawString(400, 100, "DRAFT")
    reading = read(canvas.getpdfdata())
    assert reading["pages"] == ['<p>Fares rise in May.</p><p><a href="https://logo.example/"></a></p>']
    assert reading["footer"] == "<p>DRAFT</p>"


@pytest.mark.parametrize(
    ("stated", "title"),
    [("Fares 2026", "Fares 2026"), ("Microsoft Word - a.docx", "New fares"), ("", "New fares")],
)
def test_the_title_is_the_stated_one_or_the_heading(stated, title):
    heading = Paragraph("New fares", ParagraphStyle("heading", fontSize=18, leading=24))
    assert read(typeset([heading, *english(1)], title=stated))["title"] == title


def test_a_notice_in_one_size_has_its_centred_line_as_title():
    lines = [
        (440, 760, "令和8年4月1日"),
        (72, 740, "各位"),
        (248, 700, "運賃改定のお知らせ"),
        (72, 670, "改定します。"),
    ]
    assert read(drawn(lines, font=MINCHO))["title"] == "運賃改定のお知らせ"


def test_what_a_browser_prints(chromium):
    paragraphs = ["𠮷野の港へ、PDFで「長い」案内を出します。", *japanese(24)]
    markup = "<p>".join(["", *paragraphs]).replace("案内", "<ruby>案内<rt>あんない</rt></ruby>")
    style = "p {margin: 0; text-indent: 1em; text-align: justify} @page {size: A5; margin: 2cm}"
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        for layout in ("", "html {writing-mode: vertical-rl}", "div {columns: 2}"):
            tab.set_content(
                f"<!doctype html><html lang=ja><style>{style} {layout}</style><div>{markup}</div>"
            )
            assert texts(tab.pdf(prefer_css_page_size=True)) == paragraphs, layout
