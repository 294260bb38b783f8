import pytest

from webref.inputs.names import read_names


@pytest.mark.parametrize(
    "text",
    [
        "name;note\nAcme, Inc.;one, two\nKite;\n",
        '"note";"name"\nx;Acme, Inc.\n;Kite\n',
        'name,note\n"Acme, Inc.",a;b;c\nKite,\n',
        "Acme, Inc.;\nKite;\n",
        "name;note\nAcme, Inc.;one\ttwo\nKite;\n",
    ],
)
def test_a_comma_in_a_name_parts_no_columns(tmp_path, text):
    (path := tmp_path / "names.csv").write_text(text)
    assert [name for _, name in read_names(str(path))] == ["Acme, Inc.", "Kite"]
