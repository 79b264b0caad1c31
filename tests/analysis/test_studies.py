"""`simulate`, `compare` and `sweep`."""

import random
from collections import Counter
from xml.etree import ElementTree

import pytest
from scipy.stats import binomtest

import bm_widget as bm

DUEL = bm.Scenario({"c7": "imperial knights", "d7": "orcs"}, name="Duel")
SKIRMISH = DUEL.add("c9", "archers").add("a8", "cannon").add("f8", "wolf riders").add("g7", "ogre")


def study_of(scenario=SKIRMISH, n=30, **options):
    return bm.simulate(scenario, n, **{"seed": 0, "n_jobs": 1} | options)


def played(scenario, seed, **options):
    game = bm.Game(scenario, seed=int(seed), **{"imperial": "greedy", "chaos": "greedy"} | options)
    game.play()
    return game


@pytest.mark.parametrize("scenario", [SKIRMISH, "reckoning", "pitched"])
def test_each_row_is_the_game_that_its_seed_plays(scenario):
    study = study_of(scenario, 3)
    for number, row in study.to_pandas().iterrows():
        game = played(scenario, row.seed)
        assert (row.winner, row.reason) == (game.outcome.winner or "draw", game.outcome.reason)
        assert (row.turns, row.imperial_units + row.chaos_units) == (game.turn, len(game.units))
        assert study.replay(number).log == game.log


def test_a_game_depends_only_on_the_seed_and_its_number():
    short, long, other = study_of(n=5), study_of(n=12), study_of(n=5, seed=1)
    assert short.to_pandas().equals(long.to_pandas().head(5))
    assert not set(short.to_pandas().seed) & set(other.to_pandas().seed)
    fresh = bm.simulate(DUEL, 3)
    assert fresh.to_pandas().equals(study_of(DUEL, 3, seed=fresh.seed).to_pandas())


def test_wins_and_their_interval():
    study = study_of(n=40)
    counted = Counter(study.to_pandas().winner)
    assert study.wins == {key: counted[key] for key in ("imperial", "chaos", "draw", "unfinished")}
    for level in (0.95, 0.8):
        rate = study.win_rate("Chaos", level)
        low, high = binomtest(counted["chaos"], 40).proportion_ci(level, "wilson")
        assert (rate.value, rate.low, rate.high) == pytest.approx(
            (counted["chaos"] / 40, low, high)
        )
    assert study_of(n=4, max_turns=1).wins["unfinished"] == 4


def test_the_win_rate_closes_on_an_exact_chance():
    # Three skulls more than shields, from 4 dice against 3; then the limit makes it a draw.
    game = bm.Game(DUEL.replace(turn_limit=1), cards=["imperial knights"], seed=0)
    exact = 4 / 16 * 125 / 216 + 1 / 16 * (125 + 75) / 216
    rate = study_of(game, 1500).win_rate("imperial", level=0.999)
    assert rate.low < exact < rate.high
    assert (game.turn, game.outcome) == (1, None)


def test_a_study_of_a_game_goes_on_from_its_moment():
    game = bm.Game(seed=3)
    game.play(turns=30)
    game.act(game.hint("greedy"))
    study = study_of(game, 5)
    assert study.replay(2).log[: len(game.log)] == game.log
    assert len({tuple(study.replay(number).log) for number in range(5)}) == 5
    assert sum(each.fielded for each in study.by_kind.values()) == len(game.units)
    with pytest.raises(ValueError, match=r"game\.position"):
        study_of(game, modules=["hands"])


def test_what_each_kind_did_in_a_forced_game():
    units = {"a7": "cannon", "b7": "archers", "d7": "orcs", "e7": "lord knights", "f7": "goblins"}
    game = bm.Game(bm.Scenario(units, turn_limit=2), cards=["cannon", "lord knights"], seed=0)
    game.force(tiles=["bouncing", "flying"], skulls=[5], shields=[0])
    orders = ["fire a7 d7", "attack e7 f7"]

    def imperial(view, actions):
        return next((order for order in orders if order in actions), actions[-1])

    study = study_of(game, 2, imperial=imperial)
    cannon, knights = study.by_kind["cannon"], study.by_kind["Lord Knights"]
    assert cannon[2:] == (1, 0, 1, 3, 1, 5, 1)
    assert (knights.wounds, knights.kills, knights.points_destroyed) == (3, 1, 4)
    assert study.by_kind.to_pandas().loc["orcs", "lost"] == 1
    assert dict(study.falls) == {"d7": 2, "f7": 2}
    assert dict(study.falls.of("imperial")) == {}
    assert ">100<" in study.falls.to_svg()


def test_metrics_add_columns_at_once_or_afterwards():
    metrics = {"shots": lambda game: sum(event.kind == "fire" for event in game.log)}
    table = study_of(n=6, metrics=metrics).to_pandas()
    assert [*table.shots] == [metrics["shots"](played(SKIRMISH, seed)) for seed in table.seed]
    assert study_of(n=6).to_pandas(metrics=metrics).equals(table)


