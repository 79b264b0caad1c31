"""One battery of checks, over every combination of modules in every built-in scenario."""

import json
import random
from collections import Counter
from itertools import combinations

import pytest

import bm_widget as bm
from bm_widget.engine.view import View

from helpers import Browser, snapshot, strictly

OTHERS = ("siege", "control_points", "ruin_guards")
COMBINATIONS = {
    "+".join([f"hands {method}" if method else "deck", *others]): [
        *([bm.Hands(method)] if method else []),
        *others,
    ]
    for method in (None, 1, 2)
    for size in range(4)
    for others in combinations(OTHERS, size)
}
INFANTRY_ONLY = ("tower", "turret", "wall")
ENEMY = {"imperial": "chaos", "chaos": "imperial"}

# A scenario's own modules are always on, so in it some combinations are one and the same.
CASES = {
    (key, name): modules
    for key in bm.scenarios()
    for own in [{module.name for module in bm.scenario(key).modules}]
    for name, modules in COMBINATIONS.items()
    if all(module in name for module in own)
}


def test_the_cases_are_24_combinations_in_each_scenario():
    assert len(COMBINATIONS) == 24
    counts = Counter(key for key, _ in CASES)
    assert (counts["borderlands"], counts["castle"], counts["reckoning"]) == (24, 12, 2)
    assert counts.keys() == set(bm.scenarios())


def check_the_units(game, wounds, events):
    assert len({unit.hex for unit in game.units}) == len(game.units)
    healed = {event.unit.id for event in events if event.kind == "heal"}
    for unit in game.units + game.off_board:
        assert unit.id in healed or unit.wounds >= wounds.get(unit.id, 0)
        assert 0 <= unit.wounds < unit.figures.lives
        wounds[unit.id] = unit.wounds
    for unit in game.units:
        assert game.unit_at(unit.hex) == unit
        terrain = game.terrain_at(unit.hex)
        assert terrain not in ("river", "marsh", "gate")
        assert terrain not in INFANTRY_ONLY or unit.figures.unit_class == "infantry"


def check_the_cards(game):
    """Every living unit has all its copies, in one pile or another."""
    notes, copies = game.notes("hands"), {1: 3, 2: 1}[game.module("hands").method]
    for side in ENEMY if notes.next else ():
        piles = getattr(notes, side)
        cards = Counter(piles.draw + piles.hand + piles.played + piles.discards + piles.aside)
        for unit in game.units + game.off_board:
            assert unit.side != side or cards[unit.id] == copies


def all_that_is_shown(game, side):
    board, seen = game.board(side=side), []
    if game.to_act == side:
        view = View(game._engine)
        seen = [view.hand, view.status, view.notes("hands"), view.actions, game.hint()]
    shown = repr([board._scene, board._repr_mimebundle_()[0]["text/plain"], game.log, seen])
    board.close()
    return shown


def check_the_secret(game, side):
    """Swap a card in the side's hand for one in its pile: only its own board may tell."""
    plain, swapped = game.copy(), game.copy()
    notes = game.notes("hands")
    piles = getattr(notes, side)
    if others := [card for card in piles.draw if piles.hand and card != piles.hand[0]]:
        draw = [*piles.draw, piles.hand[0]]
        draw.remove(others[0])
        piles = piles._replace(hand=(others[0], *piles.hand[1:]), draw=tuple(sorted(draw)))
        state = swapped._engine.context.state
        state.notes = {**state.notes, "hands": notes._replace(**{side: piles})}
        assert all_that_is_shown(plain, ENEMY[side]) == all_that_is_shown(swapped, ENEMY[side])
        assert swapped.board(side=side)._scene != plain.board(side=side)._scene


@pytest.mark.parametrize(("key", "name"), CASES)
def test_a_game_holds_together_to_its_end(key, name, tmp_path):
    """Half at random until every module has had its say, and then by greedy."""
    chance, wounds = random.Random(key + name), {}
    game = bm.Game(key, modules=CASES[key, name], seed=chance.getrandbits(32))
    for count in range(10_000):
        if game.outcome or game.turn >= 20:
            break
        actions = game.actions
        assert game.to_act
        assert len(set(actions)) == len(actions) > 0
        assert "end turn" not in actions[:-1]
        action = chance.choice(actions) if chance.random() < 0.5 else game.hint("greedy")
        check_the_units(game, wounds, game.act(str(action).upper().replace(" ", "_")))
        if "hands" in name:
            check_the_cards(game)
            if game.turn and game.to_act and count % 61 == 60:
                check_the_secret(game, chance.choice([*ENEMY]))

    game.save(tmp_path / "game.json")
    loaded = bm.load(tmp_path / "game.json")
    assert loaded.play(turns=2) == game.play(turns=2)
    assert snapshot(loaded) == snapshot(game)
    game.play()
    assert game.outcome


@pytest.mark.parametrize("name", COMBINATIONS)
def test_every_scene_is_strict_json_and_small(name):
    key = random.Random(name).choice([key for key, other in CASES if other == name])
    game = bm.Game(key, modules=CASES[key, name], chaos="greedy", seed=1)
    browser = Browser(game)
    while not game.outcome and game.turn < 24:
        game.step() if game.turn % 3 else game.act(game.hint("greedy"))
        strictly(scene := browser.scene)
        assert len(json.dumps(scene)) < 30_000
        assert scene["fault"] == ""
        for piece in scene["pieces"]:
            assert set(piece["sprites"]) <= browser.state["_sheet"]["sprites"].keys()
        offered = {each["action"] for part in ("offers", "buttons", "hand") for each in scene[part]}
        assert scene["setupTray"] or set(game.actions) <= offered
