"""Text in any encoding is read rightly, or refused. It is never garbled in silence."""

import unicodedata

import pytest

from simcore.config.toml_files import read_toml
from simcore.config.userfiles import read_text
from simcore.errors import BadInput

WESTERN = [
    "Zoë",
    "Jürgen der Große",
    "L\u2019œuvre d\u2019été",
    "Coração",
    "Þórður",
    "Väinö",
    "¿Añadió?",
    "Å",
]
OTHERS = ["Волк", "Żółw", "Λύκος", "狼の長", "Wolfe 🐺"]


@pytest.fixture
def save(tmp_path):
    def save(data):
        (path := tmp_path / "rules.toml").write_bytes(data)
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read_without_a_word(save, caplog, encoding):
    for name in WESTERN + OTHERS:
        assert read_toml(save(f'leaders.wolfe.name = "{name}"\r\n'.encode(encoding))) == {
            "leaders": {"wolfe": {"name": name}}
        }
    assert not caplog.messages


@pytest.mark.parametrize("name", WESTERN)
def test_windows_1252_is_read_and_the_user_is_told_once(save, caplog, name):
    path = save(f'name = "{name}"\n'.encode("cp1252"))
    assert read_toml(path) == read_toml(path) == {"name": name}
    assert len(caplog.messages) == 1 and "as Windows-1252" in caplog.messages[0]


@pytest.mark.parametrize(
    "data",
    [
        'name = "Капитан Вольф"'.encode("cp1251"),
        'name = "Λύκος"'.encode("cp1253"),
        'name = "Żółw"'.encode("cp1250"),
        'name = "Władca"'.encode("cp1250"),
        'name = "狼の長"'.encode("shift_jis"),
        *(f'name = "{name}" # 5'.encode() + b"\xb0" for name in [*WESTERN, *OTHERS]),
    ],
)
def test_a_name_that_would_be_garbled_is_refused(save, data):
    with pytest.raises(BadInput, match="save it as plain text in UTF-8"):
        read_toml(save(data))


def test_a_comment_may_be_in_any_encoding(save, caplog):
    assert read_toml(save("# Аномалия стоит дороже\nvp = -4\n".encode("cp1251"))) == {"vp": -4}
    assert not caplog.messages


def test_the_bytes_count_and_not_what_the_file_claims(save):
    text = '# -*- coding: cp1252 -*-\nname = "Zoë"\n'
    assert read_text(save(text.encode())).content == text


def test_an_accent_at_the_end_of_a_long_file_is_seen(save):
    assert read_toml(save(("# filler\n" * 100_000 + 'name = "Zoë"').encode())) == {"name": "Zoë"}


def test_a_path_may_have_accents_and_start_at_home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    name = unicodedata.normalize("NFD", "règles.toml")
    (tmp_path / name).write_text("vp = 1", encoding="utf-8")
    assert read_toml(f"~/{name}") == {"vp": 1}


@pytest.mark.parametrize(
    "text, cause",
    [
        ("a" + ".a" * 30_000 + " = 1", "too many parts"),
        ("[a" + '."a"' * 30_000 + "]", "too many parts"),
        ("a = " + "a" * 200_000, "text needs quotes"),
        ("a = " + "a" * 200_000 + '"', "not valid TOML"),
        ("a = " + '\\"' * 100_000, "not valid TOML"),
        ("a = " + "[" * 100_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_endless_lines_are_refused_in_a_short_message(save, text, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        read_toml(path := save(text.encode()))
    assert len(str(refusal.value)) < len(str(path)) + 200
