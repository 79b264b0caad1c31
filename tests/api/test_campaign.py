import json
import pickle
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

import bm_widget as bm

from helpers import Browser, snapshot

NAMES = ["The Borderlands", "The River Tengin", "The Road to Grunburg", "The Plains", "Altdorf"]


def after(*losers, **options):
    """A campaign whose battles have been resigned by these sides, the last one just now."""
    campaign = bm.Campaign(seed=0, **options)
    for number, loser in enumerate(losers):
        if number:
            campaign.next_battle()
        campaign.game.resign(loser)
    return campaign


def everyone(game):
    return game.units + game.off_board


def test_bots_play_a_whole_campaign_and_survivors_are_elite_in_the_next_battle():
    campaign = bm.Campaign(imperial="greedy", chaos="greedy", seed=1)
    points, survivors = {"imperial": 0, "chaos": 0}, Counter()
    for name, worth in zip(NAMES, [1, 1, 1, 2, 2], strict=True):
        if name != NAMES[0]:
            campaign.next_battle()
        game = campaign.game
        assert (game.scenario.name, campaign.outcome, campaign.points) == (name, None, points)
        assert [unit.wounds for unit in everyone(game)] == [0] * 25
        assert Counter(unit.kind for unit in everyone(game) if unit.elite) == survivors
        assert campaign.elites["imperial"] | campaign.elites["chaos"] == survivors
        game.play()
        points[game.outcome.winner] += worth
        survivors = Counter(unit.kind for unit in everyone(game))
        assert campaign.points == points
        assert campaign.elites[game.outcome.winner] == survivors
    assert campaign.outcome.winner == max(points, key=points.get)
    assert list(campaign.standings.to_pandas()["name"]) == NAMES


def test_the_higher_total_wins_whoever_won_more_battles():
    campaign = after("chaos", "chaos", "chaos", "imperial", "imperial")
    assert (campaign.points, campaign.outcome.winner) == ({"imperial": 3, "chaos": 4}, "chaos")
    assert "Chaos wins the campaign" in str(campaign)


def test_a_drawn_battle_scores_nothing_and_equal_totals_are_a_draw():
    class Truce(bm.Module):
        def victory(self, view):
            return bm.Outcome(None, "a truce") if view.scenario.name == NAMES[0] else None

    campaign = bm.Campaign(modules=[Truce()], seed=0)
    assert campaign.points == {"imperial": 0, "chaos": 0}
    for loser in ["chaos", "imperial", "chaos", "imperial"]:
        campaign.next_battle()
        campaign.game.resign(loser)
    assert (campaign.points, campaign.outcome.winner) == ({"imperial": 3, "chaos": 3}, None)


def test_surviving_again_adds_nothing_and_units_off_the_board_survive():
    campaign = after("chaos", "chaos", "chaos")
    assert campaign.game.units == []
    campaign.next_battle()
    campaign.game.step()
    game = campaign.game
    assert [unit.elite for unit in game.units] == [True] * 25
    orcs, archers = (next(u.hex for u in game.units if u.kind == k) for k in ("orcs", "archers"))
    assert [
        (m.attack, m.defence) for m in game.odds(archers, orcs).modifiers if m.name == "elite"
    ] == [(1, 1)]


def test_in_a_fixed_deployment_the_elites_take_the_first_hexes():
    campaign = bm.Campaign(seed=0, chaos="greedy")
    while sum(unit.kind == "imperial knights" for unit in campaign.game.units) == 3:
        campaign.game.end_turn()
    assert sum(unit.kind == "imperial knights" for unit in campaign.game.units) == 2
    campaign.game.resign()
    campaign.next_battle()
    assert [campaign.game.unit_at(hex).elite for hex in ("l10", "k11", "k12")] == [
        True,
        True,
        False,
    ]


def test_the_next_battle_waits_for_this_one_and_there_is_no_sixth():
    for campaign, rule in [
        (after(), "battle_unfinished"),
        (after(*["chaos"] * 5), "campaign_over"),
    ]:
        with pytest.raises(bm.IllegalActionError) as caught:
            campaign.next_battle()
        assert caught.value.rule == rule


def test_undo_takes_points_back_until_the_next_battle_has_begun():
    campaign = after("chaos")
    first = campaign.game
    first.undo()
    assert campaign.points["imperial"] == 0
    first.redo()
    campaign.next_battle()
    first.undo()
    assert (campaign.points["imperial"], first.scenario.name) == (1, NAMES[0])


def test_seats_and_house_rules_hold_for_every_battle():
    house = bm.Rules().replace(units={"orcs": {"combat": 6, "in_box": 3}})
    campaign = after("chaos", rules=house)
    campaign.game.seats["chaos"] = "random"
    campaign.next_battle()
    assert (campaign.game.rules, campaign.game.seats["chaos"]) == (house, "random")
    assert sorted(u.elite for u in campaign.game.units if u.kind == "orcs") == [False, True, True]


def finish(campaign):
    logs = [campaign.game.play()]
    while not campaign.outcome:
        logs += [campaign.next_battle(), campaign.game.play()]
    return logs, campaign.standings


