"""How counters, prices, states, weather and sentences are worded. The patterns expect folded text."""

import re

from webref.text.scripts import HIRAGANA

_COUNT = (
    r"(?<![\d,.])\d(?:[\d,]{0,14}(?![\d,.]*\d)|[\d.]{0,5}(?= ?[km]\b| ?[万千億]))(?: ?[km]\b| ?[万千億])?\+?"
)
_COUNTED = (
    r"(?:like|(?:page ?)?view|follower|subscriber|comment|share|retweet|repost|reaction|(?:up)?vote|star"
    r"|fork|watcher|favou?rite|bookmark|clap|read|hit|play|download|visitor|visit|review|rating|response"
    r"|fan|tweet|answer)s?|repl(?:y|ies)|following|watching|kudos|pv|points?(?= by\b| ?[|·•\0])"
    r"|(?:(?:user|member|guest|visitor|people|other)s? )?(?:online|(?:are )?viewing(?: this \w+)?)"
)
_COUNT_LABEL = (
    r"(?:like|(?:page ?)?view|follower|subscriber|comment|share|retweet|reaction|(?:up)?vote|star|fork"
    r"|bookmark|hit|play|download|visitor|visit|review)s|replies|following|pv|view count|viewed"
    r"|visitor (?:number|no\.?)|(?:like|comment|share|tweet)(?= ?[(:]| ?[\d,.k]+(?:$| [a-z]+ \d))"
)
_JA_COUNTED = (
    r"いいね!?|スキ|フォロワー|フォロー中?|閲覧|視聴|再生|ビュー|アクセス|コメント|ブックマーク|ブクマ"
    r"|シェア|リツイート|リポスト|お気に入り(?:登録)?|拍手|チャンネル登録者|訪問者|来訪者|ダウンロード"
    r"|レビュー|クチコミ|口コミ|ストック|トラックバック|返信|カウンター?"
)
# A count that goes on as a sentence ("3 visitors were hurt") is content.
_ENDS_PHRASE = rf"(?! (?!by\b|and\b|this\b|now\b|today\b|{_COUNTED})[a-z])"
# "1.2k views", "12件のコメント"
COUNTER = re.compile(
    rf"(?=\d)(?<![$¥€£]){_COUNT} ?(?:(?:{_COUNTED})\b{_ENDS_PHRASE}|people (?:found|liked?)\b"
    r"|(?:bought|sold) in (?:the )?(?:past|last)\b|people have this in"
    r"|(?:thoughts?|responses?) (?:on|to) [“\"]"
    rf"|(?:[件人回][のが]?)? ?(?:{_JA_COUNTED})(?![がはをにで])|(?:人目|番目)の(?:ご?訪問|お客|来訪)"
    r"|人が(?:この.{1,6}を)?(?:見て|閲覧|検討|参考|役に立|お気に入り|カートに))"
    r"|(?<=online :: )\d+ registered, \d+ hidden and \d+ guests?"
    rf"|^{_COUNT} users?$|^0\d{{4,6}}$|[♥♡❤👍💬👁👏] ?{_COUNT}"
)
# "likes: 12", "閲覧数 345回"
LABELLED_COUNTER = re.compile(
    rf"(?:\b(?:{_COUNT_LABEL})|(?:{_JA_COUNTED})(?:者?数|回数)?)[\s:(\[]{{0,3}}#?{_COUNT}"
    rf"(?: ?[件人回]| times)?(?![\w%/:-]){_ENDS_PHRASE}"
)
_PERIOD = r"(?:今日|本日|昨日|今週|今月|累計|総計|合計|total|today|yesterday)"
_TALLY = r"[ :]{0,3}\d[\d,]{0,14}(?![\d,:])"
_ACCESSES = r"(?:(?:アクセス|訪問者|来訪者|閲覧)(?:者?数)?|カウンター?|visitors|visits|hits|views)"
# "アクセス 今日:12 昨日:40". Without a word for visits it takes three periods: two may as well count cases.
ACCESS_COUNTER = re.compile(
    rf"(?:{_PERIOD}{_TALLY}[\s/|]*){{3}}"
    rf"|{_ACCESSES}(?:{_TALLY}[人件回]?)?(?:[\s/|:(、]{{0,3}}{_PERIOD}{_TALLY}[人件回]?){{1,5}}"
)
ACCESS_HINT = re.compile(_PERIOD)  # in every such counter, and far quicker to look for
NO_COMMENTS = re.compile(r"(?:no comments(?: yet)?|leave a comment|\| discuss|コメント(?:なし|する|を書く))$")
COUNTER_LABEL = re.compile(rf"\W*(?:{_COUNT_LABEL}|(?:総|累計)?(?:{_JA_COUNTED})(?:者?数|回数)?)\W*")
_COUNTED_THING = re.compile(rf"\b(?:{_COUNT_LABEL})\b|(?:{_JA_COUNTED})(?=者?数|回数)")
# Counted under a post, but also in a ballot or a company's register.
HOLDING = re.compile(r"\b(?:vote|share)s?\b")
_ABOUT_HOLDINGS = {
    "vote": re.compile(r"\b(?:elections?|referendum|ballots?|poll results)\b"),
    "share": re.compile(r"\b(?:(?:share|stock)holders?|(?:share)?holdings|investors?|insiders?|buyback)\b"),
}
FEEDBACK = re.compile(r"\b(?:share|rat(?:e|ed|ing)|average|stars?|out of|helpful|facebook|twitter)\b|/ ?5\b")
# What plans are sold by.
ALLOWANCE = re.compile(
    r"(?<!re)view(?!ing|ed)|visit|download|subscriber|response|pv|アクセス|ダウンロード|再生"
)
# "10,000 views". With a plus sign it is a counter that the site rounds.
ROUND_COUNT = re.compile(r"\D*[1-9]\d?,?0(?:,?0)+[^\d+]*")
BARE_NUMBER = re.compile(rf"[(\[]?{_COUNT}[)\]]?")
LINK_COUNT = re.compile(r"\((?<=\D\()\d{1,3}(?:,\d{3})?件?\)$")

