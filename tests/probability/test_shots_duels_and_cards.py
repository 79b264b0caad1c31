from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import comb

import icepool
import numpy as np
import pytest
from scipy import stats

import bm_widget as bm

from helpers import position

SMALL_PILE = bm.Rules().replace(cannon_tiles={"flying": 2, "bouncing": 2, "explosion": 2})


def test_a_shot_over_empty_ground():
    shot = bm.cannon_odds(distance=4)
    assert repr([shot.hit, shot.misfire, shot.cannon_destroyed]) == "[7/24, 3/10, 1/15]"
    assert shot.ending.pmf("explodes on hex 2") == Fraction(7, 10) * Fraction(3, 9)
    assert (bm.cannon_odds(1).hit, bm.cannon_odds(1).misfire, bm.cannon_odds(200).hit) == (1, 0, 0)
    assert bm.cannon_odds(2, rules=SMALL_PILE).hit == Fraction(2, 3)


@pytest.mark.parametrize(
    "seen",
    [[], ["bouncing"], ["explosion"], ["flying", "bouncing"], ["flying", "flying", "explosion"]],
)
def test_a_shots_odds_at_each_tile_match_playing_out_every_order_of_the_pile(seen):
    units = {
        "a7": bm.Unit("cannon", wounds=2),
        "c7": "archers",
        "d7": bm.Unit("goblins", wounds=2),
        "e7": "orcs",
    }
    game = position(units, "cannon", rules=SMALL_PILE)
    orders = [
        o
        for o in permutations(["flying", "bouncing", "explosion"] * 2, 3)
        if [*o[: len(seen)]] == seen
    ]
    results = Counter()
    for order in orders:
        played = game.copy()
        events = played.fire("a7", "e7", tiles=order)
        results.update(
            (event.kind, getattr(getattr(event, "unit", None), "hex", ""))
            for event in events
            if event.kind in ("wound", "destroyed", "misfire")
        )

    def share(kind, hex=""):
        return Fraction(results[kind, hex], len(orders))

    game.force(tiles=seen)
    for action in ["fire a7 e7", "place b7", "place c7"][: len(seen)]:
        game.act(action)
    odds = game.odds("a7", "e7")
    assert (odds.hit, odds.misfire, odds.cannon_destroyed) == (
        share("destroyed", "e7"),
        share("misfire"),
        share("destroyed", "a7"),
    )
    ahead = [hex for hex in ("c7", "d7") if hex in odds.path]
    assert ahead
    assert [(risk.unit.hex, risk.destroyed, risk.wounded) for risk in odds.risks] == [
        (hex, share("destroyed", hex), share("wound", hex)) for hex in ahead
    ]


def test_the_default_path_goes_over_foes_and_round_friends():
    game = position({"c7": "cannon", "c8": "archers", "d8": "goblins", "c9": "orcs"}, "cannon")
    assert game.odds("c7", "c9").path == ("d8",)
    assert game.odds("c7", "c9", path=["c8"]).risks[0].unit.kind == "archers"
    with pytest.raises(bm.IllegalActionError, match="one step nearer"):
        game.odds("c7", "c9", path=["d7"])


def blow(attack, defence):
    return (attack @ icepool.Die([0, 1]) - defence @ icepool.Die({0: 5, 1: 1})).clip(0)


@pytest.mark.parametrize(
    ("first", "second", "dice", "lives"),
    [
        ("imperial knights", "orcs", (4, 3), (3, 3)),
        (bm.Unit("goblins", wounds=1, elite=True), "ogre", (3, 4), (2, 6)),
    ],
)
def test_the_duel_agrees_exactly_with_icepools_markov_chain(first, second, dice, lives):
    def strike(one, other, turn):
        if min(one, other) <= 0:
            return one, other, turn
        if turn == 0:
            return blow(*dice).map(lambda hits: (one, max(0, other - hits), 1))
        return blow(*dice[::-1]).map(lambda hits: (max(0, one - hits), other, 0))

    start, duel = icepool.Die([(*lives, 0)]), bm.duel_odds(first, second)

    def won(states):
        return states.map(lambda one, other, turn: other == 0, star=True).probability(True)

    assert (
        duel.first_wins == 1 - duel.second_wins == won(start.map(strike, star=True, repeat="inf"))
    )
    for blows in (1, 2, 5):
        after = start.map(strike, star=True, repeat=blows)
        assert duel.after(blows).pmf("first wins") == won(after)
        assert duel.after(blows).pmf((*lives, ["first", "second"][blows % 2])) == after.probability(
            (*lives, blows % 2)
        )


