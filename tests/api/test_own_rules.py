"""A scenario's own rules, cards and module options go wherever it goes."""

import copy
import pickle
from pathlib import Path

import pytest

import bm_widget as bm

from helpers import Browser

SAMPLES = Path(__file__).parents[1] / "samples"
HOUSE = bm.Rules().replace(
    units={"orcs": {"combat": 4}, "trolls": {"side": "chaos", "combat": 5}},
    deck={"trolls": 3, "ogre": 0},
)
UNITS = {"c7": "archers", "d7": "orcs", "h7": "trolls"}
OWN = bm.Scenario(UNITS, name="Troll bridge", rules=HOUSE, cards=["orcs", "trolls", "archers"])
STRONGER = HOUSE.replace(units={"orcs": {"combat": 6}})


def made_by(code, name):
    names = {}
    exec(code, names)
    return names[name]


def first_cards(game, count=3):
    cards = []
    for _ in range(count):
        cards.append(game.card)
        game.end_turn()
    return cards


def orc_dice(game):
    return game.odds("d7", "c7").attack_dice


@pytest.mark.parametrize(
    "carried",
    [
        lambda own: own,
        lambda own: bm.Scenario.loads(own.dumps()),
        lambda own: bm.Scenario.from_dict(own.to_dict()),
        lambda own: made_by(own.to_python(), "scenario"),
        lambda own: pickle.loads(pickle.dumps(own)),
        lambda own: own.add("a7", "goblins").remove("a7"),
        lambda own: own.edit().scenario,
        lambda own: own.replace(rules=None).edit(rules=HOUSE).scenario,
        lambda own: pickle.loads(pickle.dumps(bm.Game(own))).scenario,
        lambda own: made_by(bm.Game(own).to_python(), "game").scenario,
        lambda own: bm.Scenario.load(SAMPLES / "scenario-2.toml"),
        copy.deepcopy,
    ],
)
def test_rules_and_cards_go_with_the_scenario(carried):
    scenario = carried(OWN)
    assert (scenario, hash(scenario)) == (OWN, hash(OWN))
    game = bm.Game(scenario)
    assert orc_dice(game) == 4
    assert first_cards(game) == ["orcs", "trolls", "archers"]


def test_they_count_in_equality_but_their_spelling_does_not():
    assert OWN not in (OWN.replace(rules=STRONGER), OWN.replace(cards=["orcs"]))
    assert OWN.replace(cards=["Orcs", " TROLLS", "archers"]) == OWN
    assert bm.Scenario(rules=bm.Rules(), cards=[]) == bm.Scenario()


def test_those_given_to_the_game_win(tmp_path):
    game = bm.Game(OWN, rules=STRONGER, cards=["archers", "orcs"])
    game.save(tmp_path / "game.json")
    for each in bm.load(tmp_path / "game.json"), made_by(game.to_python(), "game"), game:
        assert (orc_dice(each), each.scenario) == (6, OWN)
        assert first_cards(each, 2) == ["archers", "orcs"]


def test_the_boxed_rules_and_no_cards_win_too():
    plain = bm.Scenario({"c7": "archers", "d7": "orcs"})
    game = bm.Game(plain.replace(rules=HOUSE, cards=OWN.cards), rules=bm.Rules(), cards=[], seed=1)
    again = made_by(game.to_python(), "game")
    assert game.play() == again.play() == bm.Game(plain, seed=1).play()


def test_an_autosave_resumes_with_them_and_no_warning(tmp_path, capsys):
    bm.Game(OWN, autosave=tmp_path / "game.json").end_turn()
    resumed = bm.Game(OWN, autosave=tmp_path / "game.json")
    assert (orc_dice(resumed), first_cards(resumed, 2)) == (4, ["trolls", "archers"])
    assert "differ" not in capsys.readouterr().out


def test_a_study_plays_by_them():
    options = {"n": 1, "seed": 0, "n_jobs": 1, "progress": False}
    game = bm.simulate(OWN, **options).replay(0)
    assert game.rules == HOUSE
    assert next(event.card for event in game.log if event.kind == "card") == "orcs"
    assert bm.simulate(OWN, rules=STRONGER, **options).replay(0).rules == STRONGER


def test_the_picture_knows_the_new_kinds():
    assert OWN.to_svg() == OWN.replace(rules=None).to_svg(HOUSE) != OWN.replace(rules=None).to_svg()


def test_the_boards_new_game_keeps_them_until_another_battle_is_chosen():
    browser = Browser(game := bm.Game(OWN))
    browser.send("restart", modules=["siege"])
    assert (orc_dice(game), first_cards(game)) == (4, ["orcs", "trolls", "archers"])
    browser.send("restart", battle="tengin", modules=[])
    assert game.rules == bm.Rules()
    Browser(game := bm.Game(OWN, rules=STRONGER)).send("restart", battle="tengin")
    assert game.rules == STRONGER


def test_an_army_from_the_box_is_the_box_of_its_rules():
    rules = HOUSE.replace(units={"trolls": {"in_box": 2}})
    assert bm.Scenario(armies=[{"side": "chaos"}], rules=rules).armies[0].units["trolls"] == 2


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"cards": ["orcs", "orks"]}, "cards, 2: There is no kind of unit 'orks'"),
        ({"cards": [7]}, "cards, 1: Expected text"),
        ({"played": ["orks"]}, "played, orks: There is no kind of unit"),
        ({"played": ["trolls"] * 4}, "The deck has 3 of this card, not 4"),
        ({"rules": "house.toml"}, r"rules: Expected a bm\.Rules"),
        ({"rules": {"units": {"orcs": {"combat": -1}}}}, "rules.*orcs.*whole number"),
    ],
)
def test_faults_in_them_are_named(parts, words):
    with pytest.raises(bm.ScenarioError, match=words):
        bm.Game(OWN.replace(**parts))


def test_the_editor_lists_a_card_that_cannot_be_played():
    assert "cards, 1" in OWN.replace(cards=["orks"]).edit().faults[0]


def test_the_newest_samples_open_whole_and_the_older_gain_nothing():
    assert OWN.dumps() == (SAMPLES / "scenario-2.toml").read_text("utf-8")
    game = bm.load(SAMPLES / "format-3.json")
    assert (game.scenario, game.rules, game.unit_at("c7").wounds) == (OWN, STRONGER, 1)
    assert first_cards(game) == ["orcs", "trolls", "archers"]
    for old in bm.load(SAMPLES / "format-1.json"), bm.Game(SAMPLES / "scenario-1.toml"):
        assert (old.scenario.rules, old.scenario.cards) == (bm.Rules(), ())


def test_a_bare_name_keeps_the_scenarios_options(tmp_path):
    castle, path = bm.scenario("castle"), tmp_path / "castle.json"
    study = bm.simulate("castle", 1, modules=["siege"], max_turns=1, n_jobs=1, progress=False)
    games = [
        bm.Game("castle", modules=iter(["Siege"]), autosave=path),
        bm.Game("castle", modules="siege", autosave=path),
        bm.load(path, modules=["siege"]),
        bm.Game(castle.replace(modules=["siege", "hands"])),
        study.replay(0),
        restarted := bm.Game(),
    ]
    Browser(restarted).send("restart", battle="castle", modules=["siege"])
    assert [game.module("siege").gate_hp for game in games] == [8] * 6
    assert bm.Game("castle", modules=[bm.Siege()]).module("siege").gate_hp == 5
