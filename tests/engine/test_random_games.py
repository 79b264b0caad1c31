"""What must hold in any base game, on any ground, whatever is played."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bm_widget as bm

from helpers import refusal, snapshot, strictly

SMALL = bm.Map(". . . . . .\n. . ~ . . .\nr r F r r r\n. . ~ . . .\n. . . . . .")
HEXES = list(SMALL)
OPEN = [hex for hex in SMALL if SMALL[hex] == "open"]
KINDS = bm.Rules().units
BASE_GAME = [key for key in bm.scenarios() if not bm.scenario(key).modules]
BOUGHT = bm.scenario("pitched").replace(max_points=20, deployment="hidden")
SETTING_UP = ["deploy", "deploy ogre", "lay", "lay tower", "lay ditch", "lay hedge", "buy", "edge"]
TILES = ["marsh", "tower", "ditch e se", "ditch w nw ne"]


@st.composite
def skirmishes(draw):
    """A small, crowded field, so that random play soon comes to blows."""
    terrain = draw(st.dictionaries(st.sampled_from(OPEN), st.sampled_from(TILES), max_size=5))
    hedges = [
        (hex, SMALL.neighbours(hex)[0]) for hex in draw(st.lists(st.sampled_from(OPEN), max_size=3))
    ]
    free = [
        hex for hex in SMALL if SMALL[hex] != "river" and terrain.get(hex) not in ("marsh", "tower")
    ]
    kinds = ["cannon", "ogre", *draw(st.lists(st.sampled_from(list(KINDS)), max_size=10))]
    units = {
        hex: bm.Unit(kind, wounds=draw(st.integers(0, 2)), elite=draw(st.booleans()))
        for hex, kind in zip(draw(st.permutations(free)), kinds, strict=False)
    }
    objectives = {"chaos": [hex for hex in terrain if terrain[hex] == "tower"]}
    return bm.Scenario(units, terrain=terrain, hedges=hedges, map=SMALL, objectives=objectives)


games = st.builds(
    bm.Game,
    skirmishes() | st.sampled_from([*BASE_GAME, BOUGHT]),
    seed=st.integers(),
    chaos=st.sampled_from(["human", "human", "random", "greedy"]),
)
randoms = st.randoms(use_true_random=True)


def wander(game, random, actions):
    """Play at random, and pause before each action."""
    for _ in range(actions):
        if game.outcome:
            return
        yield
        game.act(random.choice(game.actions))


@given(games, randoms)
def test_units_never_share_a_hex_heal_or_stand_where_they_may_not(game, random):
    wounds = {unit.id: unit.wounds for unit in game.units}
    for _ in wander(game, random, 150):
        assert len({unit.hex for unit in game.units}) == len(game.units)
        for unit in game.units:
            assert game.unit_at(unit.hex) == unit
            assert wounds.get(unit.id, 0) <= unit.wounds < unit.figures.lives
            assert game.terrain_at(unit.hex) not in ("river", "marsh")
            assert game.terrain_at(unit.hex) != "tower" or unit.figures.unit_class == "infantry"
        wounds = {unit.id: unit.wounds for unit in game.units}


@given(games, randoms)
def test_every_offered_action_is_accepted_and_reads_back_from_its_text(game, random):
    for _ in wander(game, random, 12):
        assert len(set(game.actions)) == len(game.actions) > 0
        assert "end turn" not in game.actions[:-1]
        assert game.actions[-1].verb.split()[0] in ("end", "place", "deploy", "edge", "buy")
        assert game.hint() in game.actions
        for action in game.actions if game.turn else random.choices(game.actions, k=8):
            assert game.copy().act(action) == game.copy().act(str(action).upper().replace(" ", "_"))


@given(games, randoms)
def test_anything_else_is_refused_with_a_reason_and_changes_nothing(game, random):
    twin = game.copy()
    for _ in range(25):
        if game.outcome:
            break
        hexes = [unit.hex for unit in game.units] * 3 + HEXES + ["z9"]
        actors = [action.split()[1] for action in game.actions if action.verb == "move"] + hexes[:5]
        for verb in ("move", "move", "attack", "fire", "place", "activate", *SETTING_UP):
            origin = random.choice(actors) if verb in ("move", "attack", "fire") else ""
            attempt = " ".join(f"{verb} {origin} {random.choice(hexes)}".split())
            if attempt not in game.actions:
                error = refusal(game, attempt)
                assert error.rule
                assert str(error).endswith(".")
        action = random.choice(game.actions)
        assert game.act(action) == twin.act(action)


@given(games, randoms, st.integers(0, 60))
def test_a_copy_an_undo_and_a_save_all_go_on_identically(tmp_path_factory, game, random, length):
    for _ in wander(game, random, length):
        pass
    path = tmp_path_factory.getbasetemp() / "random.json"
    game.save(path)
    undone = game.copy()
    for _ in [*wander(undone, random, 10)]:
        undone.undo()
    twins = [game.copy(), undone, bm.load(path)]
    for _ in range(40):
        assert all(snapshot(twin) == snapshot(game) for twin in twins)
        if game.outcome:
            break
        action = random.choice(game.actions)
        for each in [game, *twins]:
            each.act(action)


@pytest.mark.parametrize("value", [{1}, float("nan"), 2**60, {"1": 0}, {1: 0}, [b""]])
def test_the_check_for_strict_json_can_fail(value):
    with pytest.raises(AssertionError):
        strictly(value)


@given(games, randoms)
def test_every_trait_is_strict_json_and_names_only_what_the_sheet_has(game, random):
    board = game.widget
    state = board.get_state()
    strictly({key: value for key, value in state.items() if key != "_dom_classes"})
    sheet = state["_sheet"]
    for _ in wander(game, random, 30):
        with suppress(bm.IllegalActionError):
            board.overlay = random.choice([None, "cannon", "next", "threats"])
            random.choice([game.undo, game.step, *[game.hint] * 4])()
        scene = board.get_state("_scene")["_scene"]
        strictly(scene)
        assert len(json.dumps(scene)) < 30_000
        for piece in scene["pieces"] + [
            piece for entry in scene["log"] for piece in entry.get("add", [])
        ]:
            assert set(piece["sprites"]) <= sheet["sprites"].keys()
            assert piece.get("note", "open") in sheet["notes"]
        if game.outcome:
            break
    board.close()
