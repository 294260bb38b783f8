"""What PDFium finds on each page: letters with their boxes, links and pictures."""

import ctypes
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

# Fonts draw these with a letter's own glyph, and PDF writers then name the wrong one of the two.
_LOOKALIKE = re.compile("[\u2e80-\u2fdf\ufb00-\ufb06]")
_RADICALS = str.maketrans("⺟⺠⻁⻄⻑⻘⻝⻤⻨⻩⻫⻭⻯⻲", "母民虎西長青食鬼麦黄斉歯竜亀")
_VERTICAL_FORM = re.compile("[\ufe10-\ufe19\ufe30-\ufe48]")
_TO_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_LINE_END_HYPHEN = 2  # PDFium's own code


class Box(NamedTuple):
    """In points, from the top left corner of the page as it is shown."""

    left: float
    right: float
    top: float
    bottom: float


@dataclass(slots=True)
class Glyph:
    text: str
    box: Box
    size: float  # of the font
    href: str | None
    gap: str  # before it: " " for a space in the file, "?" for one that PDFium guessed, "\n" or nothing
    order: int  # in which it is drawn
    is_slanted: bool  # as a watermark is


@dataclass(slots=True)
class Sheet:
    number: int
    box: Box
    glyphs: list[Glyph]
    bare_links: list[str]  # on no text


def read_sheet(page: pdfium.PdfPage, number: int) -> Sheet:
    left, bottom, right, top = page.get_bbox()
    turns = page.get_rotation() // 90

    def shown(rect: Any) -> Box:
        box = Box(rect.left - left, rect.right - left, top - rect.top, top - rect.bottom)
        height, width = top - bottom, right - left
        for _ in range(turns):
            box = Box(height - box.bottom, height - box.top, box.left, box.right)
            height, width = width, height
        return box

    links = [(shown(rect), href) for rect, href in _links(page)]
    glyphs = list(_glyphs(page, shown))
    if links:
        _attach(links, glyphs)
    used = {glyph.href for glyph in glyphs}
    bare = list(dict.fromkeys(href for _, href in links if href not in used))
    return Sheet(number, shown(raw.FS_RECTF(left, top, right, bottom)), glyphs, bare)


def _glyphs(page: pdfium.PdfPage, shown: Callable[[Any], Box]) -> Iterator[Glyph]:
    """None at all where the fonts do not say which letters most of them are."""
    text_page = page.get_textpage()
    handle, count = text_page.raw, text_page.count_chars()
    sample = range(0, count, count // 200 + 1)
    if sum(raw.FPDFText_HasUnicodeMapError(handle, index) == 1 for index in sample) > len(sample) / 2:
        return
    orders = {_address(each.raw): n for n, each in enumerate(page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))}
    rect, matrix = raw.FS_RECTF(), raw.FS_MATRIX()
    gap, owner, size, is_slanted = "", 0, 0.0, False
    for index in range(count):
        text = _letter(raw.FPDFText_GetUnicode(handle, index))
        if text.isspace():
            is_guess = raw.FPDFText_IsGenerated(handle, index) == 1
            gap = " " if gap == " " or not is_guess else "?" if text == " " else "\n"
        elif text and raw.FPDFText_GetLooseCharBox(handle, index, rect):
            if (address := _address(raw.FPDFText_GetTextObject(handle, index))) != owner:
                raw.FPDFText_GetMatrix(handle, index, matrix)
                across, down = sorted((abs(matrix.a), abs(matrix.b)))
                scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (down or 1)
                size = abs(raw.FPDFText_GetFontSize(handle, index)) * scale
                owner, is_slanted = address, across > down / 4
            box = shown(rect)
            # A bitmap font states no true size.
            height = max(box.bottom - box.top, 1)
            em = size if size > height / 4 else height
            yield Glyph(text, _squared(box, em, text), em, None, gap, orders.get(owner, 0), is_slanted)
            gap = ""


def _address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents) if pointer else 0


@cache
def _letter(code: int) -> str:
    text = "-" if code == _LINE_END_HYPHEN else chr(code) if code <= 0x10FFFF else ""
    if _LOOKALIKE.match(text):
        return unicodedata.normalize("NFKC", text.translate(_RADICALS))
    if _VERTICAL_FORM.match(text) and (parts := unicodedata.decomposition(text).split()):
        return chr(int(parts[-1], 16)).translate(_TO_FULL_WIDTH)
    return text if text.isspace() or (text and unicodedata.category(text) not in ("Cc", "Cn")) else ""


def _squared(box: Box, em: float, text: str) -> Box:
    """For some full-width letters PDFium gives only the ink, which would leave a gap after each 、."""
    if text < "\u3000" or box.bottom - box.top > 0.95 * em:
        return box
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return Box(x - em / 2, x + em / 2, y - em / 2, y + em / 2)


def _links(page: pdfium.PdfPage) -> Iterator[tuple[Any, str]]:
    """A link that runs over several lines has a rectangle for each."""
    position, link, quad = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_QUADPOINTSF()
    while raw.FPDFLink_Enumerate(page.raw, position, ctypes.byref(link)):
        action = raw.FPDFLink_GetAction(link)
        if not action or raw.FPDFAction_GetType(action) != raw.PDFACTION_URI:
            continue
        buffer = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(page.pdf.raw, action, None, 0) or 1)
        raw.FPDFAction_GetURIPath(page.pdf.raw, action, buffer, len(buffer))
        href, corners = buffer.value.decode(errors="replace").strip(), []
        for index in range(raw.FPDFLink_CountQuadPoints(link)):
            raw.FPDFLink_GetQuadPoints(link, index, quad)
            corners.append(((quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)))
        if not corners and raw.FPDFLink_GetAnnotRect(link, whole := raw.FS_RECTF()):
            corners.append(((whole.left, whole.right) * 2, (whole.top, whole.bottom) * 2))
        yield from ((raw.FS_RECTF(min(xs), max(ys), max(xs), min(ys)), href) for xs, ys in corners if href)


def _attach(links: list[tuple[Box, str]], glyphs: list[Glyph]) -> None:
    for glyph in glyphs:
        x, y = (glyph.box.left + glyph.box.right) / 2, (glyph.box.top + glyph.box.bottom) / 2
        over = (href for box, href in links if box.top <= y <= box.bottom and box.left <= x <= box.right)
        glyph.href = next(over, None)


def picture_digest(page: pdfium.PdfPage) -> str:
    """Stands for what is drawn, whatever the file's metadata and lossless compression."""
    digest = blake2b(page.get_textpage().get_text_range().encode(), digest_size=6)
    for each in page.get_objects():
        if each.type == raw.FPDF_PAGEOBJ_IMAGE:
            digest.update(bytes(each.get_data(decode_simple=True)))
        elif each.type != raw.FPDF_PAGEOBJ_FORM:
            digest.update(repr([round(edge, 1) for edge in each.get_bounds()]).encode())
    return digest.hexdigest()


def is_picture(page: pdfium.PdfPage, has_text: bool) -> bool:
    """Whether the page is mostly a scan or, with no text, has any image or more than a rule or two."""
    drawn = list(page.get_objects())
    images = [each.get_bounds() for each in drawn if each.type == raw.FPDF_PAGEOBJ_IMAGE]
    if has_text:
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
        return bool(area > page.get_width() * page.get_height() / 2)
    has_letters = any(each.type == raw.FPDF_PAGEOBJ_TEXT for each in drawn)
    return bool(images) or len(drawn) > 10 or (has_letters and page.get_textpage().count_chars() > 10)
