"""Each evaluative word of a passage in its context: how strong, which way, and aimed at what."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from webref.analysis.opinion.lexicon import Hit, emotional_words, evaluative_words
from webref.text.scripts import HIRAGANA, JAPANESE_LETTER, KANJI, KATAKANA
from webref.text.sentences import split_sentences
from webref.text.words import Tokenizer
from webref.text.written_urls import WRITTEN_URL

# Stands for the anchor text.
LINK = "Ω"

_QUOTED = re.compile(r'『[^『』]{1,80}』|「[^「」]{8,80}」|(?<!\S)"[^"]{20,400}"|“[^”]{20,400}”')
_NAME_GOES_ON = re.compile(rf" (?!(?:If|The|This|It|You)\b)[A-Z][a-z]|[{HIRAGANA}]")
_COMPOUND_OR_AIM = re.compile(
    rf"(?<![いな])[{KATAKANA}]{{4}}|化|さの|[^、。]{{0,8}}(?:[るう]ため|ように(?![思感見])|にする|を目指|を実現)"
)
_CLAUSE_END = re.compile(
    r"ので|けど|(?:から|ため|[がし])[、,]|;|, (?:so|and|but|while)\b|\b(?:because|but)\b"
)
_LINK_IN_CLAUSE = re.compile(f"{LINK}[をにでか]|{LINK},? (?!is|are|has|was)[a-z]|[a-z] {LINK}[.,]")
_SHORTCOMING = re.compile(
    r"でき(?:ない|ません|ず|なかっ)|出来(?:ない|ません)|(?:対応|サポート)(?:して|されて)い?(?:ない|ません)"
    r"|未対応|非対応|必要がある|注意|てしま[ういっ]|(?:つなが|繋が|見つか|直)(?:らな|りません)"
    r"|\b(?:(?:it|they|this)(?:'s| is| are) not|(?:it|they|this) (?:does|do|is|are|ca|wo)n't"
    r"|does(?: not|n't)|no longer|only (?:works|supports|runs))\b"
)
_NEGATED_AFTER = re.compile(
    r"(?:そう|さ)?(?:とは(?:言え|いえ|思え|思わ|言い)|(?:で|じゃ|に|と)?[はもが]?(?:あまり|全く|全然)?"
    r"(?:あり|し|でき|出来|なり|なら|感じ|思え|思い|られ|てい?)?)(?:ない|なく|なかっ"
    r"|なさ|ません|ず|難い|がたい|ねえ|ねー)"
)
# 良いのではないか praises, and so does 便利じゃない？
_RHETORICAL = re.compile(r"(?:で[はわ]|じゃ)(?:ない|ありません)(?:か|でしょうか|だろうか|ですか|の?\?)")
_NEGATED_BEFORE = re.compile(
    r"(?:\b(?:not(?! only| just)|no|never|hardly|cannot|nothing|neither|nor|without|far from|less|least)|n't)"
    r"(?: (?!but\b|and\b)[\w']+){0,3} $",
    re.IGNORECASE,
)
_INTENSIFIER = re.compile(
    r"(?:とて?っ?ても|とても|非常に|かなり|大変|たいへん|すごく|凄く|めっちゃ|めちゃ"
    r"|超|本当に|実に|結構|けっこう|なかなか|やや|ちょっと|少し|少々"
    r"|若干|割と|わりと|とにかく|ずいぶん|随分|相当|驚くほど|意外と|より|一番|とんでもなく"
    r"|最も|極めて|きわめて|特に|大いに|すごい|ものすごく|めちゃくちゃ|相当に|だいぶ|あまりに"
    r"|\b(?:very|really|so|super|extremely|incredibly|quite|pretty|fairly|too|highly"
    r"|surprisingly|the most|especially|particularly|absolutely|remarkably"
    r"|a bit|a little|rather|a lot|much|significant|somewhat|truly) )$",
    re.IGNORECASE,
)
_COPULA_BEFORE = re.compile(
    r"\b(?:is|are|was|were|it's|seems?|feels?|looks?) (?:an? |the )?"
    r"(?:\w+(?:,| and|ly) |very |so |quite |pretty )?$",
    re.IGNORECASE,
)
_PREDICATE_END = re.compile(
    r"(?:し|でき|にでき)?(?:です|でし|ます|まし|だ|た(?!め)|て(?!も|いる)|な?ので|けど|が[、,]|[。、!]|$)"
)
PERSONAL = re.compile(
    r"と思[ういっ]|気がする|感じ[たまで]|印象|個人的|ですね|ですよ|だな|かも|\b(?:I|[Mm]y|me|IMH?O)\b"
)
_CONTRAST = re.compile(
    r"(?:[すだたるい]が|けど|けれど|ものの)[、,]|(?:です|ます|だ)が|しかし|ただ[し、,]|但し|^でも"
    r"|\b(?:but|however|yet|though|unfortunately)\b",
    re.IGNORECASE,
)
_SUPPOSED_BEFORE = re.compile(
    r"\b(?:if|whether|when|unless|how to|to (?:get|find|make))\b[^,;]*$", re.IGNORECASE
)
_SUPPOSED_AFTER = re.compile(
    rf"(?:な|の|い)?[{KANJI}{KATAKANA}]{{1,8}}を(?:紹介|お届け|提供|募集)"
    rf"|[{HIRAGANA}]{{0,4}}(?:場合|とき|時[はに]|なら(?!な)|たら|れば|[人方子][はにの向]|のか)"
)
_HEARSAY = re.compile(
    r"によ(?:ると|れば)|と(?:語っ|述べ|話し)|曰く"
    r"|(?<!I )\b(?:said|says|told|[Aa]ccording to|reported|argues?)\b"
)
# What follows "but" is what the writer means.
_AFTER_CONTRAST = 1.5
# A word that may be about something else still hints at the writer's attitude.
_STRAY = 0.5
# About a clause of English.
_NEAR = 50
# A link this early in a passage is its title or its subject.
_MAX_LEAD = 25
# More than a negation or an intensifier spans.
_CONTEXT = 40

Force = Literal["strong", "stressed", "asserted", "weak"]
# Weak words are common in plain descriptions, so it takes several to match a strong one.
_STRENGTH: dict[Force, float] = {"strong": 2, "stressed": 2, "asserted": 1, "weak": 0.7}


class Evaluation(NamedTuple):
    sentence: str
    start: int
    end: int
    force: Force
    is_praise: bool
    is_aimed: bool  # at the target, as far as its place shows
    follows_contrast: bool
    is_about_page: bool = False

    @property
    def score(self) -> float:
        size = _STRENGTH[self.force] * (_AFTER_CONTRAST if self.follows_contrast else 1)
        return size * (1 if self.is_aimed else _STRAY) * (1 if self.is_praise else -1)

    def traits(self) -> Iterator[str]:
        if not self.is_aimed:
            yield "stray"
            return
        yield self.force
        if not self.is_praise:
            yield "complaint_after_contrast" if self.follows_contrast else "complaint"
        if self.is_about_page:
            yield "word_for_pages"
        if _is_predicate(self.sentence, self.start, self.end):
            yield "predicate"
        if LINK in self.sentence[max(0, self.start - _MAX_LEAD) : self.end + _MAX_LEAD]:
            yield "beside_link"


def own_words(text: str, anchor: str) -> str:
    """Without addresses, titles and reported speech, whose praise is not the writer's."""
    if anchor:
        is_lower = anchor[0].islower() or anchor[1:].islower()
        is_phrase = is_lower and not JAPANESE_LETTER.search(anchor) and not text.startswith(anchor)
        text = text.replace(anchor, f"{anchor} {LINK}" if is_phrase else LINK)
    return _QUOTED.sub(lambda quoted: LINK if LINK in quoted[0] else "X", WRITTEN_URL.sub("X", text))


