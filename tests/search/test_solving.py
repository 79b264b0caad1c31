from fractions import Fraction as F

import pytest

import bm_widget as bm
from bm_widget import kit
from bm_widget.search.trees import MOST_ROWS

ENDING = bm.Scenario(
    {
        "c7": "imperial knights",
        "d8": "lord knights",
        "d7": bm.Unit("orcs", wounds=2),
        "e8": bm.Unit("goblins", wounds=1),
    },
    cards=["imperial knights + lord knights"],
)
# Four dice deal a hit to three, and five deal two to two.
FIRST, SECOND = F(347, 432), F(17, 24)


def test_the_best_play_and_its_results():
    best = bm.Game(ENDING).solve("win")
    assert best.value == FIRST * SECOND == F(5899, 10368)
    assert best.values["attack d8 d7"] == F(989573, 1990656)
    assert best.action in ("attack c7 d7", "attack d8 e8")
    assert {"attack c7 d7", "attack d8 e8"} <= {*best.actions}
    assert best.outcomes == bm.Distribution({1: FIRST * SECOND, 0: 1 - FIRST * SECOND})
    assert best.outcomes_of("End Turn").outcomes == (0,)
    assert best.to_pandas().exact.max() == best.value


def test_it_changes_nothing_and_reads_neither_the_seed_nor_forced_dice(tmp_path):
    game = bm.Game(ENDING, seed=1, force={"skulls": [0]})
    game.save(before := tmp_path / "before.json")
    values = game.solve(turns=2).values
    game.save(after := tmp_path / "after.json")
    assert before.read_text() == after.read_text()
    assert values == bm.Game(ENDING, seed=2).solve(turns=2).values


def test_it_goes_on_from_the_middle_of_a_turn():
    game = bm.Game(ENDING)
    game.attack("c7", "d7", skulls=2, shields=0)
    assert game.solve("win").value == SECOND
    assert game.solve("points").value == 4 * SECOND


def test_the_tree_merges_equal_branches_and_a_worksheet_gives_nothing_away():
    best = bm.Game(ENDING).solve("win")
    tree, sheet = repr(best.explain()), repr(best.explain(answers=False))
    assert f"{1 - SECOND} -> no hit or 1 wound to goblins on e8: no win" in tree
    assert "choose move c7 d7, then attack d7 e8" in tree
    assert "no hit or 1 wound to goblins on e8" in sheet
    assert "/" not in sheet
    assert "Best action: ______" in sheet
    assert "choose move c7 c8" in repr(best.explain(action="move c7 c8"))


def test_a_large_tree_is_cut_to_a_page():
    tree = repr(bm.Game(ENDING).solve("win", turns=2).explain(answers=False))
    assert "with the best play" in tree
    assert len(tree.splitlines()) <= MOST_ROWS + 3


def hands(chaos):
    opening = {"first": "imperial", "imperial": ["c7"], "chaos": [chaos]}
    units = {"c7": bm.Unit("lord knights", wounds=2), "d7": "orcs", "k2": "goblins"}
    game = bm.Game(bm.Scenario(units, modules=["hands"], opening={"hands": opening}))
    game.act("play c7")
    game.act("end moves")
    return game


def test_it_refuses_alike_whatever_the_secret_that_would_matter():
    messages = set()
    for card in ("d7", "k2"):  # With the first, the orcs could strike back.
        with pytest.raises(bm.SolveError, match="enemy has secrets") as refusal:
            hands(card).solve()
        messages.add((refusal.value.reason, str(refusal.value)))
    assert len(messages) == 1


def test_it_answers_where_the_secret_makes_no_difference():
    def orcs_destroyed(end):
        return end.unit_at("d7") is None

    expected = bm.odds(5, 3).hits.at_least(3)
    assert [hands(card).solve(orcs_destroyed).value for card in ("d7", "k2")] == [expected] * 2


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (lambda: bm.Game(cards=["chaos army"]), {}, "too large.*fewer units"),
        (lambda: bm.Game(ENDING), {"turns": 3, "limit": 20_000}, "too large.*fewer turns"),
        (lambda: bm.Game("pitched"), {}, "until the battle is set up"),
        (lambda: bm.Game(ENDING), {"goal": "wins"}, "Did you mean 'win'"),
        (lambda: bm.Game(ENDING), {"goal": lambda end: "yes"}, "should give a number"),
        (lambda: bm.Game(ENDING), {"turns": 0}, "turns"),
    ],
)
def test_refusals_name_the_cause(game, options, message):
    with pytest.raises(ValueError, match=message):
        game().solve(**options, progress=False)


def test_a_rule_that_rolls_again_without_end_is_refused():
    class Stubborn(bm.Module):
        def after_turn(self, play):
            while (yield kit.Chance("coin", (True, False))):
                pass

    with pytest.raises(bm.SolveError, match=r"play\.solving"):
        bm.Game(ENDING, modules=[Stubborn()]).solve()


def test_an_interrupt_leaves_the_game_playable():
    def interrupt(end):
        raise KeyboardInterrupt

    game = bm.Game(ENDING)
    with pytest.raises(KeyboardInterrupt):
        game.solve(interrupt)
    assert game.solve("win").value == FIRST * SECOND
