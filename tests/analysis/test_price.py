"""`bm.price`, in a quick skirmish. benchmarks/price.py tries it in a whole battle."""

import itertools
import math
import pickle
import random

import pytest
from scipy import stats

import bm_widget as bm
from bm_widget.analysis.margin import luck_of, margin_of
from bm_widget.probability.intervals import mean_interval, ratio_interval

SKIRMISH = bm.Scenario(
    {"c7": "men-at-arms", "c8": "archers", "d9": "men-at-arms"}
    | {"e7": "orcs", "e8": "orcs", "f9": "beastmen"}
)
ORC_CARDS = 6  # The boxed deck shows the orcs on 3 + 2 + 1 cards.


def house(cards=ORC_CARDS, **changes):
    """Rules with trolls, which are orcs but for the changes, and have cards of their own."""
    trolls = {**bm.Rules().units["orcs"], "in_box": 0, **changes}
    return bm.Rules().replace(units={"trolls": trolls}, deck={"trolls": cards})


def price_of(rules, n=40, **options):
    defaults = {"like": "orcs", "scenario": SKIRMISH, "seed": 0, "n_jobs": 1}
    return bm.price("trolls", rules=rules, n=n, **defaults | options)


def words(price):
    return " ".join(repr(price).split())


def test_a_twin_on_the_same_cards_gets_exactly_the_same_price_whatever_it_was_guessed_to_cost():
    price = price_of(house(0, acts_with="orcs", points=90))
    assert (price.low, price.value, price.high, price.doubt) == (5, 5, 5, "")


def test_a_kind_with_no_card_is_priced_on_the_cards_of_the_other_and_says_so():
    with pytest.warns(UserWarning, match="No card of their own"):
        rules = house(0)
    price = price_of(rules)
    assert price.value == 5
    assert "No card shows the trolls, so those of the orcs were used." in words(price)


def test_a_twin_with_as_many_cards_of_its_own_costs_the_same_and_dice_and_cards_cost_more():
    twin = price_of(house(), 120, level=0.999)
    assert 3 < twin.low < 5 < twin.high < 9
    assert price_of(house(combat=1)).high < 5 < price_of(house(combat=5)).low
    assert price_of(house(1)).high < 5 < price_of(house(18)).low


@pytest.mark.parametrize("mirror", [False, True])
def test_it_takes_the_places_of_one_side_whichever_fields_the_other_kind(mirror):
    scenario = SKIRMISH.swap("men-at-arms", bm.Unit("orcs", side="imperial"))
    if not mirror:
        scenario = scenario.swap("e7", "goblins").swap("e8", "goblins")
    seen = set()

    def spy(view, actions):
        seen.add(tuple(sorted(u.figures.label for u in view.units if u.kind in ("orcs", "trolls"))))
        return "end turn"

    price_of(house(), 20, scenario=scenario, imperial=spy, chaos=spy, max_turns=1)
    orcs, trolls = ("orcs for imperial",) * 2, ("trolls for imperial",) * 2
    versions = {orcs, ("orcs", "orcs", *orcs), (*orcs, "trolls", "trolls")}
    assert seen == (versions if mirror else {(), orcs, trolls})


def test_it_shows_its_figures_and_can_be_pickled():
    price = price_of(house(2), like=None)
    assert (price.kind, price.like, price.n, price.seed) == ("trolls", "orcs", 40, 0)
    assert f"{price:.1f} points ({price.low:.1f} to {price.high:.1f})" == str(price)
    assert f"{price}, if one unit of orcs costs 5." in words(price)
    assert "orcs 7 ~" in words(price)
    assert "trolls 3 ~" in words(price)
    assert pickle.loads(pickle.dumps(price)).to_svg() == price.to_svg()


def test_any_number_of_workers_gives_the_same_price():
    one, two = (price_of(house(combat=4), 30, n_jobs=jobs) for jobs in (1, 2))
    assert (one.low, one.value, one.high, repr(one)) == (two.low, two.value, two.high, repr(two))


def test_each_round_fields_all_three_versions_and_draws_their_cards_in_one_order():
    games = {}

    def spy(view, actions):
        kinds = tuple(sorted(unit.kind for unit in view.units if unit.side == "chaos"))
        if view.turn == 1 and view.to_act:
            games["now"] = games.setdefault(kinds, [])
            games["now"].append([])
        drawn = [event.card for event in view.log if event.kind in ("card", "card removed")]
        games["now"][-1][:] = drawn
        return "end turn"

    price_of(house(), 20, imperial=spy, chaos=spy, max_turns=6)
    del games["now"]
    assert [*games] == [("beastmen", *units) for units in ((), ("orcs",) * 2, ("trolls",) * 2)]
    for cards in zip(*games.values(), strict=True):
        assert all(len(set(same_draw)) == 1 for same_draw in zip(*cards, strict=False))
    assert len({tuple(cards) for cards in games["beastmen",]}) == 20


