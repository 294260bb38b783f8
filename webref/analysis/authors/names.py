"""Cuts a name out of a byline, and tells names from what else stands in their place."""

import re

from webref.text.dates import find_date
from webref.text.scripts import HIRAGANA, KANJI


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


ENGLISH_CUE = (
    r"(?:(?:(?:article |post )?(?:written|authored)|posted|published|words|text|story|article|reported"
    r"|submitted|guest post) )?by\b|(?:author|contributor|writer)s?(?= ?:)"
)
_OTHER_TASK = "(?:取材|写真|構成|撮影|編集)"
JAPANESE_CUE = (
    r"(?:この記事を書いた人|書いた人|執筆者?|[著筆作]者|投稿者|作成者|ライター|記者|編集委員|文責"
    rf"|(?:{_OTHER_TASK}[・･/／&＆]){{0,2}}文(?:[・･/／&＆]{_OTHER_TASK}){{0,2}})"
)
JAPANESE_HELLO = "こんにち[はわ]|こんばん[はわ]|どうも|はじめまして|ハロー(?![ァ-ヶ])|おはよう(?:ございます)?"
_LEAD_IN = _any_of(
    rf"^(?:{ENGLISH_CUE}|author\b|(?:お?名前|name|from)(?= ?[:：]))[\s:：]*",
    rf"^{JAPANESE_CUE}[\s:：=＝/／・●]+",
)
# Where a name ends and its job or link begins: " on May 2", ", staff writer".
_TAIL = _any_of(
    r"(?-i:(?<!Center)(?<!Centre)(?<!Institute)(?<!Office)\s(?:on|at|in|for|from|says|said|wrote)\b(?!-))",
    r"\s(?:(?:last )?updated|published|posted|follow)\b",
    r"[|｜•·∙»\t]|\s[-–—/]+(?:\s|$)|\s[@(]|[（(](?!株|有)",
    r"\s日時|\s[:：]\s",
    r"\s?(?:より|さん ?の(?:コメント|発言))[:：]?$|投稿日|公開日|更新日|\s(?:著|様|翻訳者?)(?:[、\s]|$)",
    r",? (?:ap|staff|senior|chief|contributing) (?:\w+ ){0,2}(?:writer|reporter|editor|contributor)",
    r", [\w ]{0,30}\b(?:writer|reporter|editor|correspondent|columnist|director|founder|manager|ceo|ph\.?d)",
    r", (?:senior|staff|chief|head|associate|assistant|professor)\b",
)
_EDGES = ' \t\n:：,，、;|-–—/／《》〈〉【】「」[]<>"“”'
# "View all posts", "著者プロフィール"
_NOT_A_NAME = _any_of(
    r"https?:|www\.|^/|\S@\S+\.\w|[{}<>=?？。]|^[\d\W]*$|\w\.\w+\.\w+\.\w",
    r"\d (?:min|comments?|posts?|views?)",
    r"^(?:the |our |my )?(?:authors?|writers?|by|name|user(?:name)?|profile|account|about|bio|home)$",
    r"^(?:share(?: \w+)?|read|at|reply|more|email|website|twitter|facebook|follow|(?:\w+ )?contributors?)$",
    r"^on$",  # all that is left of "Posted by on May 2"
    r"^(?:null|none|undefined|unknown|n/a|\[?object object\]?)$",
    r"^(?:view|see|read|more|about|all|sign|write|leave|follow|subscribe|contact|post a) |^log ?(?:in|out)",
    r"^(?:reviewed|edited|fact.checked|medically|updated|published|posted|authors? of|table of)\b",
    r"^(?:(?:senior|staff|contributing|guest|freelance) )+(?:writer|editor|reporter|author)$",
    r"^(?:photo|photos|photographs?|images?|illustrations?) ",
    rf"^(?:(?:みな|皆)さ[んま]\W?)?(?:{JAPANESE_HELLO}|お?(?:久|ひさ)しぶり|お(?:疲|つか)れ|ご無沙汰|あけまして)"
    r"|^(?:hi|hello|hey|welcome|good (?:morning|afternoon|evening))"
    r"(?:\W*$|\W+(?:there|all|every|folks|friends|guys))",
    r"プロフィール|一覧|ログイン|について|この記事|フォロー",
    r"^(?:[著筆]者|執筆者|投稿者|ライター|お?名前)(?:情報|紹介)?$",
)
_MACHINE_ACCOUNT = _any_of(
    r"\b(?:feeds?|rss|syndicat\w+|bot|importer|cms|api|system|default|no-?reply)\b",
    r"\b(?:webmaster|admin(?:istrator)?|wordpress|wpengine)\b",
    r"^(?:root|team|super user)$|^@|自動(?:投稿|配信)|配信用",
)
_PARTICLES = frozenset("and & de del der di da du la le van von bin al of the y".split())
# Room for three full names.
_MAX_LENGTH = 70
_MAX_WORDS = 9
MAX_BYLINE = 600
MAX_COAUTHORS = 50
_BETWEEN_NAMES = re.compile(r"\s*(?:,? and |[,;、，&＆])\s*")
_PERSON = re.compile(
    rf"[^\W\d_a-z][\w.'’-]*(?: [\w.'’-]+){{1,3}}|[{KANJI}]{{1,4}} ?[{KANJI}{HIRAGANA}]{{1,4}}"
)
# A paper marks each author's institute.
_NOTE_MARKS = re.compile(r"(?<=[a-z])[\d*†‡]+(?:,\d+)*(?=[,;]| and |$)")


def name_in(byline: str) -> str | None:
    """Ann Lee, from "By Ann Lee on May 2". None where the line names nobody."""
    text = _LEAD_IN.sub("", byline[:MAX_BYLINE].strip(_EDGES)).partition("\n")[0]
    if date := find_date(text):
        text = text[: date.start()]
    name = " ".join(_TAIL.split(text, maxsplit=1)[0].strip(_EDGES).split())
    if re.search(r"[a-z]{3}\.$", name):
        name = name[:-1]
    name = _NOTE_MARKS.sub("", name) if " " in name else name
    is_short = len(name) <= _MAX_LENGTH and name.count(" ") < _MAX_WORDS
    if not is_short and len(coauthors_in(name)) == 1:  # a name with a long job, or no name
        name = name.partition(", ")[0]
        if len(name) > _MAX_LENGTH or not is_full_name(name):
            return None
    return None if _NOT_A_NAME.search(name) else name


def coauthors_in(name: str) -> list[str]:
    """The people in a list of full names. Any other text is one name."""
    parts = _BETWEEN_NAMES.split(name)
    return parts if all(map(is_full_name, parts)) else [name]


def is_full_name(name: str) -> bool:
    return bool(_PERSON.fullmatch(name)) and is_capitalised(name)


def is_capitalised(name: str) -> bool:
    """Like a name or a handle, unlike the rest of a sentence that starts with "By"."""
    words = name.split()
    return len(words) == 1 or all(not word[0].islower() or word in _PARTICLES for word in words)


def is_machine_account(name: str) -> bool:
    return bool(_MACHINE_ACCOUNT.search(name))
