import json
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import bm_widget as bm

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
WESTERN = [
    *("É", "créée", "Château d\u2019Été", "Œuvre à côté", "çà et là", "« Où ça ? »"),
    *("Bär", "Größe", "Äußere Höhe", "Überfall an der Brücke"),
    *("Año", "El Cañón", "¿Qué? ¡Olé!", "½ × 2, 5 €"),
]
RUSSIAN = ["Бой", "Битва", "Бий2 x", "Осада замка Альтдорф"]
OTHERS = ["戦い", "🎲🎲", "χ²", "Ã©", "ÄÖÜäöüß", "a\u200bb"]


def files_named(name):
    """The shortest file, with and without its line break, and a whole scenario."""
    return [
        f'name="{name}"',
        f'name = "{name}"\n',
        bm.scenario("castle").replace(name=name).dumps(),
    ]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_name_is_read_rightly_in_a_short_file_or_a_long_one(encoding):
    for name in WESTERN if encoding == "cp1252" else WESTERN + RUSSIAN + OTHERS:
        for text in files_named(name):
            assert bm.Scenario.loads(text.encode(encoding)).name == name


@pytest.mark.parametrize(
    ("name", "encoding"), [*((name, "cp1251") for name in RUSSIAN), ("Μάχη", "cp1253")]
)
def test_the_encoding_of_another_alphabet_is_refused(tmp_path, name, encoding):
    path = tmp_path / "battle.toml"
    for text in files_named(name):
        path.write_text(text, encoding)
        with pytest.raises(bm.FileFormatError, match=r"battle\.toml .*Windows-1251.*as UTF-8"):
            bm.Scenario.load(path)


def test_a_save_that_an_editor_has_rewritten_is_read_rightly_or_refused(tmp_path):
    path = tmp_path / "game.json"
    bm.Game(seed=1).save(path)
    data = json.loads(path.read_text())

    def rewritten(name, encoding):
        data["scenario"]["name"] = name
        path.write_text(json.dumps(data, ensure_ascii=False), encoding)
        return bm.load(path).scenario.name

    for encoding in [*UNICODE, "cp1252"]:
        assert rewritten("Größe", encoding) == "Größe"
    with pytest.raises(bm.FileFormatError, match="Windows-1251"):
        rewritten("Битва", "cp1251")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(), st.text())
@example("a\u200bb", "")
@example("Ã©", "\x85" * 600)
@example("# coding: cp1252 é", "")
def test_whatever_is_written_reads_back_exactly(tmp_path_factory, name, briefing):
    path = tmp_path_factory.getbasetemp() / "written.toml"
    scenario = bm.Scenario(name=name, briefing=briefing)
    scenario.save(path)
    assert bm.Scenario.load(path) == scenario


def test_playing_does_not_import_what_only_files_need():
    script = (
        "import sys, bm_widget as bm; bm.Game(modules=['hands'], seed=1).play(turns=2);"
        "print({'cattrs', 'charset_normalizer'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
