"""The clauses of a masked passage, and how each stands to the target."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from webref.analysis.opinion.target import MARK
from webref.text.sentences import split_sentences

_CLAUSE_END = re.compile(
    r"(?:(?<=[すだたる])が|(?<=[いん])が(?=[、,])|けれども?|けど|(?<=[たるい])(?:ものの|のに(?=[、,]))"
    r"|ので(?![すしはあ])|(?<=[たるいの])ため(?![のにだで])|(?<=[すだたるい])(?:から|し)(?=[、,]))[、,]?(?![。.])"
    r"|;|,(?= (?:so|yet|and (?:I|it|the|they|we|you))\b)| (?=(?:but|while|whereas|although|though|because)\b)"
)
_ENDS_IN_BUT = re.compile(r"(?:が|けれども?|けど|ものの|のに)[、,]?$")
_OPENS_WITH_BUT = re.compile(
    r"\s*(?:しかし|ただ|でも|一方"
    r"|(?:but|yet|however|whereas|that said|unfortunately|still|on the other hand)\b)",
    re.IGNORECASE,
)
_OPENS_WITH_ALTHOUGH = re.compile(r"(?:While|Although|Though|Despite)\b")
_NAMED_SUBJECT = re.compile(
    r"[A-Z][A-Za-z0-9.+-]{0,30} ?\d{0,4} ?(?:は|なら|だと|の(?:方|ほう))"
    r"|^\s*(?:(?i:but|while|whereas|although|though|and|yet|so|the) ){0,3}"
    r"(?!(?:It|Its|This|That|They|These|Their|There|The|We|You|He|She|My|Our|If|In|For|And|But|With|As|An?|I"
    r"|When|While|What|However|Also|Here|Which|Who|Some|All)\b)"
    r"[A-Z]\w*(?: [A-Z0-9]\w*){0,4}(?:'s|,? (?:is|was|has|does|offers|can|just|kept|feels)\b)"
)
_REPORTS = (
    r"(?:(?:report|note|announce|write|show|state|estimate|warn|find|claim|argue|reveal)(?:s|e?d)"
    r"|wrote|found)"
)
# The part that the target plays in its clause. The first that fits is taken.
_ROLES = {
    role: re.compile(pattern.replace("@", MARK))
    for role, pattern in {
        "speaker": r"@ ?(?:さん|氏)?(?:によ(?:ると|れば)|曰く|の(?:調査|報道|発表)で"
        r"|[はが].{0,80}と(?:報じ|報道|伝え|発表|述べ|語っ|話し|指摘))"
        rf"|(?i:according to|told|reported by) (?:\w+ ){{0,2}}@"
        rf"|@,? (?:\w+ )?(?:sa(?:id|ys)\b|{_REPORTS}(?: that\b|[:,.]))",
        "compared": r"@[^、。 ]{0,4} ?(?:より|[とに](?:比|くら)|と(?:違|同|は違|異)|のよう|みたい|以外|並)"
        r"|\b(?i:than|unlike|like|compared (?:to|with)|similar to|instead of"
        r"|as \w+ as|versus|vs\.?) (?:the )?@",
        "source": r"@ ?(?:さん)?(?:を参[照考]|をご|に[もて]?(?:書|ある|記載)|で紹介|から引用)"
        r"|(?i:via|source:|see) (?:\w+ )?@|\(@\)",
        "subject": r"@ ?(?:さん|という\w{1,8}?)?(?:は|が|も|って|なら|だと)"
        r"|@(?: [A-Z0-9]\w*){0,4},? (?:are|were|have|had|did|can|will|also|still"
        r"|(?!as\b|this\b)[a-z]+(?:s|ed|n't|ly))\b",
        "heading": r"^[\W\d]*@(?! ?[ぁ-ん]| [a-z])",
        "tried": r"@ ?を(?:買っ|購入し|使っ|試し|導入し|入れ|読[んみ]|観)"
        r"|\b(?:I|[Ww]e)(?:'ve| have)? (?:[a-z]+ed|bought|got|ran|read|use) (?:the |an? |this )?@",
        "owner": r"@ ?の|@'s",
        "place": r"@ ?(?:で|に|から|へ|上|用|版|向)|\b(?:on|in|at|from|for|with|to|through) (?:the )?@",
        "object": r"@ ?を|\b(?:use[ds]?|using|tried|try|bought|got|recommend|love|like) (?:the )?@",
        "listed": r"@ ?[、,/やと]|(?:[,、や]|and|or) ?@",
        "other": "@",
    }.items()
}
_BY_PROMINENCE = (
    "subject",
    "heading",
    "tried",
    "object",
    "owner",
    "compared",
    "speaker",
    "source",
    "place",
    "listed",
    "other",
)

# `before` and `after` are in the target's sentence, and `earlier` and `later` in others.
Tie = Literal["own", "before", "after", "earlier", "later", "rival"]


class Clause(NamedTuple):
    sentence: str
    start: int  # in the sentence
    end: int
    tie: Tie
    role: str | None
    follows_but: bool
    is_conceded: bool = False  # "but" follows it

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]


def split_clauses(masked: str) -> list[Clause]:
    clauses = list(_clauses(masked))
    for place, (clause, following) in enumerate(pairwise(clauses)):
        if following.follows_but or _OPENS_WITH_ALTHOUGH.match(clause.text):
            clauses[place] = clause._replace(is_conceded=True)
    return clauses


def main_role(clauses: list[Clause]) -> str:
    roles = {clause.role for clause in clauses}
    return next((role for role in _BY_PROMINENCE if role in roles), "none")


def _clauses(masked: str) -> Iterator[Clause]:
    is_named = MARK not in masked
    for start, end in split_sentences(masked):
        sentence = masked[start:end]
        cuts = [0, *(cut.end() for cut in _CLAUSE_END.finditer(sentence) if cut.end() < len(sentence))]
        previous = ""
        for first, last in pairwise([*cuts, len(sentence)]):
            text = sentence[first:last]
            tie: Tie
            if MARK in text:
                tie, is_named = "own", True
            elif not is_named:
                tie = "before" if MARK in sentence else "earlier"
            elif _NAMED_SUBJECT.search(text):
                tie = "rival"
            else:
                tie = "after" if MARK in sentence[:first] else "later"
            role = next((role for role, pattern in _ROLES.items() if pattern.search(text)), None)
            follows_but = bool(_ENDS_IN_BUT.search(previous) or _OPENS_WITH_BUT.match(text))
            yield Clause(sentence, first, last, tie, role, follows_but)
            previous = text
