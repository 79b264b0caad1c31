"""Whatever saves must load: games, scenarios and rules."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bm_widget as bm
from bm_widget import kit

from helpers import snapshot
from random_battles import decisions, random_game, random_scenario

pytestmark = pytest.mark.filterwarnings("ignore:No card of their own")
PAIR = bm.Scenario({"c7": "archers", "k7": "orcs"})
seeds = st.integers(0, 10**6)


def reloaded(game, folder, modules=()):
    game.save(folder / "game.json")
    return bm.load(folder / "game.json", modules=modules)


def everything(game):
    terrain = [game.terrain_at(hex) for hex in game.scenario.map]
    notes = [game.notes(module) for module in game.modules]
    setup = game.scenario, game.rules, game.modules
    return snapshot(game), game.off_board, game.zones, terrain, notes, setup


@settings(max_examples=15)
@given(seeds)
def test_a_random_battle_loads_at_any_decision(tmp_path_factory, seed):
    game, folder = random_game(seed), tmp_path_factory.mktemp("saves")
    for random in decisions(game, 40):
        if random.random() < 0.08:
            assert everything(reloaded(game, folder)) == everything(game)
    assert reloaded(game, folder).play(turns=5) == game.play(turns=5)
    assert everything(reloaded(game, folder)) == everything(game)


def test_overlapping_zones_load_even_as_an_earlier_release_wrote_them(tmp_path):
    units, army = {"f12": "archers", "g12": "men-at-arms"}, bm.Army("chaos", {"orcs": 3})
    game = bm.Game(bm.Scenario(units, armies=[army]), modules=["control_points"], seed=2)
    game.act("edge south")
    game.play(turns=3)
    assert {"f12", "g12"} <= set(game.zones["chaos"]) & set(game.zones["imperial"])
    old = bm.load(Path(__file__).parent.parent / "samples" / "overlapping-zones-2.json")
    assert everything(old) == everything(reloaded(game, tmp_path)) == everything(game)


class Wind(NamedTuple):
    way: str
    force: int


class Weather(NamedTuple):
    winds: tuple[Wind, ...] = ()
    by_force: Mapping[int, bool] = {}
    wet: Mapping[bool, int] = {}


class Storm(bm.Module):
    """It uses each of a module's verbs in the least usual way that the manual allows."""

    notes_type = Weather
    terrain_kinds: ClassVar = {"flood": kit.TerrainKind((), "No unit may enter.", ("open",))}
    chance_sources: ClassVar = {"force": int, "wind": Wind}

    def first_notes(self, view):
        return Weather()

    def destinations(self, view, unit, hexes, steps):
        return {*hexes[1:], "A1"}

    def defence_faces(self, fight):
        return kit.Face("gust", 2, hits=True), kit.Face("calm", 0), kit.Face("skull", 5)

    def change_hits(self, fight, roll):
        return bm.Distribution({roll.hits: 10**20, 7: 1, 0: 3}) if roll.shields == 1 else None

    def after_turn(self, play):
        hexes = tuple(hex for hex in play.scenario.map if not play.unit_at(hex))
        wind = yield kit.Chance("wind", (Wind("north", -1), Wind("south", 2)))
        force = yield kit.Chance("force", (-3, 0, 3))
        wet = yield kit.Chance("wet", (True, False))
        yield kit.Chance("omen", (None, 0.5, ("a", (-1,))))
        hex = yield kit.Chance("hex", hexes)
        notes = play.notes(self)
        play.keep(self, Weather((*notes.winds, wind), {force: wet}, {wet: force}))
        play.lay(hex.upper(), (yield kit.Chance("tile", ("flood", "ford", "marsh", "ditch e"))))
        play.set_zones({"Chaos": [hex.upper(), hexes[0]], "imperial": [hex]})
        play.tell("storm", "A storm.", spot=hex.upper(), flash=force, winds={wind.way: force})
        options = [kit.Option(kit.Action("Brave", piece="The-Storm"), True), kit.Option(kit.PASS)]
        if (yield from play.ask("chaos", "Go in?", options, "storm")).value and play.units:
            play.shift(play.units[0], [hex])


@settings(max_examples=8)
@given(seeds)
def test_whatever_a_users_module_does_loads(tmp_path_factory, seed):
    start, folder, storm = random_game(seed), tmp_path_factory.mktemp("saves"), Storm()
    game = bm.Game(start.scenario, modules=[*start.modules, storm], seed=seed)
    game.force(force=[-3] * 99, wind=[{"way": "north", "force": -1}] * 99)
    for _ in decisions(game, 60):
        if "Brave The-Storm" in game.actions:
            assert everything(reloaded(game, folder, [storm])) == everything(game)
    assert reloaded(game, folder, [storm]).play(turns=3) == game.play(turns=3)


