"""The Japanese name of a publisher that signs in Latin letters: 横浜市 for "© City of Yokohama"."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from webref.analysis.publisher.candidates import NameCandidate, gather
from webref.analysis.publisher.clues import Clues
from webref.analysis.publisher.lexicon import LEGAL_FORM, body_of
from webref.analysis.publisher.mentions import Mention
from webref.analysis.publisher.names import name_key, tidy
from webref.analysis.publisher.ranking import Ranking
from webref.analysis.publisher.shapes import shape_of
from webref.learning.linear import Features, Weights, log_odds, sigmoid
from webref.page.metadata import metadata_of
from webref.text.folding import fold, narrow
from webref.text.scripts import JAPANESE_LETTER, KANJI, KATAKANA
from webref.text.sounds import consonants, romanised

_LONGEST = 24
_NOUNS = re.compile(f"[{KATAKANA}{KANJI}々・]{{3,{_LONGEST}}}")
_LATIN = re.compile("[A-Za-z]+")
# Words that a Japanese name translates, and does not pronounce.
_TRANSLATED = re.compile(
    r"\b(?:the|(?:city|town|village|university) of|city|town|prefectur\w+|government|company|newspapers?)\b"
)
_INHERITED = (
    *("family=", "only=", "only_cut=", "holds=", "shape=", "domain=", "in_body=", "one_of_many="),
    *("legal_form", "body", "personal_name", "borrowed", "credit", "supplier", "chunker", "near_"),
)
# Characters at each end of the text that are searched, and characters in all that are read aloud.
_ENDS, _BUDGET = 1000, 300
# Consonants that two names must open with, to be taken for one.
_OPENING = 3
# A chance of 0.3. By cross-validation, names that likely are right more often than not.
_LIKELY_ODDS = -0.8


def in_japanese(
    clues: Clues, ranking: Ranking, latin: NameCandidate, weights: Weights
) -> tuple[NameCandidate, float] | None:
    """The name, and the chance that it is right."""
    options = spelling_options(clues, ranking, latin) if weights else {}
    odds = {candidate: log_odds(features, weights) for candidate, features in options.items()}
    best = max(odds, key=odds.__getitem__, default=None)
    return (best, sigmoid(odds[best])) if best and odds[best] > _LIKELY_ODDS else None


def spelling_options(clues: Clues, ranking: Ranking, latin: NameCandidate) -> dict[NameCandidate, Features]:
    """The page's Japanese names, each with the signs that it and `latin` name one body."""
    if clues.page.language != "ja" or JAPANESE_LETTER.search(latin.name):
        return {}
    sound = consonants(_TRANSLATED.sub("", fold(LEGAL_FORM.sub("", latin.name))))
    # Not "港市 Minato City", whose first half is offered too.
    others = (one for one in ranking.slate.candidates if latin.key not in one.key)
    ranked = [one for one in others if JAPANESE_LETTER.search(one.name)]
    options = {one: _standing(one, ranking) for one in ranked}
    if ranked:
        options[max(ranked, key=ranking.scores.__getitem__)]["first_in_japanese"] = 1
    known = {one.key for one in ranked}
    for one in gather(_heard(clues, sound)):
        if one.key not in known:
            options[one] = dict.fromkeys(["only_heard", *filter(_is_inherited, shape_of(one.name, clues))], 1)
    return {
        _with_company_suffix(one, options, clues): features | _agreement(one, latin, sound, clues)
        for one, features in options.items()
    }


def _standing(candidate: NameCandidate, ranking: Ranking) -> dict[str, float]:
    features = {
        name: value for name, value in ranking.slate.options[candidate].items() if _is_inherited(name)
    }
    is_worn = bool(candidate.families & {"title", "site", "masthead", "organisation"})
    return features | {
        "lead": min(max(ranking.scores[candidate] - ranking.scores[None], -2), 8) / 3,
        "body_in_masthead": is_worn and "body" in features,
    }


def _is_inherited(feature: str) -> bool:
    return feature.startswith(_INHERITED) and " against " not in feature and "&" not in feature


def _with_company_suffix(
    brand: NameCandidate, others: Iterable[NameCandidate], clues: Clues
) -> NameCandidate:
    """港新聞社 publishes 港新聞, where the page has both."""
    name = f"{brand.name}社"
    found = [mention for one in others for mention in one.mentions if mention.name == name]
    if not found and (offset := clues.page.text.rfind(name)) >= 0:
        line = clues.page_lines.line_at(offset)
        found = [Mention(name, "spelling", line.plain, line)]
    return NameCandidate(name_key(name), found) if found else brand


def _heard(clues: Clues, sound: str) -> Iterator[Mention]:
    """Words with no cue that open as the Latin name does."""
    page, budget = clues.page, _BUDGET
    declared = [page.title or "", *metadata_of(page).tagged("description", "keywords")]
    texts = [*(text[:_ENDS] for text in declared), *(alt.text for alt in clues.page_lines.alts)]
    texts += [*reversed(page.text[-_ENDS:].split("\n")), *page.text[:_ENDS].split("\n")]
    sources = {run: text for text in texts for run in _NOUNS.findall(text)}
    for run, source in sources.items() if len(sound) >= _OPENING else ():
        if (budget := budget - len(run)) < 0:
            return
        if _sound_of(run, clues).startswith(sound[:_OPENING]) and (name := tidy(run)):
            start = max(source.find(run) - len(run), 0)
            yield Mention(name, "spelling", source[start : start + 4 * len(run)])


def _sound_of(name: str, clues: Clues) -> str:
    """The consonants of its Japanese words, without a legal form. Empty for a whole sentence."""
    words = _LATIN.sub("", narrow(LEGAL_FORM.sub("", name)))
    return consonants(romanised(clues.tokens(words))) if len(words) <= _LONGEST else ""


def _agreement(japanese: NameCandidate, latin: NameCandidate, sound: str, clues: Clues) -> dict[str, float]:
    heard, opening = _sound_of(japanese.name, clues), sound[:_OPENING]
    body, other_body = body_of(fold(japanese.name)), body_of(fold(latin.name))
    glossed = {one.source for one in latin.mentions if one.cut in ("inside", "outside")}
    likeness = SequenceMatcher(a=heard, b=sound, autojunk=False).ratio() if heard else 0
    labels = [label for label in map(consonants, clues.host_labels) if len(label) > 1]
    return {
        # Any two names share some consonants.
        "sound": max(2 * likeness - 0.8, 0),
        "same_sound": heard == sound and len(sound) > 1,
        "same_opening": len(opening) > 1 and heard.startswith(opening),
        "same_initial": bool(heard) and heard[0] == sound[:1],
        "opens_as_address": any(heard.startswith(label[:_OPENING]) for label in labels),
        "same_body": body is not None and body == other_body,
        "other_body": None not in (body, other_body) and body != other_body,
        "mixed_scripts": bool(_LATIN.search(japanese.name)),
        "gloss": any(one.source in glossed and one.cut in ("inside", "outside") for one in japanese.mentions),
        "brand_of_company": bool(LEGAL_FORM.search(latin.name)) and body is None,
    }
