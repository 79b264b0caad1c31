"""Who is credited with a module's harm, and how the figures are rounded."""

import pytest

import bm_widget as bm
from bm_widget import kit

from helpers import FIELD

UNITS = {"c7": "lord knights", "c8": "archers", "a7": "cannon", "d7": "orcs", "k1": "goblins"}


def by_kind(module, card, order, n=1, **force):
    """Of one turn, in which the order is given once."""
    field = bm.Scenario(UNITS, map=FIELD, turn_limit=1)
    game = bm.Game(field, modules=[module], cards=[card], force=force, seed=0)

    def bot(view, actions):
        return order if order in actions else actions[-1]

    return bm.simulate(game, n, seed=0, imperial=bot, n_jobs=1).by_kind


def harm(kinds):
    figures = {
        k: (v.wounds, v.kills, v.points_destroyed, v.friendly_wounds) for k, v in kinds.items()
    }
    return {kind: each for kind, each in figures.items() if any(each)}


@pytest.mark.parametrize("hook", ["on_blow", "after_attack"])
def test_harm_that_follows_a_blow_is_the_attackers_or_to_the_attacker_the_defenders(hook):
    def splash(self, play, blow):
        for hex, wounds in {"d7": 5, "c8": 1, "c7": 2}.items():
            play.wound(play.unit_at(hex), wounds)

    module = type("Splash", (bm.Module,), {hook: splash})()
    kinds = by_kind(module, "lord knights", "attack c7 d7", skulls=[1], shields=[0])
    # The orcs have 3 lives, and are worth 5 points.
    assert harm(kinds) == {"lord knights": (3, 1, 5, 1), "orcs": (2, 0, 0, 0)}


def test_harm_that_follows_a_tile_is_the_cannons():
    class Shrapnel(bm.Module):
        def on_cannon_tile(self, play, tile, hex):
            if hex == "d7":
                play.wound(play.unit_at("k1"), 2)

    kinds = by_kind(Shrapnel(), "cannon", "fire a7 d7", tiles=["flying", "flying"])
    assert harm(kinds) == {"cannon": (5, 1, 5, 0)}


def test_harm_by_an_extra_action_or_an_arrival_is_that_units():
    class Magic(bm.Module):
        def extra_actions(self, view, unit):
            yield kit.Option(kit.Action("zap", unit.hex), label="Zap")

        def on_extra_action(self, play, unit, option):
            play.wound(play.unit_at("k1"), 2)

        def on_arrival(self, play, unit, cause):
            play.wound(play.unit_at("k1"), 1)
            play.wound(unit, 1)

    assert harm(by_kind(Magic(), "archers", "zap c8")) == {"archers": (2, 0, 0, 0)}
    moved = by_kind(Magic(), "archers", "move c8 c9")
    assert (harm(moved), moved.uncredited_wounds) == ({"archers": (1, 0, 0, 0)}, 1)


def test_a_module_may_name_the_unit_and_other_harm_is_still_shown():
    class Weather(bm.Module):
        def after_turn(self, play):
            play.wound(play.unit_at("d7"), 1, by=play.unit_at("c8"))
            play.wound(play.unit_at("k1"), 2)

    kinds = by_kind(Weather(), "lord knights", "attack c7 d7", skulls=[0], shields=[0])
    assert (harm(kinds), kinds.uncredited_wounds) == ({"archers": (1, 0, 0, 0)}, 2)
    assert "2.00 more wounds" in " ".join(repr(kinds).split())


def test_every_life_lost_in_a_siege_is_credited_to_a_unit():
    game = bm.Game("castle", modules=[bm.Siege(retreats="everywhere")], seed=0)
    metrics = {
        "lives": lambda game: sum(unit.lives for unit in game.units + game.off_board),
        "crushed": lambda game: sum(e.wounds for e in game.log if e.kind == "retreat"),
    }
    study = bm.simulate(game, 4, seed=0, metrics=metrics)
    table, kinds = study.to_pandas(), study.by_kind.values()
    dealt = sum(each.fielded * (each.wounds + each.friendly_wounds) for each in kinds)
    assert table.crushed.sum() > 0
    assert dealt == pytest.approx(metrics["lives"](game) - table.lives.mean())


def test_what_nearly_always_or_hardly_ever_happens_is_not_rounded_to_always_or_never():
    games = iter(range(240))

    class Plague(bm.Module):
        def after_turn(self, play):
            victim, by = ("d7", None) if next(games) else ("k1", play.unit_at("c8"))
            play.wound(play.unit_at(victim), 3, by)

    rows = {
        line.split()[0]: line.split()
        for line in repr(by_kind(Plague(), "archers", "end turn", 240)).splitlines()
        if "%" in line
    }
    assert (rows["orcs"][3], rows["goblins"][3], rows["archers"][3]) == (">99%", "<1%", "0%")
    assert rows["archers"][6] == "<0.01"  # One kill in 240 games.