def reads_as_entry(words: str) -> bool:
    """In an entry that opens with its link, and in a comment, every word is about the target."""
    return words.find(LINK) < _MAX_LEAD and not _LINK_IN_CLAUSE.search(words)


def evaluations(words: str, tokenizer: Tokenizer, is_comment: bool) -> Iterator[Evaluation]:
    is_entry = reads_as_entry(words)
    for start, end in split_sentences(words):
        sentence = words[start:end]
        hits = list(evaluative_words(sentence, tokenizer))
        if is_comment and not hits:
            hits = list(emotional_words(sentence, tokenizer))
        yield from _in_sentence(sentence, hits, is_entry, is_comment)


def _in_sentence(sentence: str, hits: list[Hit], is_entry: bool, is_comment: bool) -> Iterator[Evaluation]:
    contrast = max((match.end() for match in _CONTRAST.finditer(sentence)), default=len(sentence))
    is_personal = is_comment or bool(PERSONAL.search(sentence))
    is_hearsay = not is_comment and bool(_HEARSAY.search(sentence))
    for hit in hits:
        if hit.rating.weight and not _is_no_judgement(sentence, hit):
            is_meant = not is_hearsay and not _is_supposed(sentence, hit)
            yield Evaluation(
                sentence,
                hit.start,
                hit.end,
                _force(sentence, hit, is_personal),
                is_praise=(hit.rating.weight > 0) != _is_negated(sentence, hit),
                is_aimed=is_meant and (is_entry or _is_near_link(sentence, hit)),
                follows_contrast=hit.start >= contrast,
                is_about_page=hit.rating.is_about_page,
            )
    shortcoming = _SHORTCOMING.search(sentence, contrast)
    if shortcoming and not any(hit.start >= contrast for hit in hits):
        is_aimed = not is_hearsay and (is_entry or sentence.find(LINK) < contrast)
        yield Evaluation(sentence, *shortcoming.span(), "asserted", False, is_aimed, follows_contrast=True)


