import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.filters import ExpressionError, Filter, Hit, parse, pieces
from webref.filters.syntax import MAX_LENGTH, MAX_NESTING

SITE = "https://www.news.example/tech/"


def marked(text, hit):
    return hit and [text[start:end] for start, end in hit.find(text)]


@pytest.mark.parametrize(
    ("expression", "text", "expected"),
    [
        ("ai", "He said so", None),
        ("ai", "生成ＡＩの規制", ["ＡＩ"]),
        ("ＡＩ", "Ai-made art, AI's day", ["Ai", "AI"]),
        ("ガス", "都市ｶﾞｽ料金", ["ｶﾞｽ"]),
        ("カス", "都市ｶﾞｽ料金", None),
        ("ｶﾞｽ", "㈱東都カ\u3099ス", ["カ\u3099ス"]),
        ("strasse", "Große Straße 5", ["Straße"]),
        ("acme", "Acme™ lamps", ["Acme"]),
        ("recall", "re\u00adcall", ["re\u00adcall"]),
        ("caf", "café", None),
        ("recall", "Acme recalls fans", None),
        ("recall*", "Acme recalls fans", ["recalls"]),
        ("C++ .net", "ASP.NET and c++17", [".NET", "c++"]),
        ("o'neil", "O’Neil wins", ["O’Neil"]),
        ('"black friday"', "Black-Friday, BLACK\n FRIDAY", ["Black-Friday", "BLACK\n FRIDAY"]),
        ('"black friday"', "Friday is black", None),
        ("「生成 AI」", "生成AIの規制", ["生成AI"]),
        ("『自主回収』", "自主回収を発表", ["自主回収"]),
        ('"and"', "salt and pepper", ["and"]),
        ("android notes oracle", "Oracle notes on Android", ["Oracle", "notes", "Android"]),
        ("a b OR c", "c and a", ["c"]),
        ("a (b OR c)", "c", None),
        ("car|自動車 recall|リコール", "自動車をリコール", ["自動車", "リコール"]),
        ("car|van recall", "car", None),
        ("（開発　ＯＲ　新製品）　ｎｏｔ　中止", "新製品を開発", ["新製品", "開発"]),
        ("fan -lamp", "fan and lamp", None),
        ("-5", "a low of -5", ["-5"]),
        ("AT&T & 5G", "5G at AT&T", ["5G", "AT&T"]),
        ("NOT lamp", "fan", []),
    ],
)
def test_what_matches_and_is_highlighted(expression, text, expected):
    assert marked(text, parse(expression).match(text)) == expected


