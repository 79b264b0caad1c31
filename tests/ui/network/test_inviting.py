"""Playing and watching through a link."""

import subprocess
import sys

import pytest
from guests import Guest, fetch, until

import bm_widget as bm

from helpers import Browser, position, snapshot


def skirmish(**options):
    """Chaos has two turns, and then Imperial one."""
    return position({"c7": "orcs", "h7": "archers"}, "orcs", "orcs", "archers", "orcs", **options)


def names(participants):
    return {each["side"]: each["names"] for each in participants["present"]}


def test_a_guest_plays_that_side_and_the_hosts_board_only_the_other():
    game = skirmish()
    host = Browser(game)
    guest = Guest(game.invite("Chaos"))
    assert (host.scene["side"], guest.scene["side"]) == ("imperial", "chaos")
    assert "not from this board" in host.send("act", action="move c7 d7")["refusal"]
    assert guest.act("move c7 d7") == {}
    assert game.unit_at("d7").kind == "orcs"
    until(lambda: host.scene["revision"] == guest.scene["revision"])
    guest.act("end turn")
    guest.act("end turn")
    assert "not from this board" in guest.act("move h7 h8")["refusal"]
    until(lambda: host.scene["offers"])
    host.send("act", action="move h7 h8")
    guest.hear_until(lambda: "to h8" in guest.scene["log"][-1]["text"])


def test_a_guest_gets_the_notebooks_own_bundle_and_the_scene_of_that_sides_board():
    game = bm.Game(modules=["hands"], seed=0)
    link = game.invite("chaos")
    board, guest = Browser(game.board("chaos")), Guest(link)
    assert fetch(f"{link.url}widget.js").text == board.state["_esm"]
    assert guest.state["_sheet"] == board.state["_sheet"]
    differing = {key for key, value in board.scene.items() if guest.scene[key] != value}
    assert differing == {"forbidden", "changeableSeats", "serial"}


def test_a_team_shares_a_link_and_only_the_first_of_two_clicks_counts():
    game = skirmish()
    link = game.invite("chaos")
    ann, bob = Guest(link), Guest(link)
    assert ann.send("act", action="end turn") == {}
    assert "had moved on" in bob.send("act", action="end turn")["refusal"]
    assert game.turn == bob.scene["turn"] == 2


def test_everyone_sees_who_is_connected():
    game = skirmish()
    host, chaos, watching = Browser(game), game.invite("chaos"), game.invite()
    assert names(host.state["_participants"]) == {"imperial": ["Host"], "chaos": [], None: []}
    player, spectator = Guest(chaos), Guest(watching)
    player.send("name", name="  Zoë \u202e <b>")
    everyone = {"imperial": ["Host"], "chaos": ["Zoë <b>"], None: ["Guest 2"]}
    assert (
        names(spectator.catch_up().participants) == names(host.state["_participants"]) == everyone
    )
    assert (chaos.connected, watching.connected) == (["Zoë <b>"], ["Guest 2"])
    assert "at most 30" in player.send("name", name="x" * 31)["refusal"]
    assert "the host's" in player.send("name", name="HOST")["refusal"]
    player.close()
    spectator.hear_until(lambda: not names(spectator.participants)["chaos"])
    assert chaos.connected == []


def test_a_spectator_follows_the_game_and_the_host_still_plays_both_sides():
    game = skirmish()
    spectator, host = Guest(game.invite()), Browser(game)
    assert host.send("act", action="move c7 d7") == {"id": "1"}
    spectator.hear_until(lambda: "to d7" in spectator.scene["log"][-1]["text"])
    assert spectator.scene["offers"] == spectator.scene["buttons"] == []
    assert spectator.scene["prompt"]["heading"] == "Chaos to play."


def hand_on(board):
    return {card["side"] for card in board.scene["hand"]}


def test_the_hosts_board_shows_only_the_hosts_hand_until_the_link_is_withdrawn():
    game = bm.Game(modules=["hands"], seed=0)
    host = Browser(game)
    link = game.invite("chaos")
    for _ in range(3):
        assert (hand_on(host), host.scene["curtain"]) == ({"imperial"}, None)
        host.send("lift")
        game.step()
    other = game.invite("imperial")
    assert (hand_on(host), host.scene["offers"], host.scene["curtain"]) == (set(), [], None)
    assert "only for watching" in host.send("resign")["refusal"]
    link.close()
    other.close()
    assert (host.scene["curtain"], host.state["_participants"]) == (game.to_act, None)


def test_a_guest_takes_over_from_a_bot_and_can_face_one_in_secret():
    game = bm.Game(modules=["hands"], imperial="greedy", chaos="greedy", seed=0)
    host, guest = Browser(game), Guest(game.invite("chaos"))
    assert dict(game.seats) == {"imperial": "greedy", "chaos": "human"}
    assert hand_on(guest) == {"chaos"}
    assert "chaos" not in hand_on(host)
    assert "Hand:" not in str(game)


