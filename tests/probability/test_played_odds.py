"""The odds shown, against counting by hand and against the dice that are rolled."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import sqrt

import pytest

import bm_widget as bm
from bm_widget.probability.exact import percent

from helpers import kinds, position, snapshot

FACES = ["skull"] * 3 + ["shield"] + ["blank"] * 2


def hits_by_counting(attack, defence):
    """Every way that the dice can fall, one by one."""
    skulls = Counter(roll.count("skull") for roll in product(FACES, repeat=attack))
    shields = Counter(roll.count("shield") for roll in product(FACES, repeat=defence))
    hits = Counter()
    for (skull, skull_ways), (shield, shield_ways) in product(skulls.items(), shields.items()):
        hits[max(0, skull - shield)] += Fraction(skull_ways * shield_ways, 6 ** (attack + defence))
    return hits


def is_plausible(count, trials, chance):
    return abs(count - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize(
    ("kind", "attack", "enemy", "defence"),
    [
        ("goblins", 2, "lord knights", 5),
        ("orcs", 3, "archers", 3),
        ("champions of chaos", 5, "cannon", 2),
    ],
)
def test_attack_odds_match_a_count_of_every_roll(kind, attack, enemy, defence):
    odds = position({"c7": kind, "d7": bm.Unit(enemy, wounds=1)}, kind).odds("c7", "d7")
    expected = hits_by_counting(attack, defence)
    assert {hits: odds.hits.pmf(hits) for hits in odds.hits.outcomes} == expected
    assert odds.kill == 1 - expected[0] - expected[1]


def test_three_dice_against_three():
    odds = position({"c7": "orcs", "d7": "archers"}, "orcs").odds("c7", "d7")
    hits = odds.hits
    figures = [odds.kill, hits.pmf(2), hits.cdf(1), hits.at_least(2), hits.sf(2), hits.mean()]
    assert repr(figures) == "[125/1728, 25/96, 1153/1728, 575/1728, 125/1728, 35/32]"


def test_a_charge_on_the_tower():
    tower = bm.Scenario(
        units={
            "c7": "imperial knights",
            "d7": bm.Unit("orcs", wounds=1),
            "a12": bm.Unit("goblins", elite=True),
        },
        terrain={"d7": "tower", "b5": "marsh", "g6": "ditch e se sw w"},
        hedges=[("h8", "g8")],
    )
    game = bm.Game(tower, cards=["imperial knights: charge"], seed=0)
    odds = game.odds("c7", "d7")
    assert (odds.attack_dice, odds.defence_dice, odds.kill) == (4, 4, Fraction(3175, 6912))
    assert [modifier.name for modifier in odds.modifiers] == ["charge", "tower"]
    game.attack("c7", "d7", skulls=3, shields=1)
    assert game.unit_at("d7") is None


@pytest.mark.parametrize(
    ("explosions", "chances"),
    [(3, "1 7/10 7/15 7/24 1/6 1/12 1/30 1/120 0"), (2, "1 7/9 7/12 5/12 5/18 1/6 1/12 1/36 0")],
)
def test_the_cannon_hits_as_the_table_says(explosions, chances):
    targets = [f"{letter}7" for letter in "bcdefghij"]
    rules = bm.Rules().replace(cannon_tiles={"explosion": explosions})
    game = position({"a7": "cannon"} | dict.fromkeys(targets, "orcs"), "cannon", rules=rules)
    assert [game.odds("a7", hex).hit for hex in targets] == list(map(Fraction, chances.split()))


@pytest.mark.parametrize(("wounds", "fatal"), [(0, "e"), (2, "eb")])
def test_misfire_odds_match_a_count_of_the_first_two_tiles(wounds, fatal):
    draws = list(permutations("ffffbbbeee", 2))
    odds = position({"a7": bm.Unit("cannon", wounds=wounds), "e7": "orcs"}, "cannon").odds(
        "a7", "e7"
    )
    assert odds.misfire == Fraction(sum(first == "e" for first, _ in draws), len(draws))
    assert odds.cannon_destroyed == Fraction(
        sum(a == "e" and b in fatal for a, b in draws), len(draws)
    )


def test_played_attacks_and_their_faces_follow_the_odds():
    scenario = bm.Scenario({"c7": "chaos warriors", "d7": "archers"})
    rolls = [
        bm.Game(scenario, cards=["chaos warriors"], seed=seed).attack("c7", "d7")[0]
        for seed in range(3000)
    ]
    hits = Counter(roll.hits for roll in rolls)
    for number, chance in hits_by_counting(4, 3).items():
        assert is_plausible(hits[number], len(rolls), chance)
    for roll_of in (lambda roll: roll.attack_faces, lambda roll: roll.defence_faces):
        faces = Counter(face for roll in rolls for face in roll_of(roll))
        for face in set(FACES):
            assert is_plausible(faces[face], faces.total(), FACES.count(face) / 6)


def test_played_shots_follow_the_odds():
    scenario = bm.Scenario({"a7": "cannon", "e7": "orcs"})
    games = [bm.Game(scenario, cards=["cannon"], seed=seed) for seed in range(2000)]
    events = Counter(kind for game in games for kind in kinds(game.fire("a7", "e7")))
    assert is_plausible(events["hit"], len(games), 7 / 24)
    assert is_plausible(events["misfire"], len(games), 3 / 10)
    assert is_plausible(sum(game.unit_at("a7") is None for game in games), len(games), 1 / 15)


def test_a_chance_is_a_fraction_that_formats_as_a_number():
    kill = position({"c7": "orcs", "d7": "archers"}, "orcs").odds("c7", "d7").kill
    assert isinstance(kill, Fraction)
    assert f"{kill} {kill:.1%} {1 - kill:.3f} {kill:>9}" == "125/1728 7.2% 0.928  125/1728"


@pytest.mark.parametrize(
    ("chance", "places", "label"),
    [
        ("0", 0, "0%"),
        ("1", 1, "100%"),
        ("1/1000", 0, "<1%"),
        ("999/1000", 0, ">99%"),
        ("1/9999", 1, "<0.1%"),
        ("1/3", 1, "33.3%"),
        ("1/8", 0, "13%"),
        ("5/16", 1, "31.3%"),
    ],
)
def test_nothing_uncertain_is_labelled_0_or_100_per_cent(chance, places, label):
    assert percent(Fraction(chance), places) == label


@pytest.mark.parametrize(("target", "rule"), [("a1", "no_unit"), ("j6", "friendly_target")])
def test_odds_need_two_enemies(target, rule):
    with pytest.raises(bm.IllegalActionError) as caught:
        bm.Game().odds("i6", target)
    assert caught.value.rule == rule


def test_looking_changes_neither_the_game_nor_its_coming_dice():
    watched, left_alone = bm.Game(chaos="random", seed=5), bm.Game(chaos="random", seed=5)
    for _ in range(12):
        ours, theirs = (
            next(u.hex for u in watched.units if u.side == side) for side in ("imperial", "chaos")
        )
        watched.hint(), watched.odds(ours, theirs), watched.to_svg(), str(watched), watched.widget
        watched.copy().step()
        watched.step()
        left_alone.step()
    assert snapshot(watched) == snapshot(left_alone)