def test_a_campaign_saved_in_mid_deployment_goes_on_as_the_original_would(tmp_path):
    campaign = after("chaos", "imperial", "chaos", chaos="greedy")
    campaign.next_battle()
    campaign.game.act(campaign.game.hint())
    campaign.save(tmp_path / "war.json")
    loaded, pickled = bm.load(tmp_path / "war.json"), pickle.loads(pickle.dumps(campaign))
    assert (str(loaded), snapshot(loaded.game)) == (str(campaign), snapshot(campaign.game))
    assert finish(loaded) == finish(pickled) == finish(campaign)


def test_the_sample_campaign_opens_whole():
    campaign = bm.load(Path(__file__).parent.parent / "samples" / "campaign-2.json")
    assert (campaign.seed, campaign.points) == (5, {"imperial": 2, "chaos": 1})
    assert (campaign.game.scenario.name, campaign.game.turn) == ("The Plains", 0)
    assert (len(campaign.game.units), campaign.elites["chaos"]["ogre"]) == (3, 1)


def test_running_the_cell_again_resumes_and_writes_nothing(tmp_path, capsys):
    path = tmp_path / "war.json"
    campaign = after("chaos", chaos="greedy", autosave=path)
    campaign.next_battle()
    campaign.game.play(turns=3)
    written = path.read_bytes()
    resumed = bm.Campaign(chaos="greedy", seed=99, autosave=path)
    assert "Imperial 1, Chaos 0, in battle 2" in capsys.readouterr().out
    assert (snapshot(resumed.game), path.read_bytes()) == (snapshot(campaign.game), written)

    resumed.game.step()
    with pytest.raises(FileExistsError, match="replaced by a newer run"):
        campaign.game.resign()
    assert snapshot(bm.load(path).game) == snapshot(resumed.game)


def test_saving_by_hand_to_the_autosave_does_not_stop_it(tmp_path):
    path = tmp_path / "war.json"
    campaign = bm.Campaign(autosave=path)
    with pytest.raises(ValueError, match="holds the whole campaign"):
        campaign.game.save(path)
    campaign.save(path)
    campaign.game.step()
    assert bm.load(path).game.turn == 2


@pytest.mark.parametrize(("made", "opened"), [(bm.Game, bm.Campaign), (bm.Campaign, bm.Game)])
def test_a_battle_and_a_campaign_never_overwrite_each_other(tmp_path, made, opened):
    path = tmp_path / "save.json"
    made(autosave=path)
    written = path.read_bytes()
    with pytest.raises(bm.FileFormatError, match=f"bm.{made.__name__}"):
        opened(autosave=path)
    assert path.read_bytes() == written


PLAYER = """
import sys, bm_widget as bm
campaign = bm.Campaign(imperial="greedy", chaos="greedy", seed=2, autosave=sys.argv[1])
print("ready", flush=True)
while not campaign.outcome:
    campaign.next_battle() if campaign.game.outcome else campaign.game.step()
"""


def test_a_campaign_that_is_killed_again_and_again_ends_as_if_it_never_was(tmp_path):
    path, delays = tmp_path / "war.json", random.Random(0)
    for _ in range(8):
        with subprocess.Popen(
            [sys.executable, "-c", PLAYER, path], stdout=subprocess.PIPE
        ) as player:
            assert b"ready\n" in iter(player.stdout.readline, b"")
            time.sleep(delays.uniform(0, 0.15))
            player.kill()
    undisturbed = bm.Campaign(imperial="greedy", chaos="greedy", seed=2)
    resumed = bm.load(path)
    assert resumed.game.log != undisturbed.game.log
    assert finish(resumed)[1] == finish(undisturbed)[1]


def test_one_widget_goes_from_battle_to_battle():
    campaign = bm.Campaign(chaos="greedy", seed=0)
    browser = Browser(campaign)
    assert "not over" in browser.send("next battle")["refusal"]
    assert "part of a campaign" in browser.send("restart")["refusal"]
    browser.send("resign")
    shown, revision = browser.scene["campaign"], browser.scene["revision"]
    assert (shown["points"], shown["next"]) == ({"imperial": 0, "chaos": 1}, NAMES[1])
    browser.send("next battle")
    assert browser.state["_sheet"]["name"] == campaign.game.scenario.name == NAMES[1]
    assert "moved on" in browser.send("resign", revision=revision)["refusal"]
    campaign.game.step()
    assert browser.scene["turn"] == campaign.widget.turn == campaign.game.turn
    assert "Battle 2 of 5" in campaign._repr_mimebundle_()[0]["text/plain"]


def test_too_many_results_are_damage(tmp_path):
    path = tmp_path / "war.json"
    after(*["chaos"] * 5).save(path)
    data = json.loads(path.read_text())
    data["campaign"]["results"] *= 2
    path.write_text(json.dumps(data))
    with pytest.raises(bm.FileFormatError, match="at campaign: There are more battles"):
        bm.load(path)