def test_each_guest_has_their_own_overlay():
    link = skirmish().invite()
    one, other = Guest(link), Guest(link)
    one.send("settings", overlay="threats", auto_end=False, show_odds=True)
    assert one.scene["overlay"]
    assert other.catch_up().scene["overlay"] is None


def test_the_link_goes_on_through_a_new_game_and_the_guest_keeps_the_side():
    game = skirmish()
    guest = Guest(game.invite("chaos"))
    Browser(game).send("restart", battle="altdorf", seats={"chaos": "greedy"})
    guest.hear_until(lambda: guest.state["_sheet"]["name"] == bm.scenario("altdorf").name)
    assert game.seats["chaos"] == "human"


@pytest.mark.parametrize("inviter", [lambda campaign: campaign, lambda campaign: campaign.game])
def test_a_campaigns_link_lasts_from_battle_to_battle(inviter):
    campaign = bm.Campaign(seed=0)
    host, guest = Browser(campaign), Guest(inviter(campaign).invite("chaos"))
    guest.send("resign")
    assert "Only the host" in guest.send("next battle")["refusal"]
    until(lambda: host.scene["over"])
    host.send("next battle")
    guest.hear_until(lambda: guest.scene["campaign"]["heading"] == "Battle 2 of 5")
    assert host.scene["side"] == "imperial"
    campaign.game.resign("imperial")
    guest.hear_until(lambda: guest.scene["over"])


def test_what_a_guest_plays_goes_into_a_recovery_copy():
    game = skirmish()
    Guest(game.invite("chaos")).act("move c7 d7")
    assert bm.load(until(bm.recent)[0]).unit_at("d7").kind == "orcs"


def test_asking_again_gives_the_same_link_even_at_another_address():
    game = skirmish()
    link = game.invite("chaos")
    local = link.url
    assert game.invite("chaos") is link
    assert "Only this computer" in repr(link)
    assert game.invite("chaos", url="https://example.org/play") is link
    assert link.url == f"https://example.org/play/{local.split('/')[-2]}/"
    assert fetch(local).status == 200


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"side": "blue"}, "no side 'blue'"),
        ({"host": ""}, "The host is an address"),
        ({"port": 70_000}, "the port"),
        ({"url": "example.org"}, "such as"),
        ({"url": "https://example.org/?a=1"}, "such as"),
    ],
)
def test_a_bad_argument_is_named_and_nothing_is_opened(arguments, message):
    game = skirmish()
    with pytest.raises(ValueError, match=message):
        game.invite(**arguments)
    assert Browser(game).state["_participants"] is None


def test_where_there_can_be_no_server_invite_says_so():
    script = """
import sys, bm_widget as bm
works = [bm.Game(), bm.Campaign(), bm.DiceLab()]
sys.platform, sys.modules["tornado"] = "emscripten", None
for work in works:
    try:
        work.invite()
    except RuntimeError as error:
        print(error)
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.count("cannot serve a link") == 3


def after_both_have_moved():
    game = position({"c7": "orcs", "h7": "archers"}, "orcs", "archers", "orcs")
    host, guest = Browser(game), Guest(game.invite("chaos"))
    guest.act("move c7 d7")
    before = snapshot(game)
    guest.act("end turn")
    game.move("h7", "h8")
    return game, host, guest.catch_up(), before


def test_an_undo_past_the_other_sides_decision_needs_their_consent():
    game, host, guest, before = after_both_have_moved()
    assert "Undo stops" in guest.send("undo")["refusal"]
    assert guest.send("ask undo") == {}
    assert "has not asked" in guest.send("allow undo")["refusal"]
    assert game.unit_at("h8")
    assert host.state["_participants"]["request"].startswith(
        "Chaos asks to take back its last click"
    )
    host.send("allow undo")
    assert snapshot(game) == before


def test_the_host_needs_consent_too():
    game, host, guest, _ = after_both_have_moved()
    game.end_turn()
    guest.act("move d7 e7")
    until(lambda: host.scene["revision"] == guest.scene["revision"])
    assert "refusal" in host.send("undo")
    assert "Ask the other player" in host.send("rewind", turn=1)["refusal"]
    host.send("ask undo")
    assert guest.catch_up().participants["undo"] == "to answer"
    guest.send("allow undo")
    assert (game.turn, game.unit_at("d7").kind, game.unit_at("h8").kind) == (2, "orcs", "archers")


def test_a_refused_request_cannot_be_repeated_and_any_request_lapses_with_a_move():
    game, host, guest, _ = after_both_have_moved()
    guest.send("ask undo")
    host.send("refuse undo")
    assert guest.catch_up().participants["request"] == "Imperial did not allow the undo."
    assert "already" in guest.send("ask undo")["refusal"]
    game.undo()
    guest.catch_up().send("ask undo")
    game.move("h7", "h6")
    assert "has not asked" in host.send("allow undo")["refusal"]
    assert game.unit_at("h6")
    assert not host.state["_participants"]["request"]