def _is_near_link(sentence: str, hit: Hit) -> bool:
    link = sentence.find(LINK)
    if JAPANESE_LETTER.search(sentence):
        # What comes before "because" or "but" is said of something else.
        return link < hit.start or not _CLAUSE_END.search(sentence, hit.end, link)
    if link < 0:
        return True
    between = sentence[hit.end : link] if hit.end <= link else sentence[link : hit.start]
    if hit.end <= link:
        return len(between) <= _NEAR and not _CLAUSE_END.search(between)
    return len(between) <= _NEAR or link < _MAX_LEAD


def _is_no_judgement(sentence: str, hit: Hit) -> bool:
    """Part of a name ("Good Ventures", 最低バージョン), or an aim rather than a verdict (快適にするため)."""
    if not sentence[hit.start].isascii():
        return bool(_COMPOUND_OR_AIM.match(sentence, hit.end))
    return sentence[hit.start].isupper() and bool(_NAME_GOES_ON.match(sentence, hit.end))


def _is_supposed(sentence: str, hit: Hit) -> bool:
    """In a question or a condition, or naming what the target deals in (人気の店を紹介)."""
    is_question = sentence.endswith("?") and not _RHETORICAL.match(sentence, hit.end)
    before = sentence[max(0, hit.start - _CONTEXT) : hit.start]
    return bool(is_question or _SUPPOSED_BEFORE.search(before) or _SUPPOSED_AFTER.match(sentence, hit.end))


def _is_predicate(sentence: str, start: int, end: int) -> bool:
    before = sentence[max(0, start - _CONTEXT) : start]
    return bool(_COPULA_BEFORE.search(before) or _PREDICATE_END.match(sentence, end))


def _force(sentence: str, hit: Hit, is_personal: bool) -> Force:
    if abs(hit.rating.weight) > 1:
        return "strong"
    is_predicate = _is_predicate(sentence, hit.start, hit.end)
    # Plain descriptions call things simple or fast, but hardly ever slow.
    if _INTENSIFIER.search(sentence[max(0, hit.start - _CONTEXT) : hit.start]) or (
        is_predicate and hit.rating.weight < 0
    ):
        return "stressed"
    return "asserted" if is_personal or is_predicate else "weak"


def _is_negated(sentence: str, hit: Hit) -> bool:
    if _NEGATED_BEFORE.search(sentence[max(0, hit.start - _CONTEXT) : hit.start]):
        return True
    return bool(_NEGATED_AFTER.match(sentence, hit.end) and not _RHETORICAL.match(sentence, hit.end))
