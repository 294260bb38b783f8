"""What ties a neighbouring sentence to the sentence of a link, as features for the models to weigh.

Itabashi (2002), section 3.3.2, proposes the two main kinds: lexical chains, and cue words with anaphora.
"""

import re

from webref.analysis.opinion.lexicon import evaluative_words, normal
from webref.analysis.passages import cues
from webref.analysis.passages.context import LinkContext, Range
from webref.analysis.passages.geometry import quotation_around
from webref.learning.linear import Features
from webref.page import Page
from webref.text.folding import fold
from webref.text.scripts import HIRAGANA, JAPANESE_LETTER, KANJI, KATAKANA
from webref.text.words import Tokenizer

_SUBJECT_BEFORE = re.compile(r"\W*(?:(?:the|an?|my|our|this) )?(?:[\w'’]+ )?\W*", re.IGNORECASE)
_SUBJECT_AFTER = re.compile(
    r"[ 」』】]*(?:さん)?(?:は|とは|という|も|が)"
    r"|\W*(?:\([^()]*\) )?(?:[\w-]+ ){0,2}?(?:is|are|was|has|have|can|will|lets|offers|provides|makes"
    r"|allows|gives|does|takes|uses|helps|covers|features|comes|works)\b"
)
# The writer brings the target in as a thing to talk about.
_PRESENTS_BEFORE = re.compile(
    r"(?:\b(?:recommend|check out|try|tried|bought|ordered|called|favou?rite is|love|suggest|look at|found"
    r"|came across|discovered|switched to|created|built|released|there(?:'s| is))\b[^,.;]{0,30}"
    r"|(?:おすすめ|オススメ|お勧め|見つけたの|買ったの|選んだの)[はが].{0,20})$",
    re.IGNORECASE,
)
_PRESENTS_AFTER = re.compile(
    r"[^、。]{0,20}?(?:という|(?:購入|導入|採用|紹介|公開|発見|リリース|参加)[しす]|[買作][っいり]"
    r"|見つけ|読[みん]|試し|行って|始め|使ってみ|おすすめ|オススメ|お勧め)"
)
# The writer goes back to their own affairs.
_FIRST_PERSON = re.compile(
    r"(?:I|We|My|Today|Tomorrow|Tonight)\b|私|僕|自分|今[日回週朝後]|明日|来[週月年]|次回|[朝昼夕晩]ご?[飯食]"
)
_JAPANESE_SUBJECT = re.compile(rf"[^、。，]{{0,20}}?[^{HIRAGANA}]が")
_JAPANESE_TOPIC = re.compile(r"[^、。，]{0,20}?(?<![でにとてらく的])は")
_NO_SUBJECT = re.compile(r"(?:Works|Seems|Looks|Has|Runs|Comes|Very|Highly|Really|Great|Worth|Free|Not)\b")
_INSTRUCTS = re.compile(
    r"(?:たら|すると|場合|ください|[きしりえ]ます。$|しておく)"
    r"|^(?:Run|Open|Add|Click|Install|Set|Use|Make|If|When|Once|To)\b"
)
_CONTENT_WORD = re.compile(rf"[{KANJI}]{{2,}}|[{KATAKANA}]{{3,}}|[a-z]{{5,}}")
_NAME = re.compile(r"(?:the )?[^a-z]|[a-z0-9_./-]+$")
# A sentence such as "Details are here." needs the one before to say what it is about.
_MIN_SELF_CONTAINED = 60
_POINTING_WORDS = frozenset(
    "詳細 確認 ダウンロード ソース 公開 details found check available information".split()
)
# The subject of a sentence comes within this many characters.
_OPENING = 30
# Room for "The " or この before a name that opens a sentence.
_LEAD = 4


