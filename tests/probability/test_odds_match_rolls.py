"""Every figure for an attack, against a walk through each chance that the game would roll."""

from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import bm_widget as bm
from bm_widget import kit
from bm_widget.bots.evaluation.values import Evaluator
from bm_widget.bots.expert.values import attack_damage
from bm_widget.probability.exact import percent

from helpers import Browser, pmf, position, rolls_of

ORCS_AND_ARCHERS = {"c7": "orcs", "d7": "archers"}


class OwnDie(bm.Module):
    hook_order = -1  # Its die is rolled, and not the siege's.

    def __init__(self, faces, attack=0, defence=0, guard=None, change=None):
        self.faces, self.attack, self.defence = faces, attack, defence
        self.guard, self.change = guard, change

    def attack_faces(self, fight):
        return self.faces

    def defence_faces(self, fight):
        return self.guard

    def change_hits(self, fight, roll):
        return self.change and self.change(roll)

    def attack_bonus(self, fight):
        return self.attack

    def defence_bonus(self, fight):
        return self.defence


def chances(rolls, field):
    found = Counter()
    for share, attack, _ in rolls:
        found[getattr(attack, field)] += share
    return found


dice = st.tuples(*[st.integers(0, 4)] * 3).filter(any).map(lambda faces: bm.Die(*faces))
faces = st.dictionaries(
    st.sampled_from(["skull", "shield", "blank", "axe"]),
    st.tuples(st.integers(0, 9), st.booleans()),
    min_size=1,
    max_size=3,
).map(lambda die: [kit.Face(name, number, hits=hits) for name, (number, hits) in die.items()])
any_die = faces.filter(lambda die: any(face.number for face in die)) | st.none()
CHANGES = [
    None,
    lambda roll: min(roll.hits, 1),
    lambda roll: 2 * roll.skulls if roll.shields == 0 else None,
    lambda roll: bm.Distribution({roll.hits: 2, roll.shields + 2: 1 + roll.skulls}),
]
own_dice = st.builds(
    OwnDie, any_die, st.integers(-1, 1), st.integers(-1, 1), any_die, st.sampled_from(CHANGES)
)
stats = st.fixed_dictionaries(
    {
        "combat": st.integers(1, 2),
        "defence": st.none() | st.integers(0, 2),
        "rerolls": st.integers(0, 3),
    }
)


@st.composite
def house_rules(draw):
    return bm.Rules().replace(die=draw(dice), units={"orcs": draw(stats), "archers": draw(stats)})


@given(house_rules(), own_dice, st.integers(0, 2), st.sampled_from([{}, {"d7": "tower"}]))
def test_every_figure_for_an_attack_is_that_of_the_rolls(rules, module, wounds, terrain):
    units = {"c7": "orcs", "d7": bm.Unit("archers", wounds=wounds)}
    game = position(units, "orcs", terrain=terrain, rules=rules, modules=[module])
    rolls, odds, lives = [*rolls_of(game, "attack c7 d7")], game.odds("c7", "d7"), 3 - wounds
    hits, kill = chances(rolls, "hits"), sum(share for share, _, dead in rolls if dead)

    assert pmf(odds.hits) == hits
    assert pmf(odds.skulls) == chances(rolls, "skulls")
    assert pmf(odds.shields) == chances(rolls, "shields")
    assert odds.kill == kill

    browser = Browser(game)
    [card] = browser.scene["odds"]
    assert card["facts"][0][1:] == [percent(Fraction(kill), 1), str(kill)]
    shown = [label for label, _ in card["bars"]]
    assert len(shown) > max(hits)
    assert shown == [percent(Fraction(hits[n])) for n in range(len(shown))]

    first_rolls = (
        (share, attack.attack_faces[: odds.attack_dice - len(attack.rerolled)], attack)
        for share, attack, _ in rolls
    )
    one_die = sum(
        share * sum(face in attack.counted_faces for face in kept) / odds.attack_dice
        for share, kept, attack in first_rolls
    )
    assert f"({one_die})^" in str(odds.explain()).split("The defender's")[0]

    table, pair = game._match.engine.context, (game.unit_at("c7"), game.unit_at("d7"))
    greedy = Evaluator(table, "chaos")
    harm = sum(share * greedy.harm(pair[1], n) for n, share in hits.items())
    assert greedy.attack(*pair) == pytest.approx(harm)
    mean_wounds = sum(share * min(n, lives) for n, share in hits.items())
    assert attack_damage(table, *pair) == pytest.approx((mean_wounds, kill))

    game.attack("c7", "d7")
    assert pmf(game.luck().chaos.distribution) == hits


