"""Made-up PDFs."""

import io
import random
import zlib

from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from tests.support import Reply

# CID fonts, neither of them embedded.
MINCHO, VERTICAL = "HeiseiMin-W3", "HeiseiKakuGo-W5"
pdfmetrics.registerFont(UnicodeCIDFont(MINCHO))
pdfmetrics.registerFont(UnicodeCIDFont(VERTICAL, isVertical=True))

ENGLISH = ParagraphStyle("en", fontName="Helvetica", fontSize=11, leading=15, spaceAfter=9, allowOrphans=1)
JAPANESE = ParagraphStyle("ja", ENGLISH, fontName=MINCHO, wordWrap="CJK", spaceAfter=0, firstLineIndent=11)
_WORDS = "ferry harbour tickets the of and council will revise timetable before April residents apply refund"
_PHRASES = (
    "港の 連絡船は 時刻表を 改定し、 利用者に 市役所が 4月1日から 「臨時便」を 窓口で 申請書を 日本 長期間"
)


def english(count):
    choose = random.Random(count)
    return [
        " ".join(choose.choices(_WORDS.split(), k=choose.randint(30, 70))).capitalize() + "."
        for _ in range(count)
    ]


def japanese(count):
    choose = random.Random(count)
    return [
        "".join(choose.choices(_PHRASES.split(), k=choose.randint(15, 40))) + "行います。"
        for _ in range(count)
    ]


def typeset(parts, style=ENGLISH, *, columns=1, margin=72, footer="Page {}", **options):
    """Paragraphs' markup, or other flowables, under a running header."""

    def decorate(canvas, _):
        canvas.setFont(MINCHO, 9)
        canvas.drawString(margin, 805, "Mihon Ferries Ltd")
        canvas.drawCentredString(A4[0] / 2, 36, footer.format(canvas.getPageNumber()))

    file, width = io.BytesIO(), (A4[0] - 2 * margin) / columns
    frames = [Frame(margin + n * width, 72, width, 700, rightPadding=14) for n in range(columns)]
    document = BaseDocTemplate(file, pageTemplates=[PageTemplate(frames=frames, onPage=decorate)], **options)
    document.build([Paragraph(part, style) if isinstance(part, str) else part for part in parts])
    return file.getvalue()


def drawn(*pages, font="Helvetica", rotation=0):
    """Each page is a list of (x, y, text) or (x, y, text, size)."""
    canvas = Canvas(None)
    for page in pages:
        if rotation:
            canvas.setPageRotation(rotation)
            canvas.transform(0, 1, -1, 0, A4[1], 0)
        for x, y, text, *size in page:
            canvas.setFont(font, size[0] if size else 11)
            canvas.drawString(x, y, text)
        canvas.showPage()
    return canvas.getpdfdata()


def down(lines, x=72, y=700):
    return [(x, y - 14 * n, line) for n, line in enumerate(lines)]


def scanned(*pages, title="Scan"):
    """A number is a picture that differs with it; a text is a typed page."""
    canvas = Canvas(None)
    canvas.setTitle(title)
    for page in pages:
        if isinstance(page, str):
            canvas.drawString(72, 700, page)
        else:
            picture = Image.new("L", (200, 280), 255)
            picture.putpixel((page, 50), 0)
            canvas.drawImage(ImageReader(picture), 0, 0, *A4)
        canvas.showPage()
    return canvas.getpdfdata()


def served(body, content_type="application/pdf"):
    return Reply(body, content_type=content_type)


def swelling():
    """A few kilobytes that unpack to millions of shapes."""
    return _packed(b"0 0 1 1 re f\n" * 6_000_000, pages=1)


def spinning():
    """Every page has the same millions of steps, which draw nothing."""
    return _packed(b"q Q\n" * 10_000_000, pages=500)


def _packed(content, pages):
    stream = zlib.compress(zlib.compress(content, 1))
    kids = b" ".join(b"%d 0 R" % number for number in range(4, 4 + pages))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (pages, kids),
        b"<</Length %d/Filter[/FlateDecode/FlateDecode]>>stream\n%s\nendstream" % (len(stream), stream),
        *[b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 3 0 R>>"] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"
