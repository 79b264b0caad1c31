"""A link lets no one else in, and lets a guest do no more than play."""

import json
import logging
import socket
import stat
from contextlib import ExitStack
from itertools import cycle
from urllib.parse import urlsplit

import psutil
import pytest
from guests import Guest, fetch, until
from hypothesis import example, given, settings
from hypothesis import strategies as st
from websocket import WebSocketBadStatusException

import bm_widget as bm
from bm_widget.ui.board_controller import BOARD_COMMANDS
from bm_widget.ui.network import server
from bm_widget.ui.network.room import HOST_ONLY_ERROR
from bm_widget.ui.saver import FILE_COMMANDS
from bm_widget.ui.widgets.board import GUIDE_COMMANDS

from helpers import Browser, snapshot

COMMANDS = [*BOARD_COMMANDS.handlers, *FILE_COMMANDS.handlers, *GUIDE_COMMANDS.handlers]
# With these, every command is well formed.
FIELDS = {
    **{"action": "end turn", "to": "g10", "turn": 1, "view": "luck", "name": "other.json"},
    **{"side": "chaos", "seat": "random", "key": "leave", "step": 0},
}
WATCHING = {"look", "rules", "study"}
PLAYING = {"act", "retract", "help", "why", "hint", "step", "undo", "resign", "review"}
PLAYING |= {"ask undo", "allow undo", "refuse undo"}


def token_of(link):
    return link.url.split("/")[-2]


def listening():
    found = psutil.Process().net_connections("tcp")
    return {tuple(each.laddr) for each in found if each.status == psutil.CONN_LISTEN}


def test_it_listens_on_the_loopback_address_and_only_until_the_last_link_is_withdrawn():
    before, game = listening(), bm.Game()
    links = [game.invite("chaos"), game.invite()]
    assert listening() - before == {("127.0.0.1", urlsplit(links[0].url).port)}
    reach = Browser(links[0]).state["_status"]["reach"]
    assert "Only this computer" in reach
    assert 'host="0.0.0.0"' in reach
    for link in links:
        link.close()
    assert listening() == before


def test_withdrawing_one_link_disconnects_its_guests_and_leaves_the_others():
    game = bm.Game()
    chaos, watching = game.invite("chaos"), game.invite()
    player, spectator = Guest(chaos), Guest(watching)
    panel = Browser(chaos)
    panel.send("withdraw")
    assert player.wait_for_close() == server.WITHDRAWN
    assert (fetch(chaos.url).status, panel.state["_status"]["closed"]) == (404, True)
    assert spectator.send("ping") == {}
    assert len({token_of(each) for each in (chaos, watching, game.invite("chaos"))}) == 3


def test_no_token_is_in_a_save_a_trait_an_output_or_a_log(tmp_path, state_folder, caplog, capfd):
    caplog.set_level(logging.DEBUG, "tornado")
    game = bm.Game(cards=["orcs"], autosave=tmp_path / "auto.json")
    link = game.invite("chaos")
    panel, board = Browser(link), Browser(game)
    Guest(link).act("end turn")
    fetch(f"{link.url}missing.js")
    fetch(link.url, method="POST")
    game.save(tmp_path / "save.json")
    files = [*tmp_path.iterdir(), *(copy.path for copy in until(bm.recent))]
    stored = [
        *(path.read_text() for path in files),
        *(game.to_html(), game.to_python(), repr(link), str(link), caplog.text, capfd.readouterr()),
        *(link._repr_mimebundle_(), game._repr_mimebundle_(), panel.state, board.state),
        panel.messages,
    ]
    assert token_of(link) not in repr(stored)
    assert panel.send("address")["link"]["url"] == link.url
    assert token_of(link) not in repr(link.widget.get_state())
    (record,) = (state_folder / "links").iterdir()
    assert stat.S_IMODE(record.stat().st_mode) == 0o600


def test_nothing_is_served_but_the_board_and_nothing_without_the_token():
    link = bm.Game().invite("chaos")
    root, token = link.url.rsplit("/", 2)[:2]
    for name in ("", "guest.js", "widget.js", "style.css"):
        assert fetch(link.url + name).status == 200
    assert fetch(f"{root}/{token}").headers["Location"] == f"{token}/"
    outside = ["editor.js", "pupil.js", "..", "../../pyproject.toml", "%2e%2e%2f__init__.py", "a/b"]
    wrong = ["", "widget.js", "socket", f"{token[:-1]}/", f"{token.swapcase()}/", f"x/{token}/"]
    answers = [fetch(link.url + name) for name in outside] + [fetch(f"{root}/{w}") for w in wrong]
    assert len({(each.status, each.text) for each in answers}) == 1
    assert answers[0].status == 404
    with pytest.raises(WebSocketBadStatusException, match="404"):
        Guest(f"{root}/{token.swapcase()}/")


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example", "origin": "http://other.example"},
        {"host": "127.0.0.1.other.example"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"origin": "http://["},
    ],
)
def test_another_sites_page_is_refused_even_with_the_token(headers):
    link = bm.Game().invite("chaos")
    assert fetch(link.url, **{name.title(): text for name, text in headers.items()}).status == 404
    with pytest.raises(WebSocketBadStatusException, match="404"):
        Guest(link, **headers)
    assert link.connected == []


