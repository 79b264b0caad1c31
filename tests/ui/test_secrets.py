"""What a side may not know is in nothing that it is sent or shown.

Two games that differ only in one side's secrets must look the same, to the byte, from elsewhere.
"""

import json

import pytest
from guests import Guest, fetch

import bm_widget as bm

from helpers import Browser

CHAOS_HEXES = [f"{column}{row}" for column in "jk" for row in range(6, 13)]
IMPERIAL_HEXES = [f"b{row}" for row in range(5, 13)] + ["c7", "c8", "c9"]
PLAINS = bm.scenario("plains").replace(armies=[bm.Army("chaos", elites={"orcs": 1, "ogre": 1})])
PROBES = [
    {"type": "hint"},
    {"type": "look", "turn": 1},
    {"type": "why", "to": "j6"},
    {"type": "study", "view": "luck"},
    {"type": "study", "view": "working", "action": "deploy ogre l8"},
    {"type": "act", "action": "deploy orcs j6"},
    {"type": "act", "action": "deploy archers j6"},
    {"type": "act", "action": "deploy goblins a1"},
    {"type": "retract", "action": "deploy orcs j6"},
]


def chaos_placing(end):
    """A bot that takes its units from one end of the list, and puts them on the same hexes."""

    def chaos(view, actions):
        free = next(hex for hex in CHAOS_HEXES if not view.unit_at(hex))
        return f"deploy {actions[end].piece} {free}"

    return chaos


def imperial_placing(view, actions):
    return f"deploy {actions[0].piece} {next(h for h in IMPERIAL_HEXES if not view.unit_at(h))}"


def all_that_is_sent(end, side, against_a_bot):
    """Everything that a board hears or shows while all but the last few units go down."""
    chaos = chaos_placing(end)
    game = bm.Game(PLAINS, seed=1, chaos=chaos if against_a_bot else "human")
    browser = Browser(game.board(side=side))
    heard = [browser.scene, browser.state["_sheet"]]
    while len(game.off_board) > 5:
        if side is None and game.to_act == "imperial":
            browser.send("lift")
        for overlay in ("cannon", "next", "threats"):
            browser.board.overlay = overlay
        heard += [browser.send(**probe) for probe in PROBES]
        bundle = browser.board._repr_mimebundle_()[0]
        heard += [bundle["image/svg+xml"], bundle["text/plain"], str(game), game.to_svg()]
        player = chaos if game.to_act == "chaos" else imperial_placing
        heard += [str(game.act(player(game, game.actions))), repr(game)]
    return [*map(json.dumps, [*heard, *browser.messages, game.log.to_pandas().to_csv()])]


@pytest.mark.parametrize("against_a_bot", [False, True])
@pytest.mark.parametrize("side", ["imperial", None])
def test_nothing_sent_to_imperial_depends_on_what_chaos_has_put_where(side, against_a_bot):
    assert all_that_is_sent(0, side, against_a_bot) == all_that_is_sent(-1, side, against_a_bot)


def test_the_same_comparison_tells_the_games_apart_on_the_board_of_chaos():
    assert all_that_is_sent(0, "chaos", False) != all_that_is_sent(-1, "chaos", False)


def all_that_a_bot_sees(end):
    seen, views = [], []

    def read(view):
        asked = [view.units, view.off_board, view.actions, view.log, view.unit_at("j6")]
        return [
            *asked,
            view.card_odds("ogre", within=70),
            [u.id for u in view.units + view.off_board],
        ]

    def spy(view, actions):
        views.append(view)
        seen.append(read(view))
        return imperial_placing(view, actions)

    game = bm.Game(PLAINS, imperial=spy, seed=1)
    while len(game.off_board) > 3:
        game.act(chaos_placing(end)(game, game.actions))
        seen.append(read(views[0]))  # A view that it kept, read while Chaos decides.
    return seen, views[0]


def test_nothing_in_a_bots_view_depends_on_it_either():
    seen, view = all_that_a_bot_sees(0)
    assert seen == all_that_a_bot_sees(-1)[0]
    assert (view.unit_at("j6").kind, view.unit_at("b5").kind) == ("hidden", "men-at-arms")
    with pytest.raises(bm.IllegalActionError, match="face down"):
        view.odds("b5", "j6")


