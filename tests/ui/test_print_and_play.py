"""What a print-and-play file holds. tests/browser/test_printing.py puts it on paper."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from xml.etree import ElementTree

import hostile
import pytest

import bm_widget as bm
from bm_widget import kit
from bm_widget.ui.printing.dice import readings

DUEL = bm.Scenario({"c7": "archers", "d7": "orcs"})


class Printed:
    def __init__(self, source):
        self.source = source
        self.main = ElementTree.fromstring(re.search("<main>.*</main>", source, re.S)[0])
        self.text = words(self.main)

    def all(self, style, within=None):
        nodes = (self.main if within is None else within).iter()
        return [node for node in nodes if f"bm-{style}" in node.get("class", "").split()]

    def count(self, style):
        return Counter(map(words, self.all(style)))

    def labels(self, style):
        return Counter(words(self.all("fitted", each)[0]) for each in self.all(style))

    def cards(self, face="fronts"):
        """The lines of each card."""
        cards = (card for page in self.all(face) for card in page)
        return [tuple(map(words, self.all("fitted", card))) for card in cards]


def words(node):
    return " ".join(" ".join(node.itertext()).split())


@pytest.fixture
def printed(tmp_path):
    def printed(scenario, **options):
        bm.print_and_play(scenario, tmp_path / "game.html", **options)
        return Printed((tmp_path / "game.html").read_text("utf-8"))

    return printed


def test_the_borderlands_has_what_the_box_has(printed):
    game = printed("borderlands")
    assert Counter(card[0] for card in game.cards()) == {
        "Imperial": 26,
        "Chaos": 33,
        "Ogre card": 6,
    }
    assert Counter(game.cards("backs")) == {("Battle card",): 59, ("Ogre card",): 6}
    assert (game.labels("unit").total(), game.labels("unit")["Men-at-Arms"]) == (25, 3)
    assert game.labels("marker") == {"Flying": 4, "Bouncing": 3, "Explosion": 3}
    assert game.count("wound-text") == {"1": 24 * 2 + 4, "5": 1}
    assert len(game.all("unit-card")) == 14
    for sentence in ("Archers on d4, h4", "taking the tower on f3", "Skull. 4 to 6", "CC BY 3.0"):
        assert sentence in game.text
    assert not re.search(r"<script|url\(|@import|src=|href=\"(?!data:)", game.source)


def test_only_the_cards_and_rules_of_this_battle_are_printed(printed):
    game = printed(DUEL)
    # Archers are on 2 + 1 + 4 cards and orcs on 3 + 2 + 1, and each side has its army card.
    assert Counter(card[0] for card in game.cards()) == {"Imperial": 8, "Chaos": 7}
    assert not re.search("Cannon|Ogre|House rules|elite|Hedge", game.text)


@pytest.mark.parametrize("key", bm.scenarios())
def test_each_unit_of_a_built_in_battle_has_a_counter(printed, key):
    game, sheet = bm.Game(key, seed=0), printed(key)
    assert len(sheet.all("unit")) == len(game.units) + len(game.off_board)
    assert game.scenario.briefing in sheet.text


@pytest.mark.parametrize(("method", "copies"), [(1, 3), (2, 1)])
def test_with_hands_each_card_names_one_counter(printed, method, copies):
    game = printed("generals", modules=[bm.Hands(method=method)])
    counters = game.labels("unit")
    assert set(counters.values()) == {1}
    assert Counter(card[1] for card in game.cards()) == dict.fromkeys(counters, copies)
    assert [card[:1] for card in game.cards()] == game.cards("backs")
    assert "Battle card" not in game.text


def test_the_modules_state_their_options_and_bring_their_counters(printed):
    modules = [bm.RuinGuards("hard", growth=2), bm.ControlPoints(max_drain=1)]
    game = printed("reckoning", modules=modules)
    for sentence in (
        "strength is 14. It rises by 2 after turn 28",
        "arrive after turn 14",
        "line of 11 or more",
        "at most 1 wound",
        "gate breaks at 8",
        "Strike. 1 Blank. 2 Shield. 3",
    ):
        assert sentence in game.text
    markers = game.labels("marker")
    assert (markers["Artefact"], markers["Siege tower"], markers["Captured point"]) == (5, 2, 10)
    assert len(game.all("track")[0]) == 150


@pytest.mark.parametrize("opening", [{}, {"elapsed": 3}, {"week": 2}, {"week": 3, "elapsed": 13}])
def test_the_guards_calendar_is_that_of_the_game(printed, opening):
    far = DUEL.replace(modules=[bm.RuinGuards(heroes="leaders")], opening={"ruin_guards": opening})
    game, text = bm.Game(far, seed=0), printed(far).text
    strength, arrival, rise = game.module("ruin_guards").strength, None, None
    first = strength(game)
    while not (arrival and rise):
        turn = game.turn
        game.end_turn()
        arrival = arrival or (game.notes("ruin_guards").guards and turn)
        rise = rise or (strength(game) > first and turn)
    assert f"strength is {first}. It rises by 4 after turn {rise} " in text
    assert f"arrive after turn {arrival}," in text


def test_the_start_zones_are_those_of_the_game(printed):
    page = printed("crossroads")
    marks = page.all("zone-mark", page.main.find(".//figure"))
    assert Counter(mark.tag for mark in marks) == {"circle": 8, "rect": 8}


def test_a_bought_army_has_counters_for_whatever_it_can_afford(printed):
    game = printed(bm.scenario("pitched").replace(max_points=20))
    counters = game.labels("unit")
    assert (counters["Goblins"], counters["Cannon"], counters["Chaos Lord"]) == (5, 2, 2)
    for step in ("up to 20 points", "Imperial may lay", "Chaos picks an edge", "4 × hedge"):
        assert step in game.text
    # A tower, 3 marshes, 2 fords and 3 ditches, and a tile to cover a fallen tower.
    assert len(game.all("cut")) == 10


def test_a_position_keeps_its_wounds_elites_and_cards(printed):
    units = {"c7": bm.Unit("archers", wounds=2, elite=True), "d7": "orcs"}
    position = bm.Scenario(units, played=["archers"], cards=["orcs", "orcs"], turn_limit=9)
    text = printed(position).text
    for sentence in (
        "elite Archers with 2 wounds on c7",
        "discard pile: archers.",
        "in order: 2 × orcs.",
        "draw after turn 9",
    ):
        assert sentence in text


def test_a_mirror_match_of_named_armies(printed):
    rules = bm.Rules().replace(sides={"imperial": "Wood Elves", "chaos": "Raiders"})
    mirror = bm.Scenario({"c7": bm.Unit("orcs", side="imperial"), "d7": "orcs"}, rules=rules)
    game = printed(mirror, modules=["control_points", "ruin_guards"])
    assert Counter(card[0] for card in game.cards()) == {"Wood Elves": 7, "Raiders": 7}
    assert [len(game.all("imperial", counter)) for counter in game.all("unit")] == [1, 0]
    assert not re.search("Imperial|Chaos", game.text.replace("Chaos Warriors, Chaos Bowmen", ""))


def test_house_terrain_states_its_effects_whatever_its_explanation(printed):
    thicket = {"about": "Thorns.", "admits": ["infantry"], "defence": 2, "stops": True}
    rules = bm.Rules().replace(terrain={"thicket": thicket})
    text = printed(DUEL.replace(rules=rules, terrain={"c6": "thicket"})).text
    assert re.search(r"Thicket\. Thorns\. Only infantry.*2 dice more.*ends a move", text)


def test_a_battles_own_box_of_terrain_is_printed(printed):
    box = {"forest": 3, "tower": 0, "marsh": 0, "ditch": 0, "hedge": 0}
    game = printed(bm.scenario("pitched").replace(terrain_box=box))
    assert "may lay any of these: 2 × ford; 3 × forest." in game.text
    assert "No piece may cut" in game.text
    assert game.text.count("Entering it ends a move.") == 1
    assert "line between the centres" in game.text
    assert len(game.all("cut")) == 5


def test_abilities_and_combined_effects_are_printed(printed):
    figures = {"combat": 5, "defence": 3, "move": 2, "flying": True, "rerolls": 1, "points": 9}
    rules = bm.Rules().replace(
        units={"wyverns": {"side": "chaos", **figures}}, deck={"wyverns: double move + charge": 2}
    )
    game = printed(bm.Scenario({"c7": "cannon", "d7": "wyverns"}), rules=rules)
    cannon, wyverns = map(words, game.all("unit-card"))
    assert "2 Move 5 Attack 3 Defence 1 Range 3 Lives 9 Points" in wyverns
    assert "It moves a hex" in cannon
    assert re.search("1 reroll.*flying", wyverns)
    assert re.search("A flying unit passes.*A unit with rerolls", game.text)
    texts = [text for _, title, text in game.cards() if title == "Wyverns"]
    assert [bool(re.search("Charge.*double move", text)) for text in texts] == [True, True]


@pytest.mark.parametrize("counts", [(2, 1, 3), (0, 1, 1), (1, 1, 3), (3, 2, 3), (100, 100, 99)])
def test_ordinary_dice_give_each_face_its_chance(counts):
    faces = dict(zip(("blank", "shield", "skull"), counts, strict=True))
    spans = {face: rolls.split(" to ") for face, rolls in readings(faces)}
    rolls = ["".join(roll) for roll in product("123456", repeat=len(spans["skull"][0]))]
    read = Counter(face for roll in rolls for face, s in spans.items() if s[0] <= roll <= s[-1])
    assert read.total() == len(rolls)
    kept = len(rolls) - read[""]
    assert [read[face] * sum(counts) for face in faces] == [n * kept for n in counts]


class Traps(bm.Module):
    """Lay a trap when you like."""

    def sprite_art(self):
        return {"trap": kit.Art(kit.hexagon(9), "Pit")}


def test_a_modules_markers_are_on_the_map_and_its_rolls_are_left_to_the_players(printed):
    class Dug(Traps):
        def before_deployment(self, play):
            play.keep(self, "a1")

        def after_deployment(self, play):
            play.keep(self, (yield kit.Chance("pit", ("b1", "c1"))))

        def map_markers(self, view):
            yield kit.Marker("trap", view.notes(self), "ground", label=f"at {view.notes(self)}")

    pages = printed(DUEL, modules=[Dug()]).all("map")
    assert ["at a1" in words(page) for page in pages] == [True, False, False, False]


def giving(printout):
    return type("Own", (Traps,), {"printout": lambda self, view: printout})()


def test_a_users_module_prints_its_docstring_and_sprites_or_what_it_asks_for(printed):
    @dataclass(frozen=True)
    class Silent(bm.Module):
        size: int = 1

    game = printed(DUEL, modules=[Traps(), Silent()])
    assert "Traps Lay a trap when you like." in game.text
    assert "Silent This module is in force, but its rules are not written down." in game.text
    assert game.labels("marker") == {"Pit": 6}
    game = printed(DUEL, modules=[giving(kit.Printout("Dig one.", {"trap": 2}))])
    assert "Own Dig one." in game.text
    assert game.labels("marker") == {"Pit": 2}


@pytest.mark.parametrize(
    ("printout", "message"),
    [
        ("Dig.", "'own', printout: Expected a kit.Printout"),
        (kit.Printout([], {"trop": 1}), "no sprite 'trop'"),
        (kit.Printout([], {"trap": -1}), "copies of 'trap'"),
        (kit.Printout([], {"trap": 10**9}), "at most 3,000"),
        (kit.Printout([], cards_per_unit=500), "1,015 cards, and at most 1,000"),
    ],
)
def test_a_printout_that_cannot_be_printed_is_refused(printed, tmp_path, printout, message):
    with pytest.raises(ValueError, match=message):
        printed(DUEL, modules=[giving(printout)])
    assert not (tmp_path / "game.html").exists()


def test_names_stay_text(printed):
    game = printed(hostile.SCENARIO, rules=hostile.RULES, modules=[hostile.Heckler()])
    assert "<img" not in game.source.lower()
    assert all(hostile.hostile(place) in game.text for place in ("name", "briefing", "description"))


def test_it_reads_a_file_and_replaces_only_a_file_of_its_own_kind(tmp_path):
    DUEL.save(toml := tmp_path / "duel.toml")
    page, replay = tmp_path / "duel.html", tmp_path / "replay.html"
    bm.print_and_play(toml, page)
    bm.print_and_play(str(toml), page, "Letter")
    assert "size:letter" in page.read_text("utf-8")
    bm.Game(DUEL).to_html(replay)
    for other in (toml, replay):
        with pytest.raises(FileExistsError, match="not replaced with a game to print"):
            bm.print_and_play(DUEL, other)
    with pytest.raises(ValueError, match="no paper 'a3'"):
        bm.print_and_play(DUEL, page, "a3")
    with pytest.raises(ValueError, match=r"name it duel\.html"):
        bm.print_and_play(DUEL, tmp_path / "duel.pdf")


def test_a_terrains_badge_is_printed_only_beside_a_unit(printed):
    def badges(hex):
        return printed(DUEL.replace(terrain={hex: "forest"})).source.count('<circle r="7"')

    assert badges("c7") == badges("a1") + 1
