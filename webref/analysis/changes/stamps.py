"""The words that tell a time which ticks by itself from one that is news. Texts come folded."""

import re
from datetime import UTC, datetime

from webref.text.dates import ANY_ZONE, read_moment
from webref.text.scripts import HIRAGANA

# "キャンセル期限 3日前" (cancel by three days before) is written just as an age is.
DEADLINE_LABEL = re.compile(
    r"(?:(?:^|\W)\w{0,6}(?:期限|期日|締め?切り?|〆切|開始|終了|受付|予約|申し?込み?|キャンセル料?|取り?消し?"
    r"|開場|集合|(?:利用|使用|出発|宿泊|開催|搭乗)日?の?)"
    r"|\b(?:deadline|cut-?off|up to|at least|no (?:more|later) than))\W*$"
)
# Under one of these, "2m" is metres and "2h" a wait.
MEASURE_LABEL = re.compile(
    r"(?:積雪量?|水位|[高深長]さ|波高?|幅|待ち時間|所要時間"
    r"|\b(?:height|depth|length|width|wait(?:ing)?(?: time)?|duration|warranty|term))\W*$"
)
POSTING = re.compile(
    r"\b(?:posted|published|updated|edited|modified|created|added|asked|answered|replied|commented|wrote"
    r"|written|submitted|opened|joined|reviewed|seen|active)\b|投稿|更新|公開"
)
# "Last updated", "as of", "server time", 更新日時, 最終確認, 現在の時刻
_STAMP_WORDS = (
    r"\b(?:(?:updated|modified|generated)(?: by \w+(?: \w+)?)?|refreshed|retrieved|accessed|as (?:of|at)"
    r"|(?:last|latest) (?:update|change|check|build|sync|refresh|run|fetch)|timestamp"
    r"|last (?:reviewed|edited|revised|checked|built|changed|synced|fetched|seen|active|login)"
    r"|(?:current|server|local) (?:time|date)|time (?:now )?is(?: now)?|it is currently|today is)"
    rf"|(?:(?<![{HIRAGANA}])(?:更新|生成|取得|集計)|最終(?:確認|チェック|実行|ログイン))(?:日時|時刻|時間|年月日|日)?"
    r"|現在(?:の?時刻|の?日時)|(?:今日|本日)は"
)
STAMP_BEFORE = re.compile(rf"(?:{_STAMP_WORDS}|^update)(?: (?:on|at|date|time))?[\s:\])】,-]*$")
# A date in a format of the site's own, such as `R8.1.5` or `20260105_0900`.
ODD_STAMP = re.compile(rf"(?:{_STAMP_WORDS})[\s:]*r?\d[\d\s./:_t-]{{3,25}}$")
STAMP_AFTER = re.compile(r"[\s)\]]*(?:現在|時点|に?(?:最終)?更新(?!予定)|取得|生成|updated?\W*$)")
TERM_BEFORE = re.compile(
    r"\b(?:until|till|by|before|after|from|effective|due|deadline|expires?|starting)(?: on)?\W*$"
    r"|(?:期限|締切|施行|開催)日?\W*$"
)
TERM_AFTER = re.compile(r"\W{0,4}(?:まで|から|より|以降|施行)")
_CALLED_LAST = re.compile(r"\blast |最終")
_CALLED_NEXT = re.compile(r"(?:\bnext |\bwill be |次回の?|契約の?|免許の?)\w+(?: on| at)?\W*$")
WITH_SECONDS = re.compile(r"\d\d:\d\d:\d\d")
_DAY_OR_MONTH_FIRST = re.compile(r"\d\d?[./-]")


def is_to_come(match: re.Match[str], label: str, now: int) -> bool:
    """Whether a moment lies ahead, by the words before it or by the calendar, and so is no stamp."""
    if _CALLED_NEXT.search(label):
        return True
    year, day, _ = read_moment(match)
    if year is None or day is None or _CALLED_LAST.search(label):
        return False
    if _DAY_OR_MONTH_FIRST.match(match["date"]):
        day = min(day, day % 100 * 100 + day // 100)
    latest = datetime.fromtimestamp(now, UTC) + ANY_ZONE
    return (year, day) > (latest.year, latest.month * 100 + latest.day)