@given(house_rules(), own_dice, st.integers(0, 2))
def test_the_chance_to_be_driven_to_death_is_that_of_the_rolls(rules, module, wounds):
    assume(rules.die.blank)
    units = {"b7": "orcs", "a7": bm.Unit("archers", wounds=wounds)}  # Their backs are to the edge.
    modules = [module, bm.Siege(retreats="everywhere")]
    game = position(units, "orcs", rules=rules, modules=modules)
    kill = sum(share for share, _, dead in rolls_of(game, "attack b7 a7") if dead)
    assert game.odds("b7", "a7").kill == kill


@given(house_rules().filter(lambda rules: rules.die.skull))
def test_a_duel_is_that_of_the_rolls(rules):
    orcs, archers = (
        chances(rolls_of(position(ORCS_AND_ARCHERS, kind, rules=rules), action), "hits")
        for kind, action in [("orcs", "attack c7 d7"), ("archers", "attack d7 c7")]
    )

    @cache
    def orcs_win(own, other):
        """With those lives, over rounds of two blows. A round with no hit is played again."""
        onward = sum(
            first
            * second
            * (dealt >= other or (taken < own and orcs_win(own - taken, other - dealt)))
            for dealt, first in orcs.items()
            for taken, second in archers.items()
            if dealt or taken
        )
        return onward / (1 - orcs[0] * archers[0])

    assert bm.duel_odds("orcs", "archers", rules=rules).first_wins == orcs_win(3, 3)


@pytest.mark.parametrize("scale", [1, 3])
def test_three_skulls_in_four(scale, tmp_path):
    module = OwnDie((kit.Face("skull", 3 * scale, "skulls", True), kit.Face("blank", scale)))
    game = position(ORCS_AND_ARCHERS, "orcs", modules=[module])
    odds = game.odds("c7", "d7")
    assert odds.skulls.mean() == Fraction(9, 4)
    assert odds.kill == Fraction(3, 4) ** 3 * Fraction(5, 6) ** 3
    assert f"on {3 * scale} of its {4 * scale} faces" in str(odds.explain())

    game.attack("c7", "d7")
    game.end_turn()
    game.save(tmp_path / "game.json")
    later = bm.load(tmp_path / "game.json", modules=[module])
    assert later.luck().chaos.distribution.pmf(3) == odds.kill


def test_a_save_of_format_2_gets_back_the_size_of_its_modules_die():
    class ChargeDie(bm.Module):
        def attack_faces(self, fight):
            if fight.view.card:
                return kit.Face("skull", 9, "skulls", True), kit.Face("blank", 3)
            return None

    game = bm.load(Path(__file__).parents[1] / "samples" / "own-die-2.json", modules=[ChargeDie()])
    assert game.luck().chaos.distribution.pmf(3) == Fraction(3, 4) ** 3 * Fraction(5, 6) ** 3


def test_a_die_on_which_nothing_hits_says_so():
    game = position(ORCS_AND_ARCHERS, "orcs", modules=[OwnDie([kit.Face("skull", 6)])])
    assert Browser(game).scene["odds"][0]["modifiers"] == ["Hits on nothing"]
    assert "skull" not in str(game.attack("c7", "d7")[0])


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ([kit.Face("skull", 3, hits=2)], "True or False for whether a skull hits"),
        ([kit.Face("skull", -1), kit.Face("blank", 3)], "the number of skull faces"),
        ([kit.Face("skull", 1.5)], "whole number"),
        ([kit.Face("skull", 0)], "from 1 to 1,000 faces"),
        ([kit.Face("skull", 10**9, hits=True)], "from 1 to 1,000 faces"),
        ([kit.Face("skull", 1, hits=True), kit.Face("skull", 1)], "different names"),
        (["skull", "blank"], "kit.Face"),
    ],
)
def test_a_die_that_cannot_be_rolled_is_refused(faces, cause):
    game = position(ORCS_AND_ARCHERS, "orcs", modules=[OwnDie(faces)])
    for ask in (game.odds, game.attack):
        with pytest.raises(ValueError, match=f"'own die', attack_faces: .*{cause}"):
            ask("c7", "d7")
