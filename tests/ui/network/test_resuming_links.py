"""A dropped connection or a restarted kernel loses nothing, and applies nothing twice."""

import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from guests import Guest, fetch, until

import bm_widget as bm
from bm_widget.ui.network.link import OPEN_LINKS
from bm_widget.ui.network.server import MOVED

from helpers import Browser


def stop_kernel():
    """The links go, but are not withdrawn."""
    for link in OPEN_LINKS.copy():
        link._stop(MOVED)


def test_a_guest_who_comes_back_finds_the_game_as_it_stands_and_a_repeat_is_not_played():
    game = bm.Game(cards=["orcs"] * 3, seed=0)
    link = game.invite("chaos")
    first = Guest(link, page="one")
    first.post("act", action="end turn")  # The connection is cut before the reply is read.
    until(lambda: game.turn == 2)
    again = Guest(link, page="one")
    assert (again.scene["turn"], len(link.connected)) == (2, 1)
    repeated = again.send("act", action="end turn", revision=first.scene["revision"])
    assert "had moved on" in repeated["refusal"]
    assert game.turn == 2


def test_the_links_of_one_process_work_in_the_next(tmp_path, state_folder):
    script = f"""
import pathlib, platformdirs, bm_widget as bm
platformdirs.user_state_path = lambda *names, **options: pathlib.Path({str(state_folder)!r})
game = bm.Game(autosave={str(tmp_path / "game.json")!r})
print(game.invite("chaos").url, game.invite().url)
game.play(turns=3)
"""
    chaos, watching = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    game = bm.Game(autosave=tmp_path / "game.json")
    game.play(turns=2)
    assert game.invite().url == watching
    assert fetch(chaos).status == 404
    assert game.invite("chaos").url == chaos
    assert Guest(chaos).scene["turn"] == 6


@pytest.mark.parametrize("make", [bm.Game, bm.Campaign])
def test_a_loaded_save_has_its_link_again_but_a_new_game_with_its_seed_does_not(make, tmp_path):
    work = make(seed=1)
    work.save(tmp_path / "early.json")
    url = work.invite("chaos").url
    getattr(work, "game", work).play(turns=3)
    stop_kernel()
    assert make(seed=1).invite("chaos").url[-23:] != url[-23:]
    OPEN_LINKS[0].close()
    assert bm.load(tmp_path / "early.json").invite("chaos").url == url


def test_games_with_one_seed_each_get_their_own_link_back(tmp_path):
    urls = {}
    for name in "abc":
        urls[name] = bm.Game(seed=1, autosave=tmp_path / name).invite("chaos").url
    stop_kernel()
    assert {name: bm.Game(autosave=tmp_path / name).invite("chaos").url for name in "bac"} == urls


def test_a_game_never_gets_the_link_of_one_with_its_seed_and_another_autosave(tmp_path):
    url = bm.Game(seed=1, autosave=tmp_path / "with-ann").invite("chaos").url
    bm.Game(seed=1, autosave=tmp_path / "with-bob")
    stop_kernel()
    assert bm.Game(autosave=tmp_path / "with-bob").invite("chaos").url[-23:] != url[-23:]


def test_saved_games_with_one_seed_are_told_apart_by_their_moves(tmp_path):
    urls = {}
    for hex in ("g10", "g12"):
        game = bm.Game(cards=["orcs"], seed=1)
        link = game.invite("chaos")
        guest = Guest(link)
        assert guest.act(f"move g11 {hex}") == guest.act("end turn") == {}
        game.save(tmp_path / hex)
        urls[hex] = link.url
    stop_kernel()
    assert {hex: bm.load(tmp_path / hex).invite("chaos").url for hex in urls} == urls


def test_two_loads_of_one_file_do_not_share_a_link(tmp_path):
    bm.Game().save(path := tmp_path / "start.json")
    assert bm.load(path).invite("chaos").url != bm.load(path).invite("chaos").url


def test_running_an_autosaves_cell_again_moves_the_guests_to_the_new_game(tmp_path):
    def cell():
        game = bm.Game(cards=["orcs"], autosave=tmp_path / "game.json")
        return game, game.invite("chaos").url

    (old, url), (new, same) = cell(), cell()
    assert Guest(url).act("end turn") == {}
    assert (same, old.turn, new.turn) == (url, 1, 2)


def test_the_old_link_comes_back_after_resume_is_pressed():
    played = bm.Game(cards=["orcs"])
    Browser(played).send("ping")
    url = played.invite("chaos").url
    Guest(url).act("end turn")
    (copy,) = until(bm.recent)
    stop_kernel()
    game = bm.Game()
    assert game.invite("chaos").url != url
    Browser(game).send("open copy", name=copy.path.name)
    assert game.invite("chaos").url == url
    assert len(OPEN_LINKS) == 1


def test_a_withdrawn_link_never_comes_back(tmp_path):
    link = bm.Game(autosave=tmp_path / "game.json").invite("chaos")
    link.close()
    assert bm.Game(autosave=tmp_path / "game.json").invite("chaos").url[-23:] != link.url[-23:]


def test_if_the_old_port_is_taken_the_host_is_told_that_the_link_is_new(tmp_path):
    url = bm.Game(autosave=tmp_path / "game.json").invite("chaos").url
    stop_kernel()
    with socket.create_server(("127.0.0.1", port := urlsplit(url).port)):
        game = bm.Game(autosave=tmp_path / "game.json")
        with pytest.raises(OSError, match=f"Cannot listen on 127.0.0.1, port {port}"):
            game.invite("chaos", port=port)
        link = game.invite("chaos")
    assert f"port, {port}, is in use" in Browser(link).state["_status"]["warning"]
    assert Guest(link).scene["side"] == "chaos"
