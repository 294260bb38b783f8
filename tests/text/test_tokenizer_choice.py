import sys

from webref.config import Config


def test_fugashi_is_taken_where_it_is_installed_unless_janome_is_asked_for(monkeypatch):
    assert Config.read({}).tokenizer == "fugashi"
    assert Config.read({"WEBREF_TOKENIZER": "janome"}).tokenizer == "janome"
    monkeypatch.setitem(sys.modules, "ipadic", None)
    assert Config.read({}).tokenizer == "janome"