@pytest.mark.parametrize(
    ("changes", "options", "low", "doubt"),
    [
        ({}, {"scenario": SKIRMISH.replace(turn_limit=1)}, -math.inf, "too little difference"),
        ({"combat": 30, "lives": 30}, {}, 5, "Chaos wins nearly every game"),
    ],
)
def test_it_says_when_the_games_cannot_tell(changes, options, low, doubt):
    price = price_of(house(**changes), **options)
    assert math.isnan(price.value)
    assert (price.low, price.high) == (low, math.inf)
    assert "These games cannot tell the price" in words(price)
    assert doubt in price.doubt
    assert str(price) == ("more than 5 points" if low == 5 else "unknown")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"like": "orks"}, "orcs"),
        ({"like": "goblins"}, "has no goblins.*orcs or beastmen"),
        ({"scenario": SKIRMISH.remove("beastmen")}, "no other unit"),
        ({"scenario": bm.scenario("pitched").replace(max_points=30)}, "buys its army"),
        ({"rules": house().replace(units={"orcs": {"points": 0}})}, "cost no points"),
        ({"n": 19}, "20"),
        ({"level": 95}, "between 0 and 1"),
        (
            {
                "rules": house(**{"class": "cavalry"}),
                "scenario": SKIRMISH.replace(terrain={"e7": "tower"}),
            },
            "(?s)e7.*take the places of the orcs",
        ),
    ],
)
def test_what_cannot_be_priced_is_refused_before_any_game(options, message):
    with pytest.raises(ValueError, match=message):
        price_of(**{"rules": house(), "chaos": lambda view, actions: 1 / 0} | options)


def test_an_interrupt_gives_the_price_from_the_finished_rounds(capsys):
    turns = itertools.count()

    class Interrupt(bm.Module):
        def after_turn(self, play):
            if next(turns) == 1000:
                raise KeyboardInterrupt

    price = price_of(house(), 1000, modules=[Interrupt()])
    assert price.interrupted
    assert f"first {price.n} of its 1,000 rounds" in capsys.readouterr().out
    assert price.value == price_of(house(), price.n).value


def test_a_game_that_fails_can_be_replayed():
    def fails_with_trolls(view, actions):
        return actions[-1 // all(unit.kind != "trolls" for unit in view.units)]

    with pytest.raises(bm.StudyError) as caught:
        price_of(house(), chaos=fails_with_trolls, max_turns=9)
    assert caught.value.replay().unit_at("e7").kind == "trolls"


def luck_in(game):
    return luck_of("imperial", game.log, bm.Rules()._ruleset)


@pytest.mark.parametrize(
    ("wounds", "rerolls", "sixteenths"),
    # With a reroll, half of the rolls that have a miss gain a skull.
    [(0, 0, [2, 6, 6, 2]), (2, 0, [2, 6, 6, 2]), (0, 1, [1, 4, 6, 5])],
)
def test_the_luck_of_an_attack_has_a_mean_of_zero(wounds, rerolls, sixteenths):
    position = bm.Scenario(
        {"c7": "men-at-arms", "d7": bm.Unit("goblins", wounds=wounds)},
        rules={"units": {"men-at-arms": {"rerolls": rerolls}}},
    )
    lucks, mean = {}, 0
    for skulls, shields in itertools.product(range(4), range(3)):
        game = bm.Game(position, cards=["imperial army"])
        game.attack("c7", "d7", skulls=skulls, shields=shields)
        lucks[skulls, shields] = luck = luck_in(game)
        mean += luck * sixteenths[skulls] / 16 * stats.binom.pmf(shields, 2, 1 / 6)
    assert mean == pytest.approx(0, abs=1e-12)
    # A kill in place of a miss gains half the goblins' 4 points, and a sixth for each life.
    assert lucks[3, 0] - lucks[0, 0] == pytest.approx(2 + (3 - wounds) * 4 / 6)


def test_the_luck_of_a_shot_has_a_mean_of_zero():
    def luck(tiles):
        position = bm.Scenario({"c7": "cannon", "e7": "orcs", "l1": "orcs"})
        game = bm.Game(position, cards=["cannon", "cannon"])
        game.fire("c7", "e7", path=["d7"], tiles=tiles)
        return luck_in(game)

    # Seven tiles in ten let the ball through, to destroy 5 points.
    assert luck(["flying"]) == pytest.approx(5 * 0.3)
    assert luck(["explosion", "flying"]) == pytest.approx(-5 * 0.7)


def test_the_margin_counts_both_armies_until_one_has_lost():
    game = bm.Game(SKIRMISH.swap("e7", bm.Unit("orcs", wounds=2)), seed=0)
    orcs = 1 + 2 / 3
    assert margin_of("chaos", "orcs", game) == pytest.approx((5 * orcs + 4 - 14, orcs))
    game.resign("chaos")
    assert margin_of("chaos", "orcs", game) == (-14, 0)


def test_the_ends_of_a_ratios_interval_are_where_a_t_test_starts_to_reject():
    chance = random.Random(0)
    bottoms = [chance.gauss(4, 5) for _ in range(20)]
    tops = [2 * bottom + chance.gauss(0, 5) for bottom in bottoms]
    value, *ends = ratio_interval(tops, bottoms, 0.9)
    assert value == pytest.approx(sum(tops) / sum(bottoms))
    assert ends[0] < value < ends[1]
    for end in ends:
        gaps = [top - end * bottom for top, bottom in zip(tops, bottoms, strict=True)]
        assert stats.ttest_1samp(gaps, 0).pvalue == pytest.approx(0.1, abs=1e-4)
    expected = stats.ttest_1samp(tops, 0).confidence_interval(0.99)
    assert mean_interval(tops, 0.99) == pytest.approx(expected, abs=0.01)
    assert ratio_interval(tops, [1, -1] * 9 + [1, 1], 0.9) is None
    assert ratio_interval(tops, [-bottom for bottom in bottoms], 0.9) is None