# These are looked for in the class names, ids and labels of the elements round a number or date:
# `like-count`, `price`, `posted-on`, `last-modified`.
COUNTER_MARKUP = re.compile(
    r"\b(?:likes?|liked|(?:page)?views(?! (?:field|row|element))|view (?:count|counter|num)|eye|comments?"
    r"|shares?|follow(?:ers?|ing)|(?:up)?votes?|fav|favou?rites?|heart|thumbs?|reactions?|bookmarks?|hatena"
    r"|hatebu|retweets?|claps?|pv|hits|visitors?|(?:access|hit|social|star|sns) (?:count|counter)"
    r"|stargazers|repl(?:y|ies)|karma|count ?down)\b"
)
FIGURE_MARKUP = re.compile(r"\b(?:price|cost|amount|stock|cases|qty|quantity|seats)\b")
AGE_MARKUP = re.compile(r"\b(?:ago|age|timestamp|date|posted|published)\b")
STAMP_MARKUP = re.compile(
    r"\b(?:updated|last ?(?:update|mod)|modified|update (?:date|time|info)|current (?:date|time))\b"
)

RANK = re.compile(r"^(?:#\d{1,3}\s|\d{1,3}(?:[.)](?!\d)|位))(?=\s*[^\d\s])")
# "第3条", "section 4", "4.1 fees"; but not "4.5 million"
CLAUSE_NUMBER = re.compile(
    r"^(?:第\d{1,3}[条章]|(?:article|section|clause) \d[\d.]{0,6}(?!\d)"
    r"|\d\d?(?:\.\d\d?){1,3}\.?(?= (?![mb]illion)[^\W\d]{3}))"
)
RANK_CELL = re.compile(r"^\d{1,3}\t(?=[^\d\s])")
BADGE = re.compile(r"[\[(【]?(?:new|新着|hot)!*[\])】]?|up!+")
TYPED_BADGE = re.compile(r"[\[(【](?:new|up|新着)!*[\])】]|new!+")
# "© 2019-2026", "request id: 9f3c2", "generated in 0.04"
TECHNICAL = re.compile(
    r"(?:©|\(c\)|copyright)[ ©]{0,3}(?:\d{4} ?[-–] ?)?\d{4}"
    r"|\b(?:(?:request|session|ray|trace|correlation|build|visitor) ?id|nonce|(?<!per )token|served by"
    r"|your ip(?: address)?(?: is)?)[: ]+(?=[a-z.:-]{0,40}\d)[\w.:-]+"
    r"|(?:\b(?:generated|rendered|loaded|created|processed|executed|served) in"
    r"|(?:load|render|execution|convert) time:?|(?:処理|生成|実行|表示)時間:?) ?\d+(?:\.\d+| ?ms)"
    r"|\b\d\d? ?[+×] ?\d\d? ?(?:= ?$|= ?\?|\?)"  # a form's sum against robots
    r"|\b\d+ queries\b(?! (?:a|per|each)\b|/)|\(\d+\.\d+ ?(?:seconds|秒)\)"
)
# Letters mixed with digits, or a Unix time. A long plain number may be a figure.
TOKEN = re.compile(r"\b(?:(?=[a-z-]{0,40}\d)(?=[\d-]{0,40}[a-z])[a-z\d-]{8,}|1\d{9}(?:\d{3})?)\b")