def test_house_rules_a_module_and_a_bot_all_count():
    class Walkover(bm.Module):
        def victory(self, view):
            return bm.Outcome("chaos", "by decree") if view.turn == 2 else None

    def idle(view, actions):
        return actions[-1]

    assert study_of(DUEL, chaos=idle).wins["imperial"] == 30
    assert study_of(SKIRMISH, modules=[Walkover()]).wins["chaos"] == 30
    giants = bm.Rules().replace(units={"orcs": {"combat": 30, "lives": 30}})
    assert study_of(DUEL, rules=giants).wins["chaos"] == 30


def fails_late(view, actions):
    return actions[0] if view.turn < 9 else 1 / 0


def test_a_failing_bot_is_reported_with_the_way_to_replay_it():
    with pytest.raises(bm.StudyError, match=r"Game \d+ .* ZeroDivisionError") as caught:
        study_of(DUEL, 200, chaos=fails_late, seed=3)
    error = caught.value
    assert error.study.n == error.number > 0
    assert f"seed={error.seed}" in str(error)
    assert "fails_late" in error.__notes__[0]
    game = error.replay()
    assert game.turn >= 9
    for attempt in (game.step, lambda: played(DUEL, error.seed, chaos=fails_late)):
        with pytest.raises(ZeroDivisionError):
            attempt()
    with pytest.raises(bm.StudyError, match="the metric 'bad'"):
        study_of(metrics={"bad": lambda game: game.nothing})


def interrupting_after(games):
    left = iter(range(games))

    def metric(game):
        if next(left, None) is None:
            raise KeyboardInterrupt

    return {"interrupts": metric}


def test_an_interrupt_keeps_the_finished_games(capsys):
    study = study_of(metrics=interrupting_after(7))
    assert (study.n, study.interrupted, study.wins) == (7, True, study_of(n=7).wins)
    assert "first 7 of its 30" in capsys.readouterr().out
    for games, kept in [(13, {1: 10, 2: 3}), (10, {1: 10})]:
        cut = bm.sweep(
            lambda _: {"scenario": DUEL}, [1, 2, 3], 10, metrics=interrupting_after(games)
        )
        assert {value: each.n for value, each in cut.items()} == kept


def test_a_bot_with_chance_of_its_own_is_noticed_on_replay():
    chance = random.Random(0)
    study = study_of(n=1, chaos=lambda view, actions: chance.choice(actions))
    with pytest.warns(UserWarning, match="view.choice"):
        study.replay(0)


def study_with(wins, seed):
    """A study whose games Imperial wins or loses as listed."""
    results = iter(wins)

    class Decree(bm.Module):
        def victory(self, view):
            return bm.Outcome("imperial" if next(results) else "chaos")

    return study_of(DUEL, len(wins), seed=seed, modules=[Decree()])


def test_differences_match_newcombes_worked_examples():
    # Independent samples: 56 of 70 against 48 of 80.
    apart = bm.compare(a=study_with([1] * 48 + [0] * 32, 0), b=study_with([1] * 56 + [0] * 14, 1))
    gap = apart.difference("imperial")
    assert (gap.value, gap.low, gap.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    # Pairs: 36 win both, 12 only the second, and 2 only the first.
    first, second = [1] * 36 + [0] * 12 + [1] * 2, [1] * 48 + [0] * 2
    gap = bm.compare(a=study_with(first, 0), b=study_with(second, 0)).difference("imperial")
    assert (gap.value, gap.low, gap.high) == pytest.approx((0.2, 0.0569, 0.3404), abs=1e-4)


def test_a_sweep_is_a_study_at_each_value():
    def settings(dice):
        return {"scenario": DUEL, "rules": bm.Rules().replace(units={"orcs": {"combat": dice}})}

    swept = bm.sweep(settings, [1, 4, 20], n=40, seed=0)
    assert swept[4].wins == study_of(n=40, **settings(4)).wins
    assert swept.fairest == 4
    assert swept.to_pandas().imperial_rate.is_monotonic_decreasing
    with pytest.raises(ValueError, match="combat"):
        bm.sweep(settings, [1, 0])


def test_every_result_displays_and_keeps_a_name_as_text():
    name = "<img src=x>"
    study = study_of(SKIRMISH.replace(name=name), 8)
    shown = [study, study.by_kind, bm.compare(**{name: study, "b": study})]
    shown.append(bm.sweep(lambda _: {"scenario": DUEL}, [name, 2], n=2))
    for result in shown:
        assert name not in result._repr_html_()
        ElementTree.fromstring(result.to_svg())
        assert result.plot().get_title()
    ElementTree.fromstring(study.falls._repr_svg_())
    assert name in repr(study)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"n": 0}, "for n,"),
        ({"chaos": "human"}, "a bot on each side"),
        ({"chaos": "gredy"}, "Did you mean 'greedy'"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"metrics": {"turns": len}}, "new name"),
        ({"scenario": DUEL.remove("d7"), "n_jobs": 2}, "both sides"),
    ],
)
def test_a_bad_study_is_refused_before_it_starts(options, words):
    with pytest.raises(ValueError, match=words):
        study_of(**options)
