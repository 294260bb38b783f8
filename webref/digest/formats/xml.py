"""The digest as XML, and the user's own layout of it."""

from dataclasses import fields, is_dataclass
from datetime import date
from pathlib import Path

from lxml import etree

from webref.digest.model import Digest, Item
from webref.errors import InputError
from webref.filters import pieces
from webref.inputs.files import read_bytes
from webref.text.cleaning import one_line

# The element for each member of a list.
_MEMBERS = {
    "top_stories": "story",
    "hot_words": "hot_word",
    "sub_words": "word",
    "sites": "site",
    "articles": "item",
    "filters": "filter",
    "hits": "item",
    "ranking": "ranked",
    "new": "reference",
    "lost": "reference",
    "reworded": "reference",
    "active_sites": "active_site",
    "active_categories": "active_category",
    "archival_pages": "page",
    "days": "day",
    "items": "item",
    "removals": "item",
}
_NO_ACCESS = etree.XSLTAccessControl.DENY_ALL  # type: ignore[attr-defined]
_XSL = {"xsl": "http://www.w3.org/1999/XSL/Transform"}


def to_xml(digest: Digest) -> str:
    root = _element("digest", digest)
    _indent(root, 0)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root, encoding="unicode")}\n'


def _element(name: str, value: object) -> etree._Element:
    """An element for each field. What is null is left out."""
    element = etree.Element(name)
    if is_dataclass(value):
        for field in fields(value):
            member = getattr(value, field.name)
            if isinstance(value, Item) and field.name == "text" and member:
                element.append(_marked_text(value))
            elif member is not None and field.name != "highlights":
                element.append(_element(field.name, member))
    elif isinstance(value, list):
        element.extend(_element(_MEMBERS[name], member) for member in value)
    elif isinstance(value, date):
        element.text = value.isoformat()
    else:
        element.text = str(value).lower() if isinstance(value, bool) else str(value)
    return element


def _marked_text(item: Item) -> etree._Element:
    element = etree.Element("text")
    for part, is_marked in pieces(item.text or "", item.highlights):
        if is_marked:
            etree.SubElement(element, "mark").text = part
        elif len(element):
            element[-1].tail = part
        else:
            element.text = part
    return element


def _indent(element: etree._Element, depth: int) -> None:
    """lxml's own would put white space into a text that begins or ends with a <mark>."""
    if len(element) and element.tag != "text":
        element.text = "\n" + "  " * (depth + 1)
        for child in element:
            _indent(child, depth + 1)
            child.tail = element.text
        element[-1].tail = "\n" + "  " * depth


class XsltLayout:
    """An XSLT 1.0 style sheet that may read and write no file and no network."""

    def __init__(self, path: str | Path) -> None:
        self._path = path
        # lxml resolves only the entities that the document itself spells out.
        parser = etree.XMLParser(no_network=True, load_dtd=False)
        try:
            sheet = etree.fromstring(read_bytes(path).lstrip(), parser)
            # These are read while compiling, before access control applies.
            if sheet.xpath("//xsl:include | //xsl:import", namespaces=_XSL):
                raise InputError(
                    f"{path}: a layout may read no other file; remove xsl:include and xsl:import"
                )
            self._transform = etree.XSLT(sheet, access_control=_NO_ACCESS)
        except etree.LxmlError as error:
            raise InputError(f"{path}: not a usable XSLT 1.0 style sheet: {one_line(str(error))}") from None

    def apply(self, digest: Digest) -> bytes:
        """In the encoding that the style sheet asks for."""
        try:
            return bytes(self._transform(_element("digest", digest)))
        except (etree.LxmlError, LookupError) as error:
            raise InputError(f"{self._path}: the style sheet failed: {one_line(str(error))}") from None
