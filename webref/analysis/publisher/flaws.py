"""Signs that the line round a name speaks of somebody else."""

import re

from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.lexicon import any_of
from webref.analysis.publisher.lines import Line
from webref.analysis.publisher.mentions import Mention
from webref.analysis.publisher.placing import FOOT, HEAD
from webref.page.regions import Region, Regions

_CREDITED = any_of(
    "powered, design(?:ed)?, theme, template, built, made, hosted, site, developed, software, platform, "
    "add-ons?, skin, style"
)
_CREDIT_BEFORE = re.compile(
    rf"{_CREDITED}\s(?:© )?(?:by|with|on)\b[^|.]{{0,30}}$"
    r"|(?:design|theme|software|テーマ|テンプレート|デザイン|制作)[\s:：©]*$"
    r"|(?:data|quotes?|prices?|maps?|weather)\s(?:\w+ ){0,2}(?:by|from)\s[^|.]{0,30}$"
)
_CREDIT_AFTER = (" theme", " wordpress theme", " template")
_BORROWED = re.compile(
    r"photo|image|illustrat|credit|courtesy|map data|this material|写真|画像|提供|出典|引用|製作委員会|商標"
    r"|reproduced|reprinted|with permission|under licen[sc]e"
)
_OF_THIS_SITE = re.compile(
    r"this (?:web ?)?(?:site|blog|service|content)"
    r"|(?:当|本|この)(?:ウェブ|web)?(?:サイト|ブログ|ホームページ|メディア)"
)
# "株価指数の著作権は…に帰属します" is about one thing on the page.
_RIGHTS_IN_A_PART = re.compile(
    r"(?:株価|指数|データ|地図|画像|写真|商標|ロゴ)\w{0,6}(?:著作権|権利)|(?:情報|データ)提供"
)
# In the body of a page these cues are more often about somebody else.
_NEED_CONTEXT = frozenset("operator organiser parent legal_name company_name owner".split())
# Where these give several names, the page lists other people.
_ONE_A_PAGE = frozenset("legal_name company_name operator webmaster owner byline".split())
_MANY = 3


def flaw_of(mention: Mention, line: Line, names_by_rule: int, clues: Clues) -> str | None:
    """`names_by_rule` is how many names the mention's rule finds on the page."""
    source = mention.source.lower()
    before, _, after = source.partition(mention.name.lower())
    if _CREDIT_BEFORE.search(before[-50:]) or after.startswith(_CREDIT_AFTER):
        return "credit"
    if clues.page.derived(Regions).of(line.element) is Region.COMMENTS:
        return "in_comment"
    if mention.rule in _ONE_A_PAGE and names_by_rule > _MANY:
        return f"one_of_many={mention.rule}"
    is_of_site = _OF_THIS_SITE.search(source)
    if _RIGHTS_IN_A_PART.search(before) and not is_of_site:
        return "borrowed"
    zones = clues.page_lines.zones(line.element)
    if "footer" in zones:
        return None
    in_body = line.start > HEAD and len(clues.page.text) - line.end > FOOT
    if mention.rule in ("copyright", "beside_copyright"):
        return "borrowed" if _BORROWED.search(source) or (in_body and "story" in zones) else None
    has_context = zones & {"profile", "aside"} or "about_page" in clues.site_features
    if mention.rule in _NEED_CONTEXT and in_body and not has_context and not is_of_site:
        return f"in_body={mention.rule}"
    return None