PRICE = re.compile(r"[$¥€£\\] ?\d|\d ?(?:万?円|ドル|€|(?:yen|usd|eur|jpy|gbp|dollars?|euros?)\b)")
# "sold out", "運休"
STATE = re.compile(
    r"\b(?:sold ?out|(?:in|out of) stock|(?:un)?available|back ?order|pre-?order|add to (?:cart|bag|basket)"
    r"|discontinued|open|closed|cancell?ed|postponed|suspended|delay(?:ed|s)?|operational|outage|degraded"
    r"|resolved|fully booked)\b"
    r"|売り?切れ?|完売|品切|在庫|入荷|カートに|受付|募集|満[席室員車]|空[席室車き]|中止|延期|休[業館止診園校]"
    r"|終了|運休|遅延|見合わせ|平常|障害|復旧|通行止|営業中|^[○◯◎△×✕]$"
)
# Narrower than a state, since it is looked for in buttons, options and pictures, which say "open" too.
AVAILABILITY = re.compile(
    r"\b(?:sold ?out|(?:in|out of) stock|(?:un)?available(?! (?:on|in|at|for)\b)|back ?order|pre-?order"
    r"|add to (?:cart|bag|basket)|buy now|discontinued|fully booked)\b"
    r"|売り?切|完売|品切|在庫|入荷待|カートに|受付(?:中|終了)|満[席室員車]|空[席室車き](?:あり|なし|$)|^[○◯◎△×✕]$"
)
TEMPERATURE = re.compile(r"\d ?(?:°|度(?!目|以[上下]))")
# "cloudy", "晴れ"
SKY = re.compile(
    r"\b(?:sunny|cloudy|clouds|rainy?|showers|snow|clear|overcast|fog|windy|storms?|fair|weather|humidity)\b"
    r"|晴|曇|くもり|雨|雪|天気|降水確率|[☀☁☂⛅🌤🌧]"
)
_FORECAST = re.compile(
    r"でしょう|見込み|予想|\b(?:likely|expected|forecast|chance of"
    r"|(?:high|low)s? (?:of|near|around|in)|winds? \w+ at)\b"
)
# "flood warning", "大雨警報"; but not "no warnings"
_WARNING = re.compile(
    r"(?:警報|注意報)(?!.{0,6}なし)|避難|警戒|津波"
    r"|(?<!\bno )\b(?:warnings?|advisory|evacuat\w+|emergency|(?:tornado|flood|hurricane|storm) watch)\b"
)

# Five words and a full stop, or a Japanese verb's ending. An excerpt that trails off has neither.
_SENTENCE_END = re.compile(
    rf"(?: \S+){{4}}(?<!\.)[.!][\"”)]?$|[{HIRAGANA}][。!][」)]?$|(?:ます|ません|です|ください)$"
)
_ENDING_LENGTH = 100


def counted_in(title: str) -> list[str]:
    """The counts that a page with this title is about."""
    return _COUNTED_THING.findall(title) + [
        thing for thing, topic in _ABOUT_HOLDINGS.items() if topic.search(title)
    ]


def is_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-_ENDING_LENGTH:]) is not None


def is_announcement(text: str) -> bool:
    """A warning, or a sentence that is no forecast: news even in a weather box."""
    if _WARNING.search(text):
        return True
    return is_sentence(text) and not (TEMPERATURE.search(text) or _FORECAST.search(text))
