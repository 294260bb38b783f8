"""Where a name begins and ends, and when two spellings are one name."""

import re

from webref.analysis.publisher.lexicon import JAPANESE_FORM, LATIN_FORM, LEGAL_FORM, any_of, is_generic
from webref.text.dates import DATE, is_date
from webref.text.folding import fold, letters
from webref.text.scripts import JAPANESE_LETTER

# Stands where a link or another inline element begins or ends. Python counts it as white space.
BREAK = "\x1f"
# Longer than any ministry's name.
MAX_NAME = 80

_EDGE = " \x1f\u3000,、，:：;|｜/／\\-–—―‐~〜～·•・∙*#>＞<＜»«›=_+©®™♥❤▲△▼■□●○◆◇★☆→←↑\ufe0e\ufe0f\u200b\u200d"
_PAIRS = dict(zip("(（[［「『【〈《“\"'‘", ")）]］」』】〉》”\"'’", strict=True))
_OPENERS = {closer: opener for opener, closer in _PAIRS.items() if closer not in "\"'’"}
_NEXT_CLAUSE = any_of(r"""
    all?\s?.?rights?, some rights, rights? reserved, copyright, (?:proudly )?powered, privacy, terms,
    (?:designed|built|made|hosted|developed|published|created|generated) (?:by|with|on|using|in),
    (?:licen[sc]ed|released) (?:by|under), (?:web ?)?(?:site|design|theme|software|platform) by,
    site ?map, since, tel, unless, except, (?:and|or|and/or) (?:its|their), d/?b/?a, aka,
    a (?:division|subsidiary|part), is (?:an?|the|not)""")
_STREET = any_of("St, Street, Rd, Road, Ave, Avenue, Blvd, Boulevard, Lane, Drive, Way, Square, Place")
_ADDRESS = (
    rf"\s\d+[a-zA-Z]?,?(?: \w+\.?){{1,3}} {_STREET}\b|\s(?:P\.? ?O\.? Box|Suite) \d"
    r"|(?:東京都|北海道|京都府|大阪府|(?:神奈川|和歌山|鹿児島|\w\w)県|(?<=\s)\w{1,4}[市区])"
    r"\w{1,12}\d(?:[-－−ー]\d|丁目|番)"
)
_END = re.compile(
    r"[\x1f|｜│•·∙;；。©〒☎<>＜＞♥❤▲–—]|\s[-―/／・]+(?:\s|$)|https?:|\([cC]\)"
    r"|(?<![\w.])(?:19|20)\d\d(?!\w)|(?<=[^\x00-\x7f])(?:19|20)\d\d"  # a year
    rf"|(?i:(?<![a-z]){_NEXT_CLAUSE}\b|all\s?rights)|無断|禁止|[本当]サイト|すべての|全ての|掲載"
    rf"|{_ADDRESS}"
)
_NEXT_ITEM = re.compile(r"[\x1f|｜│•·∙]")
_THROUGH_FORM = re.compile(rf".{{2,}}?[\s,.]{LATIN_FORM}(?:,?\s?{LATIN_FORM})*")
# A full stop after an initial or a title does not end a name.
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Dr|Mr|Ms|St|Jr|Mt))(?<!\b(?:Lab|Mrs))(?<!\b(?:Univ|Dept|Bros|Prof|Inst))\.(?:\s|$)"
    r"|,\s|[、，]|\s\d{3,}"
)
_CAPITAL_WORD = r"(?:[A-ZÀ-Þ0-9]|[a-z]{1,3}[A-Z])[\w'’&.!+-]*"
CAPITALISED = (
    rf"{_CAPITAL_WORD}(?: (?:(?:of|for|and|at|the|de|des|du|van|von|la|&) ){{0,2}}{_CAPITAL_WORD}){{0,8}}"
)
# "Ministry of Economy, Trade and Industry", "Hale, Finch & Co."
LIST_IN_NAME = re.compile(
    rf"(?:the )?{CAPITALISED}(?:, [A-Z][a-z]+(?: [A-Z][a-z]+)?){{1,3}},? (?:&|and) (?:the )?{CAPITALISED}"
)
_LEADING_CAPITALS = re.compile(rf"(?:the )?({CAPITALISED})")
_IGNORED_IN_KEY = re.compile(r"^the\s|\b(?:co|company)\b\.?$|[®™]")
FORM_ALONE = re.compile(rf"{JAPANESE_FORM}|{LATIN_FORM}")
_NOT_A_NAME = re.compile(
    r"https?:|//|\w@\w|\.(?:png|jpe?g|gif|svg|webp|html?|php)\b"  # addresses
    r"|[{}<>=\\。?？]|^[\W\d_]*$"  # unfilled templates, sentences, numbers
    r"|(?:もどる|戻る|について)$|さま$|様$|さん$"  # a link, or somebody else with an honorific
    rf"|^{DATE}(?<=[月日])"  # a diary's date
    r"|\d[代歳]|会社員|在住"  # a person described, not named
    r"|^(?:united states|u\.?s\.?) government$|^(?:the )?crown$"  # on every site of a whole state
    r"|^(?-i:MM[XVI]+)$",  # a year
    re.IGNORECASE,
)
_ABBREVIATED_FORM = re.compile(r"(?i:\b(?:inc|ltd|co|corp)|\.\s?\w)\.$")
# Room for "Co., Ltd." and the like, whose own stops and commas end nothing.
_FORM_LENGTH = 12