class Cohesion:
    """How other sentences hang together with `own`, which holds the link."""

    def __init__(self, context: LinkContext, own: Range) -> None:
        self.context, self.own = context, own
        self.text = context.read(own)
        self.before, self.after = (
            context.text[own[0] : context.link.start],
            context.text[context.link.end : own[1]],
        )
        self.words = set(_CONTENT_WORD.findall(fold(context.unlinked_text(*own))))
        self.is_japanese = bool(JAPANESE_LETTER.search(self.text))
        self.is_pointer = context.is_nameless or bool(cues.POINTING_ANCHOR.search(context.anchor))
        self.is_name = not self.is_pointer and bool(_NAME.match(context.anchor))
        self.is_subject = bool(_SUBJECT_BEFORE.fullmatch(self.before) and _SUBJECT_AFTER.match(self.after))
        self.is_presented = bool(_PRESENTS_BEFORE.search(self.before) or _PRESENTS_AFTER.match(self.after))
        self.is_short = cues.text_weight(context.unlinked_text(*own)) < _MIN_SELF_CONTAINED

    def forward(self, sentence: Range, last: Range) -> Features:
        """For a sentence that comes next after `last`, where the passage ends so far."""
        context, text = self.context, self.context.read(sentence)
        gap = context.text[last[1] : sentence[0]]
        is_topic = self.is_subject or self.is_presented
        is_phrase = not self.is_name and not self.is_pointer
        points_back = bool(cues.POINTS_BACK.match(text))
        evaluates = context.page.derived(_evaluates, sentence, context.target.tokenizer)
        return {
            **self._shared(sentence),
            "new_line": gap == "\n",
            "new_paragraph": "\n\n" in gap,
            "has_grown": last != self.own,
            "in_later_paragraph": last[0] > context.paragraph[1] and "\n\n" not in gap,
            "link_is_subject": self.is_subject,
            "link_is_presented": self.is_presented,
            "link_is_phrase": is_phrase,
            "other_link_follows": bool(context.rivals_in(context.link.end, self.own[1])),
            "is_announced": context.text[last[1] - 1] in ":：",
            "is_quotation": _is_quotation(context, sentence),
            "opens_with_name": self._repeats_name(text, _LEAD),
            "points_back": points_back,
            "points_back_at_phrase": points_back and is_phrase,
            "has_pronoun": bool(cues.PRONOUN.search(text)) and not is_phrase,
            "names_a_source": bool(cues.THE_SOURCE.search(text[:_OPENING])),
            "drops_subject": _drops_subject(text) and not points_back,
            "in_open_quotation": _is_open(context.text[self.own[0] : last[1]]),
            "new_topic": bool(_JAPANESE_TOPIC.match(text)) and not (points_back or evaluates),
            "adds": bool(cues.ADDS.match(text)),
            "turns_away": bool(cues.TURNS_AWAY.match(text)),
            "turns_to_writer": bool(_FIRST_PERSON.match(text)),
            "instructs": bool(_INSTRUCTS.search(text)),
            "announces": text.endswith((":", "：")),
            "evaluates": evaluates,
            "evaluates_topic": evaluates and is_topic,
            "unrelated": not (self.is_japanese and _drops_subject(text))
            and not (points_back or evaluates or self._shares_words(text) or names_target(context, text)),
        }

    def backward(self, sentence: Range) -> Features:
        """For the sentence just before the link's own."""
        return {
            **self._shared(sentence),
            "new_line": "\n" in self.context.text[sentence[1] : self.own[0]],
            "says_nothing": bool(cues.ADDRESS_LABEL.fullmatch(self.context.unlinked_text(*self.own))),
            "link_is_pointer": self.is_pointer,
            "bare_pointer": self.is_pointer and not self.words - _POINTING_WORDS,
            "ends_in_link": not cues.text_weight(self.after),
            "offers_details": self.is_short and bool(cues.POINTS_TO_DETAILS.search(self.text)),
            "points_back": bool(cues.POINTS_BACK.match(self.before)),
            "link_is_subject": self.is_subject,
            "opens_paragraph": sentence[0] == self.context.paragraph[0],
        }

    def _shared(self, sentence: Range) -> Features:
        context, text = self.context, self.context.read(sentence)
        return {
            "japanese": self.is_japanese,
            "link_is_name": self.is_name,
            "own_is_short": self.is_short,
            "own_has_other_links": bool(context.rivals_in(*self.own)),
            "has_other_links": bool(context.rivals_in(*sentence)),
            "repeats_name": self._repeats_name(text, len(text)),
            "chain": names_target(context, text),
            "shares_words": self._shares_words(text),
        }

    def _repeats_name(self, text: str, latest_start: int) -> bool:
        """Whether the text has the whole anchor text, if that is a name, or the target's title."""
        names = (self.context.anchor if self.is_name else "", self.context.target.title or "")
        return any(
            0 <= fold(text).find(fold(name)) <= latest_start for name in names if cues.text_weight(name) > 3
        )

    def _shares_words(self, text: str) -> bool:
        return not self.words.isdisjoint(_CONTENT_WORD.findall(fold(text)))


def names_target(context: LinkContext, text: str) -> bool:
    """Whether the text repeats enough words of the anchor or the target's title."""
    folded = fold(text)
    hits = sum(
        bool(re.search(rf"(?<![a-z]){re.escape(word)}", folded))
        for word in context.keywords
        if word in folded
    )
    return hits >= 2 or (hits == 1 and len(context.keywords) <= 2)


def _drops_subject(text: str) -> bool:
    """A subject is left out while it stays the same: always in Japanese, and in casual English."""
    if JAPANESE_LETTER.search(text):
        return not _JAPANESE_TOPIC.match(text) and not _JAPANESE_SUBJECT.match(text)
    return bool(_NO_SUBJECT.match(text))


def _is_open(text: str) -> bool:
    return text.count('"') % 2 == 1 or text.count("“") > text.count("”")


def _evaluates(page: Page, sentence: Range, tokenizer: Tokenizer) -> bool:
    text = normal(page.text[sentence[0] : sentence[1]])
    return any(hit.rating.weight for hit in evaluative_words(text, tokenizer))


def _is_quotation(context: LinkContext, sentence: Range) -> bool:
    block = context.block_at(sentence[0])
    is_set_off = block is not context.block and quotation_around(block) is not quotation_around(context.block)
    return is_set_off or context.text[sentence[0]] in '"“「'
