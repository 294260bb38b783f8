import pytest

from webref.text.sounds import consonants, romanised
from webref.text.words import get_tokenizer


def heard(japanese, tokenizer="janome"):
    return consonants(romanised(get_tokenizer(tokenizer).tokenize(japanese)))


@pytest.mark.parametrize("tokenizer", ["janome", "fugashi"])
@pytest.mark.parametrize(
    ("japanese", "latin"),
    [
        ("横浜", "Yokohama"),
        ("千葉", "Chiba"),
        ("新聞", "Shimbun"),
        ("富士", "Fuji"),
        ("うみかぜ", "UMIKAZE"),
        ("ハーバーカイト", "Harbour Kite"),
        ("クリック", "Click"),
    ],
)
def test_one_name_has_the_same_consonants_in_both_scripts(japanese, latin, tokenizer):
    pytest.importorskip(tokenizer)
    assert heard(japanese, tokenizer) == consonants(latin) != ""


def test_other_names_have_others():
    assert len({heard(name) for name in ("横浜", "千葉", "神戸市", "仙台")}) == 4