def name_key(name: str) -> str:
    """What spellings of one name share: no case, width, punctuation, article or legal form."""
    bare = _IGNORED_IN_KEY.sub("", LEGAL_FORM.sub("", name).casefold().strip(" ,"))
    return letters(bare) or letters(name)


def tidy(text: str) -> str | None:
    """The text without ornaments and stray brackets, or None if it cannot be a name."""
    name = " ".join(text.replace("®", "").replace("™", "").split()).strip(_EDGE)
    if len(name) > 2 and _PAIRS.get(name[0]) == name[-1] and name[-1] not in name[1:-1]:
        name = name[1:-1]
    if name and name[0] in _PAIRS and _PAIRS[name[0]] not in name[1:]:
        name = name[1:]
    if name and name[-1] in _OPENERS and _OPENERS[name[-1]] not in name:
        name = name[:-1]
    name = name.rstrip(_EDGE + "(（[「").lstrip(_EDGE + ".")
    if name.endswith(".") and not _ABBREVIATED_FORM.search(name):
        name = name.rstrip(". ")
    if not 2 <= len(name) <= MAX_NAME or _NOT_A_NAME.search(name) or FORM_ALONE.fullmatch(name):
        return None
    return None if is_generic(fold(name)) or is_date(name) else name


def leading_name(text: str) -> str | None:
    """The name that a text begins with, as after "©" or "運営:"."""
    text = text.lstrip(_EDGE + ".")[: MAX_NAME * 2]
    if end := _END.search(text):
        text = text[: end.start()]
    listing = LIST_IN_NAME.match(text)
    stops = text.replace(", ", "  ", listing[0].count(", ")) if listing else text
    formal = _THROUGH_FORM.match(text)
    if formal and not _SENTENCE_END.search(stops[: max(formal.end() - _FORM_LENGTH, 0)]):
        return tidy(formal[0])
    if end := _SENTENCE_END.search(stops):
        text = text[: end.start()]
    if listing:
        text = text[: listing.end()]
    # Few names have more than four words unless each is capitalised.
    elif text.count(" ") > 3 and not JAPANESE_LETTER.search(text) and (run := _LEADING_CAPITALS.match(text)):
        text = run[1]
    return tidy(text)


def trailing_name(text: str) -> str | None:
    """The name that a text ends with, as before "© 2024"."""
    return leading_name(_NEXT_ITEM.split(text.strip(_EDGE))[-1])