@pytest.mark.parametrize(("side", "allowed"), [("chaos", WATCHING | PLAYING), (None, WATCHING)])
def test_a_guest_is_refused_every_command_that_is_the_hosts(side, allowed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bm.Game().save("other.json")
    game = bm.Game(cards=["orcs"] * 3, seed=987654321)
    game.end_turn()
    guest, before = Guest(game.invite(side)), snapshot(game)
    for name in set(COMMANDS) - allowed:
        (said,) = guest.send(name, **FIELDS).values()
        assert any(why in said for why in ("Only the host", "for watching", "no command")), name
    assert (snapshot(game), set(game.seats.values())) == (before, {"human"})
    assert [path.name for path in tmp_path.iterdir()] == ["other.json"]
    assert set(guest.scene["forbidden"]) == set(COMMANDS) - allowed - {*GUIDE_COMMANDS.handlers}
    game.resign()
    assert "refusal" in guest.catch_up().send("code")
    assert not any(b"987654321" in message for message in guest.heard)


def test_a_failure_is_explained_to_the_host_and_not_to_the_guest():
    game = bm.Game(cards=["orcs", "archers"], imperial=lambda view, actions: "play my secret")
    link = game.invite("chaos")
    panel = Browser(link)
    assert Guest(link).act("end turn") == {"error": HOST_ONLY_ERROR}
    until(lambda: "play my secret" in panel.state["_status"]["warning"])


def test_a_message_over_the_limit_ends_the_connection_and_changes_nothing():
    game = bm.Game(cards=["orcs"])
    guest = Guest(game.invite("chaos"))
    guest.post("act", action="end turn", padding="x" * 4096)
    assert (guest.wait_for_close(), game.turn) == (1009, 1)


def test_a_flood_is_slowed_down_while_others_are_served(monkeypatch):
    monkeypatch.setattr(server, "BURST", 3)
    monkeypatch.setattr(server, "RATE", 0.001)
    link = bm.Game().invite()
    flooder, other = Guest(link), Guest(link)
    for number in range(1, 30):
        flooder.post("name", name=f"Name {number}")
    flooder.hear_until(lambda: flooder.state["_name"] == "Name 3")
    assert other.send("ping") == other.send("ping") == {}
    assert link.connected[0] in ("Name 3", "Name 4")


def test_no_message_is_lost_to_the_limit_on_the_rate(monkeypatch):
    monkeypatch.setattr(server, "BURST", 3)
    monkeypatch.setattr(server, "RATE", 500)
    guest = Guest(bm.Game().invite())
    for _ in range(30):
        guest.post("ping")
    assert [guest.reply() for _ in range(30)] == [{}] * 30


def test_a_full_link_turns_people_away_but_leaves_room_on_the_others(monkeypatch):
    monkeypatch.setattr(server, "MAX_GUESTS", 2)
    game = bm.Game()
    guests = [Guest(game.invite()) for _ in range(3)]
    assert [guest.close_code for guest in guests] == [None, None, server.FULL]
    assert Guest(game.invite("chaos")).scene["side"] == "chaos"


def test_connections_are_limited_even_before_they_show_a_token(monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 3)
    link = bm.Game().invite()
    address = "127.0.0.1", urlsplit(link.url).port
    guest = Guest(link)
    with ExitStack() as stack:
        idle = [stack.enter_context(socket.create_connection(address, 20)) for _ in range(3)]
        assert idle[-1].recv(1) == b""
        assert guest.send("ping") == {}


def test_a_guest_who_reads_nothing_is_dropped_before_the_backlog_grows(monkeypatch):
    monkeypatch.setattr(server, "MAX_UNSENT", 10_000)
    monkeypatch.setattr(server, "RATE", 10_000)
    link = bm.Game().invite()
    guest = Guest(link, sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)])
    overlays = cycle(["threats", "next"])  # Each change of overlay is answered with a scene.

    def is_dropped():
        for _ in range(10):
            guest.post("settings", overlay=next(overlays), auto_end=False, show_odds=True)
        return not link.connected

    until(is_dropped)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=5,
)
KEYS = [*FIELDS, "id", "from", "event", "overlay", "auto_end", "show_odds", "revision"]
NEAR_COMMANDS = st.builds(
    lambda name, changes, left_out: {
        key: value
        for key, value in {"type": name, "revision": 1, **FIELDS, **changes}.items()
        if key != left_out
    },
    st.sampled_from([name for name in (*COMMANDS, "name", "settings") if name != "resign"]),
    st.dictionaries(st.sampled_from(KEYS), JSON, max_size=3),
    st.sampled_from(KEYS),
)


@pytest.mark.fuzz
@pytest.mark.parametrize("side", ["imperial", None])
def test_whatever_is_sent_out_of_turn_gets_one_reply_and_changes_nothing(side, monkeypatch):
    monkeypatch.setattr(server, "RATE", 100_000)
    game = bm.Game(cards=["orcs"], seed=0)
    guest, before = Guest(game.invite(side)), snapshot(game)
    assert guest.scene["revision"] == 1

    @settings(max_examples=500)
    @given(st.binary(max_size=30) | st.text(max_size=30) | (JSON | NEAR_COMMANDS).map(json.dumps))
    @example("[" * 4000)
    @example('{"type": "look", "turn": ' + "9" * 4000 + "}")
    @example('{"type": "name", "name": "\\ud800", "id": "\\ud800"}')
    def check(message):
        guest.socket.send(message, 2 if isinstance(message, bytes) else 1)
        guest.reply()
        assert snapshot(game) == before

    check()
    assert guest.send("rules").keys() == {"page"}
