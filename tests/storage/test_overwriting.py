"""No write destroys a file of another kind, a read-only file or a newer autosave."""

import errno
import itertools
import json
import os
import stat
from pathlib import Path

import pytest

import bm_widget as bm

from helpers import snapshot

SAMPLES = Path(__file__).parent.parent / "samples"
TOWER = bm.Scenario({"c7": "archers", "d7": "orcs"}, terrain={"d7": "tower"})
WRITERS = {
    "game": lambda path: bm.Game(TOWER).save(path),
    "campaign": lambda path: bm.Campaign().save(path),
    "scenario": TOWER.save,
    "rules": bm.Rules().replace(units={"orcs": {"combat": 4}}).save,
    "lab": lambda path: bm.DiceLab().save(path),
    "replay": lambda path: bm.Game(TOWER).to_html(path),
    "page": lambda path: bm.odds(2, 2).explain().to_html(path),
    "latex": lambda path: bm.odds(2, 2).explain().to_latex(path),
}
FOREIGN = [
    json.dumps({"cells": [{"source": 'format = "bm-widget scenario"'}], "nbformat": 4}).encode(),
    b'import bm_widget as bm\ntext = """\nformat = "bm-widget rules"\n"""\n',
    b'[project]\nname = "mine"\n',
    b"<!doctype html><html><title>My site</title></html>",
    b"\\documentclass[a4paper]{article}\\begin{document}My thesis\\end{document}",
    b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    b"[1, 2, 3]",
    b"# Only a comment",
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file"


def is_refused(write, path, words):
    before = path.read_bytes()
    with pytest.raises(OSError, match=words) as caught:
        write(path)
    return path.read_bytes() == before and path.name in str(caught.value)


@pytest.mark.parametrize(("first", "second"), [*itertools.permutations(WRITERS, 2)])
def test_no_writer_replaces_the_file_of_another(path, first, second):
    WRITERS[first](path)
    assert is_refused(WRITERS[second], path, "so it is not replaced with")


@pytest.mark.parametrize("kind", WRITERS)
def test_no_writer_replaces_a_file_that_is_not_ours(path, kind):
    for content in FOREIGN:
        path.write_bytes(content)
        assert is_refused(WRITERS[kind], path, "holds something else")


@pytest.mark.parametrize("kind", WRITERS)
def test_an_empty_file_or_one_of_the_same_kind_is_replaced_unless_read_only(path, kind):
    path.touch()
    WRITERS[kind](path)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_text(path.read_text("utf-8") + " " * 9, encoding, newline="\r\n")
        WRITERS[kind](path)
        assert not path.read_text("utf-8").endswith(" ")
    path.chmod(0o444)
    assert is_refused(WRITERS[kind], path, "is read-only")


def test_a_save_that_is_old_reordered_or_cut_short_is_still_a_save(path):
    old = (SAMPLES / "format-1.json").read_text()
    for text in (old, old[:500], json.dumps(json.loads(old), sort_keys=True, indent=2)):
        path.write_text(text)
        bm.Game(seed=5).save(path)
        assert bm.load(path).seed == 5


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('[Units]\nC7 = "archers"', "scenario"),
        ('# Mine\nname = "Café"\nlays_terrain = True\n', "scenario"),
        ('format = "bm-widget scenario"\n[units\n', "scenario"),
        ("[units]\norcs = { combat = 4 }", "rules"),
        ('version = 1\n[deck]\n"orcs" = 2', "rules"),
    ],
)
def test_a_file_typed_by_hand_is_known_for_what_it_is(path, text, kind):
    path.write_text(text, "cp1252")
    for other in WRITERS.keys() - {kind}:
        assert is_refused(WRITERS[other], path, "holds (a scenario|house rules)")
    WRITERS[kind](path)
    assert f"bm-widget {kind}" in path.read_text()


def test_a_folder_or_a_pipe_is_not_replaced(path):
    os.mkfifo(path)
    for target in (path, path.parent):
        with pytest.raises(OSError, match="a folder or a device"):
            bm.Game().save(target)
    assert path.is_fifo()


def test_a_battle_does_not_replace_its_campaign(path):
    campaign = bm.Campaign(autosave=path)
    earlier = campaign.game
    earlier.resign()
    campaign.next_battle()
    for game in (earlier, campaign.game, bm.load(path).game):
        assert is_refused(game.save, path, "holds the whole campaign")


@pytest.mark.parametrize("make", [bm.Game, bm.Campaign])
def test_nothing_older_is_saved_over_an_autosave(path, make):
    left_over = make(autosave=path)
    loaded = bm.load(path)
    newest = make(autosave=path)
    getattr(newest, "game", newest).step()
    for older in (left_over, loaded, make()):
        assert is_refused(older.save, path, "newer")
    newest.save(path)


def test_a_game_loaded_from_an_autosave_may_be_saved_over_it(path):
    first = bm.Game(autosave=path)
    second = bm.load(path)
    second.step()
    second.save(path)
    assert is_refused(first.save, path, "newer")
    assert snapshot(bm.load(path)) == snapshot(second)


def test_the_newest_game_owns_the_autosave_whoever_moves_first(path):
    old, new = bm.Game(autosave=path), bm.Game(autosave=path)
    with pytest.raises(FileExistsError, match="replaced by a newer run"):
        old.end_turn()
    new.play(turns=3)
    assert snapshot(bm.load(path)) == snapshot(new)


def test_an_autosave_leaves_alone_what_another_process_has_written(path):
    game = bm.Game(autosave=path)
    path.write_bytes((SAMPLES / "format-2.json").read_bytes())
    assert is_refused(lambda path: game.end_turn(), path, "Something else has written")
    assert is_refused(game.save, path, "Something else has written")


@pytest.mark.parametrize("swapped", [True, False])
def test_an_autosave_goes_on_after_an_interrupt(path, monkeypatch, swapped):
    game, replace = bm.Game(autosave=path), os.replace

    def interrupted(*paths):
        if swapped:
            replace(*paths)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", interrupted)
        for _ in range(2):
            with pytest.raises(KeyboardInterrupt):
                game.end_turn()
    game.end_turn()
    assert bm.load(path).turn == 4
    assert [*path.parent.iterdir()] == [path]


@pytest.mark.parametrize("call", ["chmod", "fsync"])
@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.EINVAL, errno.EPERM, errno.ENOSYS])
def test_a_drive_with_no_modes_or_no_sync_can_be_written(path, monkeypatch, call, code):
    def unsupported(*arguments, **options):
        raise OSError(code, os.strerror(code))

    game = bm.Game(autosave=path)
    path.chmod(0o600)
    monkeypatch.setattr(os, call, unsupported)
    game.end_turn()
    assert bm.load(path).turn == 2
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_lock_that_passes_is_waited_for(path, monkeypatch):
    game, replace, refusals = bm.Game(autosave=path), os.replace, [PermissionError(13, "In use")]

    def locked_once(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", locked_once)
    game.end_turn()
    assert bm.load(path).turn == 2


def test_the_longest_name_can_be_an_autosave(tmp_path):
    path = tmp_path / ("a" * 250 + ".json")
    bm.Game(autosave=path).end_turn()
    assert bm.load(path).turn == 2


@pytest.mark.parametrize("spoil", [Path.unlink, lambda file: file.write_text("units = [")])
def test_resuming_needs_no_scenario_file(path, spoil):
    file = path.with_name("tower.toml")
    TOWER.save(file)
    bm.Game(file, autosave=path).end_turn()
    spoil(file)
    resumed = bm.Game(file, autosave=path)
    assert (resumed.scenario, resumed.turn) == (TOWER, 2)