def test_the_duels_matrix_gives_its_answers_by_linear_algebra():
    duel = bm.duel_odds("imperial knights", "orcs")
    assert duel.states[0] == (3, 3, "first")
    assert {sum(row) for row in duel.matrix} == {1}
    matrix = np.array(duel.matrix, dtype=float)
    visits = np.linalg.inv(np.eye(18) - matrix[:18, :18])[0]
    assert float(duel.expected_blows) == pytest.approx(visits.sum())
    assert float(duel.first_wins) == pytest.approx(
        visits @ matrix[:18, duel.states.index("first wins")]
    )
    assert f"{duel.first_wins:.5f}" == "0.81427"
    assert duel.matrix.to_pandas().shape == (20, 20)


@pytest.mark.parametrize(
    ("kind", "cards"), [("orcs", 7), ("Ogre", 5), ("imperial lord", 11), ("chaos", 33)]
)
def test_deck_odds_agree_with_scipy(kind, cards):
    deck, points = bm.Deck(), range(61)
    pairs = [
        (deck.count(kind, draws=10), stats.hypergeom(59, cards, 10)),
        (deck.count(kind, draws=70, replace=True), stats.binom(70, cards / 59)),
        (deck.wait(kind), stats.nhypergeom(59, 59 - cards, 1, loc=1)),
    ]
    for ours, theirs in pairs:
        assert [*map(float, ours.pmf(points))] == pytest.approx(theirs.pmf(points))


def test_deck_odds_agree_exactly_with_icepool():
    ours, theirs = bm.Deck().count("orcs", draws=3), icepool.Deck({1: 7, 0: 52}).deal(3).sum()
    assert ours.pmf(range(4)) == [theirs.probability(k) for k in range(4)]
    assert ours.at_least(1) == Fraction(10409, 32509)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: bm.Deck().count("orcs", draws=60), "Did you mean replace=True"),
        (lambda: bm.Deck().count("orks"), "Did you mean 'orcs'"),
        (lambda: bm.Deck(bm.Rules().replace(deck={"ogre": 0})).wait("ogre"), "never ends"),
        (lambda: bm.duel_odds("cannon", "orcs"), "cannon_odds"),
        (
            lambda: bm.duel_odds("orcs", "orcs", rules=bm.Rules().replace(die={"skull": 0})),
            "never ends",
        ),
        (lambda: bm.cannon_odds(0), "from 1 to 200"),
    ],
)
def test_a_question_with_no_answer_says_why(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


def test_card_odds_count_the_cards_seen_so_far_and_the_reshuffle():
    game, left, orcs = bm.Game(seed=2), 59, 7
    for _ in range(59):
        left -= 1
        orcs -= "orcs" in game.card or game.card == "chaos army"
        drawn = min(3, left)
        missed = Fraction(comb(left - orcs, drawn), comb(left, drawn))
        missed *= Fraction(comb(52, 3 - drawn), comb(59, 3 - drawn))
        assert game.card_odds("orcs", within=3) == 1 - missed
        game.end_turn()


def test_card_odds_do_not_know_the_script():
    assert bm.Game(cards=["cannon", "ogre"]).card_odds("ogre") == Fraction(5, 59)


def test_luck_sets_the_hits_rolled_against_every_way_those_dice_could_fall():
    game = position(
        {"c7": "orcs", "d7": "lord knights", "b7": "archers"}, "orcs", "orcs", "archers"
    )
    for target in ("d7", "b7"):
        game.attack("c7", target, skulls=2, shields=0)
        game.end_turn()
    luck, first, second = game.luck(), blow(3, 5), blow(3, 3)
    assert (luck.chaos.attacks, luck["Chaos"].hits, luck.imperial.attacks) == (2, 4, 0)
    assert luck.chaos.expected == first.mean() + second.mean()
    totals = Counter()
    for one, other in product(range(4), repeat=2):
        totals[one + other] += first.probability(one) * second.probability(other)
    assert luck.chaos.at_least == sum(totals[k] for k in (4, 5, 6))
    assert luck.chaos.at_most == 1 - totals[5] - totals[6]
    assert "Chaos rolled 4 hits in 2 attacks" in str(luck)
    assert luck.to_pandas()["hits"].tolist() == [0, 4]


# An attack of 3 dice against 3 scores no hit 34% of the time: three running 3.8%, and four 1.3%.
@pytest.mark.parametrize(("misses", "verdict"), [(4, "unusually unlucky"), (3, "nothing unusual")])
def test_luck_says_how_unusual_it_is(misses, verdict):
    game = position(
        {"c7": "orcs", "d7": "archers"},
        *["orcs"] * misses,
        force={"skulls": [0] * misses, "shields": [0] * misses},
    )
    for _ in range(misses):
        game.attack("c7", "d7")
        game.end_turn()
    assert verdict in str(game.luck().chaos)
