"""Names that the visible text introduces with a cue: 運営, 管理人, "published by", a legal form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webref.analysis.publisher.lexicon import JAPANESE_FORM, LATIN_FORM
from webref.analysis.publisher.lines import Line, PageLines
from webref.analysis.publisher.mentions import Mention, mentions_of
from webref.analysis.publisher.names import BREAK, CAPITALISED, leading_name
from webref.text.scripts import JAPANESE_LETTER, KANJI, KATAKANA

# Japanese has no spaces, but a name rarely holds hiragana where a sentence goes on with it.
_NOUNS = rf"[A-Za-zＡ-Ｚａ-ｚ0-9０-９{KATAKANA}{KANJI}々﨑・&＆.'-]{{1,30}}"
_NAME = r"(?P<name>[^\s、。，,！!？?「」『』()（）:：|｜/／]{2,24}?)"
_CLAUSE = r"(?:^|[\s、。！!「『]|(?:ここ|こちら|サイト|ページ|ブログ|メディア|サービス)は、?)"
_THIS_SITE = r"(?![こ当本]の?(?:サイト|ページ|ブログ|ホーム))"


class _Cue(NamedTuple):
    rule: str
    words: list[str]  # a line is searched only if it holds one of these
    pattern: re.Pattern[str]  # the group `name` is the name, or `rest` begins with it


def _cue(rule: str, words: str, pattern: str) -> _Cue:
    return _Cue(rule, words.split(","), re.compile(pattern))


def _label(rule: str, words: str, labels: str) -> _Cue:
    """A label at the start of a line or clause, with the name after it or in the next cell."""
    return _cue(
        rule, words, rf"(?:^|[\s■●◆・【\[|｜。(（])(?:{labels})(?:\s*[:：/／】\]]|\s|$)\s*(?P<rest>.*)"
    )


_JAPANESE_CUES = (
    _label(
        "operator",
        "運営,発行,販売業,販売事,販売会,事業者",
        r"(?:サイト|企画・|制作・|管理・)?運営(?:会社|者|元|団体|主体|法人|組織|事業者|・管理)?名?"
        r"|(?:編集・)?発行[元者所]?|販売(?:事?業者|会社)名?|事業者(?:名称?|の名称)",
    ),
    _label("organiser", "主催", "主催者?"),
    _label(
        "company_name",
        "社名,商号,法人名,団体名,屋号,名称,名 称,社 名,商 号",
        r"会?\s?社\s?名|商\s?号|法人名|団体名|屋号|名\s?称",
    ),
    _label("webmaster", "管理,文責", r"(?:サイト)?管理[人者]名?|管理・\w\w|文責"),
    _label(
        "owner",
        "作者,作成者,著者,筆者,いた人,いてる人,名前,ネーム,氏名,責任者",
        r"[製制]?作者|作成者|著者|筆者|(?:この記事を)?書い(?:た|てる)人|名前|氏名"
        r"|(?:ハンドル|ニック|ペン)ネーム|運営責任者",
    ),
    _cue("byline", "投稿者", r"(?:^|\s)投稿者[\s:：]+(?P<rest>[^:：]+)"),
    _cue(
        "operator",
        "運営,管理し",
        rf"{_CLAUSE}{_THIS_SITE}{_NAME}[」』]?\s?(?:が|により|によって)"
        r"(?:企画・?|管理・?|制作・?)?(?:運営|管理)(?:する|し|され)",
    ),
    _cue(
        "operator",
        "帰属",
        rf"著作権等?は、?(?:全て|すべて)?{_NAME}(?:に|または|又は|及び|および).{{0,20}}?帰属",
    ),
    _cue(
        "self_introduction",
        "申します,といいます,と言います",
        rf"{_CLAUSE}{_NAME}[」』]?と(?:申し|いい|言い)ます",
    ),
    _cue(
        "self_introduction",
        "こんにちは,こんばんは,はじめまして,どうも,管理人の",
        rf"(?:(?:こんにちは|こんばんは|はじめまして|どうも)[、。！!\s]+|管理人の)"
        rf"{_NAME}(?:[(（].{{1,20}}[)）])?です",
    ),
    # "たこすけ(@takosuke)です"
    _cue("self_introduction", "(@,（@", rf"{_CLAUSE}{_NAME}\s?[(（]\s?@\s?\w+\s*[)）]\s?です"),
    _cue(
        "legal_name",
        "会社,法人,(株),（株）,㈱,（有）,㈲,一社）",
        rf"(?P<name>(?:{JAPANESE_FORM})\s?"
        rf"(?:[^\s、。，()（）|｜「」:：/／をはがで]{{2,16}}(?=$|[\s(（|｜」])|{_NOUNS})"
        r"(?:(?<=[A-Za-z])(?: [A-Z][A-Za-z]*){1,2}(?![A-Za-z:：.]))?)",
    ),
    _cue(
        "legal_name",
        "会社,(株),（株）,㈱",
        rf"(?P<name>(?:^\w{{1,12}}?|{_NOUNS}) ?(?:(?:株式|有限|合同)会社|[(（]株[)）]|㈱))"
        rf"(?! ?[{KATAKANA}{KANJI}])",
    ),
)
_ENGLISH_CUES = (
    _cue(
        "operator",
        "published by,operated by,owned by,run by,maintained by,managed by,to you by,provided by,content is,"
        "content has,service of,project of,site of,publication of,program of,initiative of",
        r"(?i:(?:published|operated|owned|run|maintained|managed|brought to you|(?:site|service) is provided"
        r"|content (?:is|has been) \w+) by"
        r"|(?:an?|official) (?:service|project|publication|program|initiative) of"
        r"|(?:official|is the|news) (?:web)?site of):?\s(?:the\s)?(?P<rest>[a-z]?[A-Z].*)",
    ),
    _cue(
        "parent",
        "trademark,is part of,division of,subsidiary of,trading name",
        r"(?:trademarks?|is part|division|subsidiary|trading name) of\s(?:the\s)?(?P<rest>[A-Z].*)",
    ),
    _cue("company_name", "company name,legal name", r"^(?i:company|legal) [Nn]ame\s*(?::|$)\s*(?P<rest>.*)"),
    _cue(
        "owner", "about me,author", r"^(?i:about me|about the author|author)\s*(?::|：|$|\x1f)\s*(?P<rest>.*)"
    ),
    _cue(
        "byline",
        "posted by,written by,created by,made by,\nby ",
        r"(?i:(?:posted|written|created|^made) by:?|^by)\s(?P<rest>.+?)(?:\s(?:on|at|in|using|with)\s|$)",
    ),
    _cue(
        "self_introduction",
        "i'm ,i’m ,my name is,i am ",
        rf"(?:I['’]m|I am|[Mm]y name is)\s(?P<name>{CAPITALISED})",
    ),
    _cue(
        "beside_copyright",
        "powered by",
        r"^(?!(?i:proudly|this) )(?P<name>[^©]{2,50}?)\s(?i:(?:is )?(?:proudly )?powered by)",
    ),
    _cue(
        "legal_name",
        " inc., inc\n, inc ,llc,ltd,limited\n, llp, plc,gmbh,corporation, corp.",
        rf"(?<![\w'’&.-])(?P<name>{CAPITALISED},? {LATIN_FORM})",
    ),
)


def cued_mentions(page_lines: PageLines) -> Iterator[Mention]:
    for cue in (
        (*_JAPANESE_CUES, *_ENGLISH_CUES) if JAPANESE_LETTER.search(page_lines.text) else _ENGLISH_CUES
    ):
        for line in page_lines.lines_with(cue.words):
            yield from _apply(cue, line, page_lines)


def _apply(cue: _Cue, line: Line, page_lines: PageLines) -> Iterator[Mention]:
    for match in cue.pattern.finditer(line.text):
        if "name" in cue.pattern.groupindex:
            yield from mentions_of(leading_name(match["name"]), cue.rule, line)
        elif _is_menu_entry(match, line):
            continue
        elif match["rest"].strip():
            yield from mentions_of(leading_name(match["rest"]), cue.rule, line)
        elif match.start() == 0 and (value := page_lines.after(line)) and not _is_field(value):
            both = Line(f"{line.text} {value.text}", value.start, value.end, value.element)
            yield from mentions_of(leading_name(value.text), cue.rule, both)


def _is_menu_entry(match: re.Match[str], line: Line) -> bool:
    """A link called 運営会社 is followed by the next link, not by the company."""
    label = line.text[match.start() : match.start("rest")]
    is_link = label.startswith(BREAK) or (match.start() == 0 and line.is_link)
    return is_link and (label.endswith(BREAK) or not match["rest"]) and not re.search("[:：]|by", label)


def _is_field(line: Line) -> bool:
    return any(holder.tag in ("label", "form") for holder in line.holders)