def test_greedy_deploys_the_same_whatever_it_is_facing():
    def deployed(end):
        game = bm.Game(PLAINS, imperial="greedy", chaos=chaos_placing(end), seed=3)
        game.step()
        return [unit for unit in game.units if unit.side == "imperial"]

    assert deployed(0) == deployed(-1)


def face_down(kind):
    game = bm.Game("plains", seed=1)
    game.deploy(kind, "h7")
    return game


def holding(hex, first="chaos"):
    hands = {"first": first, "imperial": ["c7"], "chaos": [hex]}
    units = {"c7": "archers", "k7": "orcs", "k9": "goblins"}
    return bm.Game(bm.Scenario(units, opening={"hands": hands}), modules=["hands"], seed=0)


def waiting_with(hex):
    return holding(hex, first="imperial")


def saved_in_the_notebook(shown):
    forms = shown._repr_mimebundle_()[0]
    return forms["image/svg+xml"], forms["text/plain"]


def widget_state(board):
    """What JupyterLab, Colab and nbconvert can store in a notebook."""
    browser = Browser(board)
    board.overlay = "cannon"
    return [{**state, "layout": None} for state in (board.get_state(), browser.state)]


# Each makes a game from a secret of Chaos's, and is followed by two such secrets.
SECRETS = [
    (face_down, "ogre", "orcs"),
    (holding, "k7", "k9"),
    (waiting_with, "k7", "k9"),
]
EXPORTS = {
    "replay": lambda game: game.to_html(),
    "picture": lambda game: game.to_svg(),
    "the other side's": lambda game: (game.to_html(side="imperial"), game.to_svg("imperial")),
    "notebook": saved_in_the_notebook,
    "a side's board in the notebook": lambda game: saved_in_the_notebook(game.board("chaos")),
    "widget state": lambda game: widget_state(game.board()),
    "a side's widget state": lambda game: widget_state(game.board("chaos")),
    "log": lambda game: (repr(game.log), game.log.to_pandas().to_csv()),
    "luck": lambda game: (repr(game.luck()), game.luck()._repr_html_()),
    "summary": repr,
}


@pytest.mark.parametrize(("make", "one", "other"), SECRETS)
@pytest.mark.parametrize("bots", [(), ("imperial",), ("imperial", "chaos")])
def test_what_is_made_to_be_shared_holds_no_secret_even_of_the_only_human(make, one, other, bots):
    games = make(one), make(other)
    for game in games:
        game.seats.update(dict.fromkeys(bots, "greedy"))
    for name, export in EXPORTS.items():
        assert export(games[0]) == export(games[1]), name


@pytest.mark.parametrize(("make", "one", "other"), SECRETS)
def test_a_side_may_ask_for_its_own_secrets(make, one, other):
    assert make(one).to_html(side="Chaos") != make(other).to_html(side="Chaos")
    assert face_down("ogre").to_svg("chaos") != face_down("orcs").to_svg("chaos")
    with pytest.raises(ValueError, match="no side 'blue'"):
        make(one).to_svg("blue")


GUEST_PROBES = [
    *PROBES,
    *({"type": name} for name in ("rules", "code", "review", "undo", "ask undo", "lift", "help")),
    *({"type": "act", "action": f"{verb} {hex}"} for verb in ("play", "x") for hex in ("k7", "k9")),
    *(
        {"type": "settings", "overlay": overlay, "auto_end": True, "show_odds": True}
        for overlay in ("cannon", "next", "threats")
    ),
]


def every_byte_sent_to_a_guest(game, side):
    """The page, and all that its socket hears before and after a battle with hands is given up."""
    link = game.invite(side)
    guest = Guest(link)
    for _ in range(2):
        for probe in GUEST_PROBES:
            guest.send(**probe)
        if game.turn and not game.outcome:
            game.resign("imperial")
            guest.catch_up()
    return [fetch(link.url + name).text for name in ("", "guest.js", "style.css")] + guest.heard


@pytest.mark.parametrize(("make", "one", "other"), SECRETS)
@pytest.mark.parametrize("side", ["imperial", None, "chaos"])
def test_no_byte_sent_to_a_guest_depends_on_another_sides_secret(make, one, other, side):
    sent = [every_byte_sent_to_a_guest(make(secret), side) for secret in (one, other)]
    assert (sent[0] == sent[1]) == (side != "chaos")