def doing(act, notes_type=None):
    def after_turn(self, play):
        return act(self, play)

    return type("Odd", (bm.Module,), {"after_turn": after_turn, "notes_type": notes_type})()


def draw_a_dict(module, play):
    yield kit.Chance("odd", ({"action": "pass"},))


@pytest.mark.parametrize(
    ("module", "words"),
    [
        (doing(lambda self, play: play.keep(self, 1)), "'odd'.*no notes_type"),
        (doing(lambda self, play: play.keep(self, "one"), int), "'odd'.*whole number"),
        (doing(lambda self, play: play.keep(self, [1]), list), "'odd'.*not plain data"),
        (doing(draw_a_dict), "a module drew"),
    ],
)
def test_what_could_not_be_loaded_is_not_saved(tmp_path, module, words):
    game = bm.Game(PAIR, modules=[module])
    game.save(path := tmp_path / "game.json")
    game.step()
    with pytest.raises(ValueError, match=f"cannot be saved.*{words}"):
        game.save(path)
    assert bm.load(path, modules=[module]).turn == 1


@pytest.mark.parametrize(
    "act",
    [
        lambda self, play: play.tell("odd", "Odd.", spot="z99"),
        lambda self, play: play.tell("odd", "Odd.", glide=("marker", "a1", "z99")),
        lambda self, play: play.lay("z99", "marsh"),
        lambda self, play: play.set_zones({"chaos": ["z99"]}),
        lambda self, play: play.set_zones({"elves": ["a1"]}),
        lambda self, play: play.wound(play.units[0], -1),
        lambda self, play: play.heal(play.units[0], -9),
    ],
)
def test_a_module_cannot_make_a_battle_that_no_file_could_hold(act):
    with pytest.raises(ValueError, match=r"z99|elves|whole number"):
        bm.Game(PAIR, modules=[doing(act)]).step()


@given(st.randoms(use_true_random=True))
def test_a_random_scenario_reads_back(random):
    try:
        scenario = random_scenario(random)
    except bm.ScenarioError:
        return
    assert bm.Scenario.loads(scenario.dumps().encode()) == scenario


texts = st.text(st.characters(codec="utf-8"), max_size=9) | st.text("\\\"'.= \n\x1b\x7f\u200b#T")


@settings(max_examples=80)
@given(texts, texts, st.sampled_from(["imperial", "chaos"]))
def test_a_kind_of_any_name_reads_back(name, icon, side):
    try:
        rules = bm.Rules().replace(units={name: {"side": side, "combat": 2, "icon": icon}})
        rules = rules.replace(deck={name: 1})
    except ValueError:
        return
    scenario = bm.Scenario({"c7": name}, rules=rules, cards=[name], name=icon, briefing=name)
    assert bm.Rules.loads(rules.dumps().encode()) == rules
    assert bm.Scenario.loads(scenario.dumps().encode()) == scenario


BOXED = bm.Rules()
NO_ORCS = BOXED.replace(deck={card: 0 for card in BOXED.deck if "orcs" in card})
MANY = {f"kind {number}": {"side": "chaos", "combat": 1} for number in range(170)}


@pytest.mark.parametrize(
    "rules",
    [
        lambda: NO_ORCS.replace(units={"orcs": {"side": "imperial"}}, deck={"orcs + archers": 2}),
        lambda: NO_ORCS.replace(deck={"beastmen + orcs + goblins": 1}),
        lambda: BOXED.replace(units=MANY, deck=dict.fromkeys(BOXED.deck, 0)).replace(
            deck={kind + effect: 1 for kind in MANY for effect in ("", ": charge")}
            | {f"{kind}: double move": 1 for kind in [*MANY][:160]}
        ),
    ],
    ids=["a kind changes sides", "a card is spelt anew", "the largest deck"],
)
def test_rules_made_in_several_steps_read_back(tmp_path, rules):
    rules = rules()
    assert bm.Rules.loads(rules.dumps()) == rules
    game = bm.Game(PAIR.swap("orcs", "goblins").replace(rules=rules), cards=["archers"])
    assert reloaded(game, tmp_path).scenario.rules == rules


def test_a_scenario_too_long_to_load_is_not_saved(tmp_path):
    with pytest.raises(ValueError, match="limit of 1 MB"):
        PAIR.replace(briefing="é" * 600_000).save(tmp_path / "long.toml")
    assert not [*tmp_path.iterdir()]
