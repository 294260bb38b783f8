"""URL lists, CSV files and workbooks. A column that is headed by an option's name sets that option."""

from itertools import product
from typing import Any

from webref.inputs import Entry, read_urls
from webref.text.folding import fold, letters
from webref.watching.lists.collector import LISTS, Collector, SiteList
from webref.watching.lists.slips import trigger_texts
from webref.watching.model import Site

# Besides each option's own name. `enabled` is the opposite of `paused`.
_OTHER_NAMES = {
    "title": "name sitename sitetitle pagename pagetitle label タイトル 名前 名称 サイト名 ページ名",
    "category": "folder group tag カテゴリ カテゴリー 分類 フォルダ フォルダー グループ タグ",
    "interval": "frequency every checkinterval checkfrequency "
    + " ".join(
        map("".join, product(("", "確認", "巡回", "監視", "更新", "チェック"), ("間隔", "頻度", "周期")))
    ),
    "paused": "pause disabled 停止 一時停止 停止中 一時停止中 休止 無効",
    "enabled": "enabled active 有効",
    "include": "selector selectors css cssselector xpath セレクタ セレクター 範囲 監視範囲 対象範囲 監視箇所",
    "drop": "exclude 除外 除外範囲",
    "ignore": "無視",
    "trigger": "triggers keyword keywords トリガー キーワード 通知キーワード 監視キーワード",
    "encoding": "charset 文字コード",
    "depth": "深さ",
}
_OPTION_OF = {name: name for name in Site.model_fields.keys() - {"url", "steps"}} | {
    letters(name): option for option, names in _OTHER_NAMES.items() for name in names.split()
}
_OPTION_OF |= {letters(name): option for name, option in _OPTION_OF.items()}
_FLAGS = {"enabled", *(name for name, field in Site.model_fields.items() if field.annotation is bool)}
# An `x` is a tick to some and a cross to others, so it is neither.
_ANSWERS = dict.fromkeys("yes y true on 1 はい する ○ 〇 ◯ ✓ ✔".split(), True) | dict.fromkeys(
    "no n false off 0 いいえ しない × ✕ -".split(), False
)


def read(argument: str) -> SiteList:
    urls = read_urls(argument)
    found = Collector(argument, has_options=False, problems=urls.problems)
    unused: dict[str, None] = {}
    for entry in urls.entries:
        options, lost = _options(entry, unused)
        found.carry_over(entry.url.given, options, lost, empty_is_default=True)
    if unused:
        found.note(", ".join(unused), "not carried over (no option has such a heading)")
    return found.result()


def _options(entry: Entry, unused: dict[str, None]) -> tuple[dict[str, Any], list[str]]:
    options: dict[str, Any] = {}
    lost = []
    for column, cell in entry.other_cells():
        name = _OPTION_OF.get(letters(column.header))
        option = "paused" if name == "enabled" else name
        if not name or not option or options.get(option):
            unused |= {f"column {column.name}": None} if cell else {}
        elif name not in _FLAGS or not cell:
            options[option] = _value(name, cell)
        elif (answer := _answer(name, cell)) is None:
            lost.append(f"{column.header}: {cell!r} is neither yes nor no")
        else:
            options[option] = answer != (name == "enabled")
    return options, lost


def _answer(name: str, cell: str) -> bool | None:
    """A cell may also repeat its heading, as in 停止."""
    word = fold(cell).removesuffix(".0")  # a workbook's numbers are floats
    said = _OPTION_OF.get(letters(word))
    if said == name or {said, name} == {"paused", "enabled"}:
        return said == name
    return _ANSWERS.get(word)


def _value(name: str, cell: str) -> Any:
    if name == "trigger":
        return trigger_texts(cell)
    if name == "headers":
        lines = [line.partition(":") for line in cell.splitlines()]
        return {key.strip(): value for key, _, value in lines} if all(line[1] for line in lines) else cell
    return cell.splitlines() if name in LISTS else cell