@pytest.mark.parametrize(
    ("expression", "position", "problem"),
    [
        ("", 1, "missing at the end"),
        ("a AND ", 6, "missing at the end"),
        ("OR a", 1, "before 'OR'"),
        ("a AND OR b", 7, "before 'OR'"),
        ("a (b OR c", 3, "never closed"),
        ("新製品）", 4, "never opened"),
        ("a ()", 4, "before ')'"),
        ('a "b c', 3, "no partner"),
        ('a ""', 3, "nothing to look for"),
        ("*", 1, "nothing to look for"),
        ("re*all", 3, "only end a word"),
        ("(a b)|c", 6, "write OR"),
        ("a|(b c)", 3, "must follow '|'"),
        ("(" * 999 + "a" + ")" * 999, MAX_NESTING + 1, "nests"),
        ("-" * 999 + "a", MAX_NESTING + 1, "nests"),
        ("a " * MAX_LENGTH, MAX_LENGTH + 1, "longer"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_expression_is_refused_with_its_position(expression, position, problem):
    with pytest.raises(ExpressionError) as refusal:
        parse(expression)
    assert refusal.value.position == position
    assert problem in str(refusal.value)


def test_the_limits_can_be_reached():
    assert parse("(a OR b " * MAX_NESTING + ")" * MAX_NESTING).match("a")
    assert parse(" OR ".join(f"w{n}" for n in range(1000))).match("w999")


@pytest.mark.parametrize(
    ("expression", "old", "new", "expected"),
    [
        ("リコール", None, "扇風機のリコール", ["リコール"]),
        ("リコール", "照明のリコール", None, ["リコール"]),
        ("refund", "Pay first. A refund takes a week. Keep the box.", "Pay first. Keep the box.", []),
        ("返金", "前払いです。返金は一週間かかります。箱は保管", "前払いです。箱は保管", []),
        ("refund", "No refund. Keep the box.", "No refund.", None),
        ('"in stock"', "Lamp: in stock", "Lamp: sold out", None),
        ("terms", "Terms", "Terms", ["Terms"]),
        ("リコール", "照明のﾘｺｰﾙ", "照明のリコール（更新）", None),
        ("リコール", "照明の点検", "照明のリコール", ["リコール"]),
        ("recall fan", "lamp recall", "lamp and fan recall", ["fan"]),
        ("car|auto", "car sale", "auto sale", None),
        ("sale NOT ended", "sale ended", "sale", None),
    ],
)
def test_a_hit_needs_a_keyword_that_came_or_was_deleted(expression, old, new, expected):
    assert marked(new or old, Filter("label", expression).hit(SITE, new, old)) == expected


@pytest.mark.parametrize(
    ("expression", "is_hit"),
    [
        ("Red kite", True),
        ('kite "sold out"', True),
        ('"kite sold"', False),
        ('kite "in stock"', False),
        ('"sold out" NOT kite', False),
        ('"sold out" NOT lamp', True),
        ("NOT kite", False),
        ("NOT lamp", True),
        ("today", False),
    ],
)
def test_the_context_counts_as_part_of_the_text(expression, is_hit):
    assert bool(parse(expression).match("Sold out today", "In stock today", "Red kite")) is is_hit


@pytest.mark.parametrize(
    ("site", "is_covered"),
    [
        (None, True),
        ("news.example", True),
        ("WWW.News.example", True),
        ("s.example", False),
        ("http://news.example/tech", True),
        ("https://www.news.example/", False),
    ],
)
def test_a_filter_for_one_site(site, is_covered):
    assert (Filter("label", "fan", site).hit(SITE, "fan") is not None) == is_covered


WORDS = ["fan", "lamp", "kite", "照明", "ガス"]
# Pairs of a webref expression and the Python expression that means the same.
formulas = st.recursive(
    st.sampled_from(WORDS).map(lambda word: (word, f"({word!r} in words)")),
    lambda inner: st.one_of(
        inner.map(lambda one: (f"NOT {one[0]}", f"(not {one[1]})")),
        st.builds(
            lambda a, b, op: (f"({a[0]} {op} {b[0]})", f"({a[1]} {op.lower() or 'and'} {b[1]})"),
            inner,
            inner,
            st.sampled_from(["AND", "OR", ""]),
        ),
    ),
    max_leaves=8,
)
word_lists = st.lists(st.sampled_from(WORDS))


def widen(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text.swapcase()).replace(
        "ガス", "ｶﾞｽ"
    )


@given(formulas, word_lists)
def test_expressions_mean_what_python_means_in_any_width_and_case(formula, words):
    expected = eval(formula[1], {"words": words})
    for expression in (formula[0], widen(formula[0])):
        for text in (" ".join(words), widen(" ".join(words))):
            assert (parse(expression).match(text or ".") is not None) == expected


@given(formulas, word_lists)
def test_an_edit_that_brings_no_keyword_highlights_nothing(formula, words):
    new, old = " ".join(["now", *words]), " ".join(reversed(words))
    assert not marked(new, parse(formula[0]).match(new, old))


@given(st.text(), st.text())
def test_a_keyword_is_found_in_place_amid_any_text(before, after):
    text = f"{before} ｶﾞｽ {after}"
    parts = list(pieces(text, parse("ガス").match(text).find(text)))
    assert ("ｶﾞｽ", True) in parts
    assert "".join(part for part, _ in parts) == text


@given(st.text(alphabet='ab 照()|"「」*-&\u200b') | st.text())
def test_any_text_parses_or_is_refused_at_a_position_in_it(expression):
    try:
        parsed = parse(expression)
    except ExpressionError as error:
        assert 1 <= error.position <= len(expression) + 1
    else:
        assert all(
            0 <= start < end <= len(expression)
            for start, end in (parsed.match(expression) or Hit()).find(expression)
        )