@pytest.mark.parametrize("side", ["imperial", None])
def test_no_byte_sent_to_a_guest_depends_on_the_seed_or_the_coming_cards(side):
    def sent(seed):
        guest = Guest(bm.Game(cards=["archers"], seed=seed).invite(side))
        for probe in GUEST_PROBES:
            guest.send(**probe)
        return guest.heard

    assert sent(1) == sent(2)


def test_a_guest_cannot_resign_to_see_the_face_down_units_and_then_play_on():
    game = face_down("ogre")
    guest = Guest(game.invite("imperial"))
    guest.send("resign")
    assert "refusal" in guest.send("undo")
    assert game.outcome


def test_the_only_human_can_still_print_their_own_hand():
    game = holding("k7")
    game.seats["imperial"] = "greedy"
    assert "Hand: orcs on k7" in str(game)


def units_shown(browser):
    return {piece["hex"]: piece["note"] for piece in browser.scene["pieces"] if piece["layer"] == 2}


def test_every_unit_is_revealed_once_all_are_down():
    game = bm.Game("plains", seed=0)
    browser = Browser(game.board(side="imperial"))
    reveals = [event for event in game.step() if event.kind == "reveal"]
    assert {unit for event in reveals for unit in event.units} == set(game.units)
    assert units_shown(browser) == {unit.hex: f"unit {unit.kind}" for unit in game.units}


def test_the_curtain_falls_whenever_the_decision_changes_hands():
    game = bm.Game("plains", seed=0)
    browser = Browser(game)
    assert (browser.scene["curtain"], browser.scene["setupTray"]) == ("chaos", None)
    assert "Pass the screen to Chaos" in browser.send("act", action="deploy ogre h7")["refusal"]
    browser.send("lift")
    browser.send("act", action="deploy ogre h7")
    assert (browser.scene["curtain"], units_shown(browser)) == ("imperial", {"h7": "face down"})
    browser.send("lift")
    browser.send("act", action="deploy cannon a7")
    browser.send("lift")
    assert units_shown(browser) == {"h7": "unit ogre", "a7": "face down"}
    # What stays in the notebook can be read by both, curtain or no curtain.
    assert "ogre" not in browser.board._repr_mimebundle_()[0]["text/plain"]
    game.undo()
    assert (browser.scene["curtain"], units_shown(browser)) == ("imperial", {"h7": "face down"})


@pytest.mark.parametrize(
    "options", [{"scenario": "altdorf"}, {"scenario": "plains", "chaos": "greedy"}]
)
def test_there_is_no_curtain_without_a_secret_and_two_people(options):
    scene = Browser(bm.Game(**options)).scene
    assert scene["curtain"] is None
    assert scene["setupTray"]


def test_handing_ones_side_to_the_computer_or_pressing_step_shows_nothing_of_the_others():
    game = bm.Game("plains", seed=0)
    browser = Browser(game)
    game.deploy("ogre", "h7")
    assert "Pass the screen to Imperial" in browser.send("step")["refusal"]
    browser.send("lift")
    browser.send("seat", side="imperial", seat="greedy")
    assert (browser.scene["curtain"], units_shown(browser)["h7"]) == ("chaos", "face down")
    assert "og ogre" not in browser.board._repr_mimebundle_()[0]["text/plain"]
    browser.send("lift")
    browser.send("act", action="deploy orcs h8")
    assert (browser.scene["curtain"], units_shown(browser)["h7"]) == (None, "unit ogre")


def test_a_sides_board_plays_only_that_side():
    game = bm.Game(cards=["orcs", "archers"], seed=0)
    imperial, chaos = (Browser(game.board(side=side)) for side in ("imperial", "Chaos"))
    assert imperial.scene["offers"] == imperial.scene["buttons"] == []
    for command in [{"type": "act", "action": "end turn"}, {"type": "step"}, {"type": "hint"}]:
        assert "not from this board" in imperial.send(**command)["refusal"]
    chaos.send("act", action="move g11 g10")
    assert (imperial.scene["canUndo"], chaos.scene["canUndo"]) == (False, True)
    assert "refusal" in imperial.send("undo")
    imperial.send("resign")
    assert game.outcome.winner == "chaos"
    with pytest.raises(ValueError, match="no side 'blue'"):
        game.board(side="blue")
