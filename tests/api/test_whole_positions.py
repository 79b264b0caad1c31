"""`game.position` keeps the whole battle, and can always be played."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bm_widget as bm

from random_battles import decisions, random_game

pytestmark = pytest.mark.filterwarnings("ignore:No card of their own")


def standing(game):
    return sorted((u.hex, u.kind, u.wounds, u.elite) for u in game.units + game.off_board)


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_the_position_at_any_decision_can_be_played(seed):
    game = random_game(seed)
    for random in decisions(game, 50):
        if random.random() < 0.15:
            again = bm.Game(game.position, seed=0)
            assert (again.rules, again.modules) == (game.rules, game.modules)
            assert standing(again) == standing(game) or not game.card or "fight" in game.actions
            again.play(turns=1)


@pytest.mark.parametrize("module", ["ruin_guards", "control_points"])
def test_a_place_moves_off_the_terrain_that_the_players_lay_on_it(module):
    opening = {"ruin_guards": {"ruins": "g6"}, "control_points": {"points": ["g6"]}}
    game = bm.Game(bm.scenario("pitched").replace(opening=opening), modules=[module])
    game.act("lay tower g6")
    game.act("end terrain")
    again = bm.Game(game.position)
    for each in game, again:
        each.act("edge north")
    assert again.notes(module) == game.notes(module)
    assert "g6" not in str(again.notes(module))


def test_zones_that_a_module_lets_overlap_are_parted():
    units, army = {"f12": "archers", "g12": "men-at-arms"}, bm.Army("chaos", {"orcs": 3})
    game = bm.Game(bm.Scenario(units, armies=[army]), modules=["control_points"], seed=0)
    game.act("edge south")
    assert bm.Game(game.position).actions == game.actions
    game.step()
    assert standing(bm.Game(game.position)) == standing(game)


def test_a_unit_that_has_yet_to_win_its_objective_steps_back_from_it():
    start = bm.Scenario(
        {"c7": "archers", "k7": "orcs"},
        objectives={"imperial": "d7"},
        opening={"ruin_guards": {"guards": "d7"}},
    )
    game = bm.Game(start, modules=["ruin_guards"], cards=["archers"])
    game.move("c7", "d7")
    assert "fight" in game.actions
    assert "move c7 d7" in bm.Game(game.position).actions


def test_a_rounds_advances_are_not_made_twice():
    start = bm.Scenario(
        {"c7": "archers", "k7": "orcs"},
        opening={"control_points": {"points": ["g7"], "owners": {"g7": "imperial"}}},
    )
    game = bm.Game(start, modules=["control_points"], cards=["orcs"])
    assert "advance c7 f7" in bm.Game(game.position).actions
    game.act("pass")
    assert bm.Game(game.position).actions == game.actions


def test_it_keeps_house_rules_the_card_in_hand_and_those_to_come():
    house = bm.Rules().replace(units={"orcs": {"combat": 9}})
    start = bm.Scenario({"c7": "archers", "d7": "orcs"})
    game = bm.Game(start, rules=house, cards=["archers", "orcs", "archers: double move"])
    game.end_turn()
    again = bm.Game(game.position)
    assert (again.card, again.odds("d7", "c7").attack_dice) == ("orcs", 9)
    again.end_turn()
    assert again.card == "archers: double move"


def test_it_keeps_the_deck_so_that_no_card_comes_twice_before_the_shuffle():
    game = bm.Game(seed=1)
    for _ in range(20):
        game.act("end turn" if "end turn" in game.actions else game.actions[-1])
    again = bm.Game(game.position, seed=2)
    assert [again.card_odds(kind, 3) for kind in game.rules.units] == [
        game.card_odds(kind, 3) for kind in game.rules.units
    ]
    while "reshuffle" not in [event.kind for event in again.log]:
        again.act("end turn" if "end turn" in again.actions else again.actions[-1])
    before, after = ([e.card for e in each.log if e.kind == "card"] for each in (game, again))
    assert Counter(before + after[1:-1]) == dict(game.rules.deck)


def test_it_can_be_played_by_other_rules_and_with_hands():
    game = bm.Game(cards=["orcs"], force={"card": ["ogre"]})
    game.end_turn()
    assert bm.Game(game.position, rules=bm.Rules().replace(deck={"ogre": 0})).card == "ogre"
    assert bm.Game(game.position, modules=["hands"]).hand


BESIEGED = bm.Scenario(
    {"c7": "archers", "h7": "wolf riders"},
    reserves=["goblins", "orcs", bm.Unit("orcs", wounds=1)],
    modules=["siege", "control_points", "ruin_guards"],
    opening={
        "siege": {"courtyard": ["c7", "c8"], "siege_towers": ["Reserve 3"]},
        "ruin_guards": {"artefacts": {"reserve 2": 2}},
    },
)


@pytest.mark.parametrize(
    "carried",
    [
        lambda start: start,
        lambda start: bm.Game(start).position,
        lambda start: bm.Scenario.loads(start.dumps()),
        lambda start: start.remove("goblins"),
        lambda start: start.edit().scenario,
    ],
)
def test_a_reserve_keeps_its_siege_tower_and_artefacts(carried):
    game = bm.Game(carried(BESIEGED))
    fresh, hurt = (unit.id for unit in game.off_board if unit.kind == "orcs")
    assert game.notes("siege").siege_towers == (hurt,)
    assert game.notes("ruin_guards").artefacts == {fresh: 2}
    assert game.to_svg() != game.scenario.to_svg()


def test_a_draft_keeps_them_too_and_the_rules_and_cards(tmp_path):
    start = BESIEGED.replace(rules={"units": {"orcs": {"combat": 4}}}, cards="orcs", played="ogre")
    start.edit(autosave=tmp_path / "draft.json")
    assert bm.load(tmp_path / "draft.json").scenario == start


def test_a_reserve_that_is_not_there_is_a_fault():
    with pytest.raises(bm.ScenarioError, match="artefacts, reserve 4: There is no unit"):
        bm.Game(BESIEGED.replace(opening={"ruin_guards": {"artefacts": {"reserve 4": 1}}}))


def test_it_keeps_the_cards_of_reserves_in_their_piles():
    def piles(game):
        names = {
            unit.id: (unit.hex, unit.kind, unit.wounds) for unit in game.units + game.off_board
        }
        chaos = game.notes("hands").chaos
        return [sorted(names[card] for card in pile) for pile in chaos[:5]]

    game = bm.Game(BESIEGED, modules=["hands"], force={"hand": ["c7", "orcs", "goblins"]}, seed=0)
    assert game.notes("hands").chaos.aside
    assert piles(bm.Game(game.position, seed=1)) == piles(game)


def test_it_tells_no_seed_or_forced_outcome_and_a_samples_no_card_to_come():
    def spy(view, actions):
        seen.append(view.sample().position.cards)
        return actions[-1]

    seen = []
    one, other = (
        bm.Game(cards=["orcs"], seed=seed, force={"card": [card], "skulls": [seed]})
        for seed, card in [(1, "ogre"), (2, "cannon")]
    )
    assert one.position == other.position
    bm.Game(cards=["orcs", "archers", "ogre"], chaos=spy)
    assert set(seen) == {("orcs",)}
