"""Games in which a kind was never fielded say nothing about its price, or its other stats."""

import bm_widget as bm

# Chaos has 5 points to spend, so it can never buy trolls at 6 or more.
SHOP = bm.Scenario(
    map=bm.Map.open(4, 6), armies=[bm.Army("imperial", {"men-at-arms": 1})], max_points=5
)


def with_trolls(**stats):
    trolls = {"side": "chaos", "combat": 30, "points": 6} | stats
    return {
        "scenario": SHOP,
        "rules": bm.Rules().replace(units={"trolls": trolls}, deck={"trolls": 20}),
    }


def words(result):
    return " ".join(repr(result).split())


def test_a_price_at_which_nobody_bought_it_is_not_the_fairest():
    sweep = bm.sweep(lambda points: with_trolls(points=points), [5, 6, 9], n=20, seed=0)
    assert min(sweep[6].wins["chaos"], sweep[6].wins["imperial"]) > sweep[5].wins["imperial"]
    assert (sweep.fairest, sweep.all_fairest) == (5, [5])
    assert "With 6 or 9, no army had any trolls" in words(sweep)
    assert "bm.price" in words(sweep)
    assert "trolls in a game" in words(sweep)
    assert bm.compare(cheap=sweep[5], dear=sweep[9]).all_fairest == ["cheap"]


def test_no_value_is_the_fairest_if_the_kind_was_never_fielded():
    sweep = bm.sweep(lambda combat: with_trolls(combat=combat), [2, 3], n=5, seed=0)
    assert sweep.fairest is None
    assert "With 2 or 3, no army had any trolls" in words(sweep)
    assert "best balanced" not in words(sweep)
