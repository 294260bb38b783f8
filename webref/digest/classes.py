"""Whether a hot word is a person, an organisation, a place or a product: a vote of its form and contexts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from webref.digest.concepts import is_a, is_nationality
from webref.digest.keys import key_of
from webref.digest.known_names import KNOWN_NAMES
from webref.digest.model import WordClass
from webref.digest.stopwords import ENGLISH_TITLES, JAPANESE_TITLES
from webref.digest.terms import Term
from webref.text.scripts import KATAKANA
from webref.text.thesaurus import lemma

_Vote = tuple[WordClass, float]

_PLACES = ("location", "landmass", "island", "peninsula", "river")
_PRODUCTS = ("device", "vehicle", "software", "equipment", "appliance", "medicament")
_DICTIONARY_CLASSES: dict[str, WordClass] = {"人名": "person", "組織": "organisation", "地域": "place"}

# The first that fits the word itself gets the vote.
_FORMS: list[tuple[WordClass, float, str]] = [
    (
        "other",
        9,
        r"(?:地震|台風|豪雨|噴火|事件|事故|戦争|選挙?|大会|五輪|万博|会議|法案?|祭り?|杯|セール|デー)$|^台風",
    ),
    ("other", 9, r" (?:Day|\w+day|Cup|Games|War|Act|Summit|Awards?|Prize|Festival|Conference)$"),
    (
        "organisation",
        6,
        r"..(?:社|銀行|大学?|省|庁|党|協会|機構|連盟|委員会|研究所|電機|電力|電子|電鉄|鉄道|工業|重工|製薬)$",
    ),
    (
        "organisation",
        6,
        r"..(?:自動車|製作所|証券|航空|商事|物産|建設|新聞|グループ|ホールディングス|HD|病院|政府|軍|食品|組合|教委)$",
    ),
    (
        "organisation",
        6,
        r" (?:Inc|Corp|Ltd|Group|Bank|University|Party|Ministry|Agency|Court|Council|Labs?)$",
    ),
    ("organisation", 6, r" (?:Motors|Airlines|Systems|Energy|Foundation|Institute|Commission|Association)$"),
    ("place", 6, r"..(?:[都府県市区町村州島駅港湾山川沖]|空港|地方|地区)$"),
    ("place", 6, r" (?:City|Islands?|River|Sea|Strip|Valley|Bay|County|Province|Airport|Hospital|Street)$"),
    (
        "product",
        4,
        rf"[A-Za-z{KATAKANA}][ -]?\d|\d[A-Za-z]| (?:Pro|Max|Ultra|Plus|Mini|OLED|OS)$|^i[A-Z]|GPT",
    ),
    ("organisation", 1.5, r"^[A-Z][a-z]+[A-Z]\w*$"),
    ("person", 1, f"^[{KATAKANA}]+(?:[・=][{KATAKANA}]+)+$"),
]
_DIRECTION = re.compile(r"^(?:North|South|East|West)(?:ern)? ")
# Neither people nor places are written so.
_CODE_NAME = re.compile(r"[A-Z]{3}|^[A-Z]+$|\d")
_TITLES = "|".join(ENGLISH_TITLES)
# WORD stands for the word. Each cue votes once for every text in which it is found.
_CUES: list[tuple[WordClass, float, str]] = [
    ("person", 4, rf"\b(?i:{_TITLES})\.?,? (?:[A-Z]\w+ )?WORD(?! [A-Z]\w+ [a-z])"),
    ("person", 4, rf"WORD(?:[前元新]|次期)?(?:{'|'.join(JAPANESE_TITLES)})"),
    ("person", 3, f"WORD(?<=[{KATAKANA}])[前元新]?CEO"),
    ("person", 2, r"WORD,? (?:who|resign\w+|quits|dies|died|pleads|elected|\d\d,)"),
    ("person", 2, r"WORD\b[^.\n]{0,40}\b(?:his|her)\b"),
    ("person", 1, r"(?i:fires|fired|hires|ousts|appoints) (?:[A-Z]\w+ )?WORD"),
    ("person", 1, r"WORD (?:says|said|vows|urges|tells|meets|wins)\b"),
    ("organisation", 3, r"WORD(?:['’]s)? (?i:ceo|board|staff|employees|shares|(?:co-?)?founder|investors)\b"),
    ("organisation", 2, r"WORD (?i:announce|launche?|unveil|release|acquire|introduce)[sd]\b"),
    ("organisation", 2, r"WORD (?i:ships|buys|recalls|hires|fires|ousts)\b"),
    ("organisation", 2, r"(?i:company|firm|startup|maker|giant|exchange|ceo of|joins?|quits|sues) WORD"),
    ("organisation", 3, r"WORD(?:社(?!長)|の(?:社長|CEO|株|取締役|社員|決算))"),
    ("organisation", 3, r"(?:大手|企業|メーカー|会社)の?WORD"),
    ("organisation", 1.5, r"(?m:^)[米英独仏中韓]?WORD[、がは].*(?:発表|発売|買収|提携|開発|解任|決算)"),
    ("place", 1.5, r"\b(?:in|near|across|(?:north|south|east|west)(?:ern)?) WORD(?![\w'’-]| [A-Z\d])"),
    ("place", 2, r"WORD(?:[市県町村州島沖]|[北南東西]部|近郊|周辺)"),
    ("place", 2, r"WORD(?:に(?:上陸|到着)|を訪問|で(?:震度|地震|開催|大雨))"),
    ("product", 2, r"[「『]WORD[^」』\n]{0,12}[」』]"),
    ("product", 2, r"WORD(?:を?(?:発売|搭載|出荷)|の(?:発売|予約|価格|打ち上げ|新機能|新型))"),
    ("product", 2, r"(?i:launches|unveils|releases|introduces|announces|new) (?:the )?WORD(?![\w'’]| CEO)"),
    ("product", 2, r"WORD (?:v?\d+\.\d|(?i:review|app|update|launch|rocket|gpu|cpu|chip|owner|beta)s?\b)"),
]


def classify(term: Term, contexts: Sequence[str]) -> WordClass:
    """`contexts` are texts that mention the term."""
    if term.key in KNOWN_NAMES and (term.is_japanese or term.is_name):
        return KNOWN_NAMES[term.key]
    if not term.is_name:
        return _common_noun_class(term)
    votes: dict[WordClass, float] = defaultdict(float)
    dictionary_votes = _japanese_votes if term.is_japanese else _english_votes
    ballots = (*_form_votes(term), *dictionary_votes(term), *_context_votes(term, contexts))
    for word_class, weight in ballots:
        if word_class not in ("person", "place") or not _CODE_NAME.search(term.word):
            votes[word_class] += weight
    return max(votes, key=votes.__getitem__) if votes else _common_noun_class(term)


def _common_noun_class(term: Term) -> WordClass:
    if term.is_japanese and (vote := next(_form_votes(term), None)):
        return vote[0]
    head = term.word if lemma(term.word) else term.tokens[-1].surface
    return "product" if is_a(head, *_PRODUCTS, senses=1) else "other"


def _form_votes(term: Term) -> Iterator[_Vote]:
    for word_class, weight, pattern in _FORMS:
        if re.search(pattern, term.word):
            yield word_class, weight
            return


def _japanese_votes(term: Term) -> Iterator[_Vote]:
    last = term.tokens[-1]
    # The dictionary calls every unknown Latin word an organisation.
    if not last.surface.isascii() and (word_class := _DICTIONARY_CLASSES.get(last.pos[2])):
        if not term.is_compound or last.pos[1] == "接尾":
            yield word_class, 3
        elif word_class != "place":  # 食品ロス is not in Los Angeles
            yield word_class, 1


def _english_votes(term: Term) -> Iterator[_Vote]:
    word, words = term.word, term.word.split()
    if len(words) > 1 and KNOWN_NAMES.get(key_of(words[0])) in ("organisation", "product"):
        yield "product", 3
    if (
        len(words) == 2
        and all(part.istitle() and part.isalpha() for part in words)
        and not all(map(lemma, words))
    ):
        yield "person", 1
    # Written with a capital, Turkey is the country, whatever its first sense.
    if is_a(_DIRECTION.sub("", word), *_PLACES):
        yield "place", 8
    elif is_nationality(word.removesuffix("s")):
        yield "other", 3  # a people, not a person
    elif is_a(word, *_PRODUCTS, senses=1):
        yield "product", 3
    elif is_a(word, "organization", senses=1):
        yield "organisation", 2
    elif is_a(word, "person", senses=1):
        yield "person", 2


def _vote_of_word_before(word: str) -> _Vote | None:
    """Acme's Lumo and Acme Lumo are products; in a headline, Peru's Lumo is a person, as is Imre Lumo."""
    if KNOWN_NAMES.get(key_of(word)) in ("organisation", "product"):
        return "product", 2
    if word[-2] in "'’":
        return ("person", 1.5) if is_a(word, *_PLACES) else ("product", 1)
    return None if lemma(word) or word.endswith(("ed", "ing")) or len(word) < 4 else ("person", 1)


def _context_votes(term: Term, contexts: Sequence[str]) -> Iterator[_Vote]:
    word = rf"(?<![A-Za-z]){re.escape(term.word)}"
    for before in {
        name for text in contexts for name in re.findall(rf"\b([A-Z][a-z]+(?:['’]s)?) {word}", text)
    }:
        if vote := _vote_of_word_before(before):
            yield vote
    for word_class, weight, cue in _CUES:
        pattern = re.compile(cue.replace("WORD", word))
        # Past a few, more of the same cue proves nothing, and a weak one must not drown a strong one.
        if found := min(sum(bool(pattern.search(text)) for text in contexts), 3):
            yield word_class, weight * found
