"""The editor's forms: a scenario's details, its armies, and its own kinds of unit and terrain."""

import pytest
from editing import editing

import bm_widget as bm

DUEL = bm.Scenario({"c7": "archers", "e7": "orcs"})


def with_kind(name):
    """A scenario that names a kind of its own in every place that can."""
    rules = bm.Rules().replace(
        units={
            name: {"side": "chaos", "combat": 5},
            "whelps": {"side": "chaos", "combat": 1, "acts_with": name},
        },
        deck={name: 3, f"ogre + {name}": 2, "whelps": 1},
    )
    return bm.Scenario(
        {"c7": "archers", "e7": "orcs", "g7": bm.Unit(name, 1, True, "imperial")},
        reserves=[name, "goblins"],
        armies=[bm.Army("chaos", {name: 2, "orcs": 1}, elites={name: 1}, rules=rules)],
        deployment="entering",
        rules=rules,
        cards=[name, f"ogre + {name}"],
        played=[name],
    )


def test_the_details_are_set_and_cleared():
    editor, hand = editing(DUEL)
    typed = {"name": "<b>Ford</b>", "briefing": 'Hold "it".\nAll night.'}
    hand.fill("details", "", {"sides, imperial": "Wood Elves"}, turn_limit="1,000", **typed)
    elves = bm.Rules().replace(sides={"imperial": "Wood Elves"})
    assert editor.scenario == DUEL.replace(turn_limit=1000, rules=elves, **typed)
    assert hand.state["_palette"]["groups"][0]["name"] == "Wood Elves"
    hand.fill("details", "", {"sides, imperial": ""}, turn_limit="", name="", briefing="")
    assert editor.scenario == DUEL


@pytest.mark.parametrize(
    ("form", "subject", "typed"),
    [
        ("details", "", {"turn_limit": "0", "max_points": "lots", "sides, chaos": "x" * 25}),
        ("details", "", {"name": "x" * 201, "briefing": "x" * 10_001}),
        ("army", "chaos", {"army, orcs": "101", "reserves, ogre": "-1", "elites, goblins": "1"}),
        ("unit", "", {"name": "Orcs", "move": "0", "combat": "", "rerolls": "1.5", "cards": "x"}),
        ("details", "", {"name": "\ud83d"}),
        ("unit", "orcs", {"acts_with": "archers"}),
        ("unit", "", {"name": ""}),
        ("unit", "", {"name": "this + that"}),
        ("terrain", "", {"name": "wall", "letter": "*", "attack": "11"}),
        ("terrain", "", {"name": "a, b"}),
        ("terrain", "hill", {"laid_on, open": "", "laid_on, road": ""}),
    ],
)
def test_every_fault_is_shown_at_its_field_and_nothing_changes(form, subject, typed):
    editor, hand = editing(DUEL)
    assert hand.attempt(form, subject, typed).keys() == typed.keys() - {"laid_on, road"}
    assert (editor.revision, editor.scenario) == (0, DUEL)


@pytest.mark.parametrize("start", [*map(bm.scenario, bm.scenarios()), with_kind("trolls")])
def test_a_form_that_is_applied_as_it_stands_changes_nothing(start):
    editor, hand = editing(start)
    forms = [("details", ""), ("map", ""), ("army", "imperial"), ("army", "chaos")]
    for form, subject in [*forms, ("unit", "lord knights"), ("terrain", "forest")]:
        hand.fill(form, subject, hand.fields(form, subject))
    assert (editor.revision, editor.scenario) == (0, start)


def test_a_field_that_was_not_typed_in_is_left_exactly_as_it_is():
    start = DUEL.replace(briefing="Hold.\n" * 2000)
    editor, hand = editing(start)
    hand.fill("details", turn_limit="9")
    assert editor.scenario == start.replace(turn_limit=9)


def test_an_army_and_reserves_may_be_of_either_sides_kinds():
    editor, hand = editing(DUEL)
    hand.fill("army", "imperial", {"army, archers": "2", "elites, archers": "1", "army, ogre": "1"})
    army = bm.Army("imperial", {"archers": 2, "ogre": 1}, elites={"archers": 1})
    assert editor.scenario == DUEL.replace(armies=[army])
    hand.fill("army", "chaos", {"reserves, archers": "2", "elite reserves, archers": "1"})
    reserves = [bm.Unit("archers", side="chaos"), bm.Unit("archers", elite=True, side="chaos")]
    assert editor.scenario == DUEL.replace(armies=[army], reserves=reserves, deployment="entering")
    assert hand.state["_draft"]["totals"] == {
        "imperial": "4 units, 26 points",
        "chaos": "3 units, 17 points",
    }
    assert hand.faults == []


def test_the_reserves_that_stay_keep_their_wounds_and_their_cards():
    start = DUEL.replace(
        reserves=["goblins", bm.Unit("orcs", wounds=1), "orcs"],
        deployment="entering",
        modules=["hands"],
        opening={"hands": {"chaos": ["reserve 1", "reserve 2"]}},
    )
    editor, hand = editing(start)
    hand.fill("army", "chaos", {"reserves, goblins": "", "reserves, orcs": "1"})
    assert editor.scenario == start.replace(
        reserves=[bm.Unit("orcs", wounds=1)], opening={"hands": {"chaos": ["reserve 1"]}}
    )


def test_a_fault_with_no_hex_names_its_part_and_its_army():
    _, hand = editing(DUEL.replace(rules={"sides": {"chaos": "Horde"}}))
    hand.use("zone chaos", "a1")
    hand.fill("army", "chaos", {"army, orcs": "2"})
    assert hand.faults[0]["text"].startswith("Armies, Horde: The army is too big for its zone.")


def test_a_new_kind_of_unit_has_cards_and_either_side_places_it():
    editor, hand = editing(DUEL)
    stats = {"combat": 4, "defence": 2, "move": 3, "rerolls": 1}
    typed = {key: str(value) for key, value in stats.items()}
    hand.fill(
        "chaos unit",
        "",
        typed | {"cards: charge + double move": "1"},
        name="Giant Bats",
        flying="on",
    )
    hand.use("unit giant bats", "a1")
    hand.use("unit giant bats for imperial", "b1")
    assert editor.scenario == DUEL.replace(
        units={**DUEL.units, "a1": "giant bats", "b1": bm.Unit("giant bats", side="imperial")},
        rules={
            "units": {"giant bats": {"side": "chaos", "flying": True, **stats}},
            "deck": {"giant bats": 3, "giant bats: charge + double move": 1},
        },
    )
    sprites = {name for piece in hand.state["_draft"]["pieces"] for name in piece["sprites"]}
    assert sprites <= hand.state["_palette"]["sheet"]["sprites"].keys()


def test_a_kind_that_could_never_act_is_refused():
    editor, hand = editing(DUEL)
    assert "so that it can act" in hand.attempt("unit", name="hero", cards="0")["cards"]
    hand.fill("unit", name="hero", cards="0", acts_with="archers")
    assert editor.scenario.rules.deck == bm.Rules().deck


def test_a_standard_kind_is_changed_but_not_removed():
    editor, hand = editing(DUEL)
    hand.fill("unit", "orcs", combat="4", cards="2")
    assert editor.scenario == DUEL.replace(
        rules={"units": {"orcs": {"combat": 4}}, "deck": {"orcs": 2}}
    )
    assert "cannot be removed" in hand.send("remove", form="unit", subject="orcs")["refusal"]


def test_a_kind_is_renamed_everywhere():
    editor, hand = editing(with_kind("cave-trolls"))
    hand.fill("unit", "cave-trolls", name="Hill giants")
    assert (editor.scenario, hand.faults) == (with_kind("hill giants"), [])


def test_a_kind_is_removed_everywhere_in_one_step():
    editor, hand = editing(with_kind("cave-trolls"))
    hand.send("remove", form="unit", subject="cave-trolls")
    assert editor.scenario == DUEL.replace(
        reserves=["goblins"],
        armies=[bm.Army("chaos", {"orcs": 1})],
        deployment="entering",
        rules={
            "units": {"whelps": {"side": "chaos", "combat": 1}},
            "deck": {"ogre": 5 + 2, "whelps": 1},
        },
        cards=["ogre"],
    )
    editor.undo()
    assert editor.scenario == with_kind("cave-trolls")


def test_a_kind_of_terrain_is_made_renamed_and_removed():
    editor, hand = editing(DUEL)
    closed = {f"admits, {name}": "" for name in ("cavalry", "cannon", "ogre")}
    hand.fill("terrain", "", closed, name="Thicket", enemy_attack="-1", stops="on", letter="t")
    hand.paint("thicket", "a1 c1")
    effects = {"admits": ["infantry"], "enemy_attack": -1, "stops": True, "letter": "t"}
    for name in ("thicket", "briars"):
        hand.fill("terrain", "thicket", name=name)
        assert editor.scenario == DUEL.replace(
            terrain={"a1": name, "c1": name}, rules={"terrain": {name: effects}}
        )
    hand.send("remove", form="terrain", subject="briars")
    assert editor.scenario == DUEL


def test_a_renamed_terrain_stays_in_the_box():
    def laying(name):
        rules = {"terrain": {name: {"letter": "x"}}}
        return DUEL.replace(rules=rules, lays_terrain="chaos", terrain_box={name: 3, "tower": 0})

    editor, hand = editing(laying("bog"))
    hand.fill("terrain", "bog", name="fen")
    assert editor.scenario == laying("fen")


def test_all_of_it_survives_in_a_draft_and_saves_to_one_file_that_plays(tmp_path):
    editor, hand = editing(autosave=tmp_path / "draft.json")
    hand.fill("map", columns="6", rows="5", longer="", start="open")
    hand.fill("details", "", {"sides, imperial": "Elves"}, name="Wood", turn_limit="30")
    hand.fill("unit", name="eagles", flying="on", move="2")
    hand.fill("terrain", name="thicket", defence="1")
    hand.fill("army", "imperial", {"army, eagles": "1", "reserves, orcs": "1"})
    hand.paint("zone imperial", "a1 b1 c1")
    hand.paint("thicket", "a2 b2")
    hand.use("unit eagles for chaos", "c5")
    hand.paint("river", "c5 d5")
    for path in (tmp_path / "draft.json", bm.recent()[0]):
        resumed = bm.load(path)
        assert resumed.faults == ["units, c5: No unit can stand in the river."]
    editor.undo()
    resumed, hand = editing(autosave=tmp_path / "draft.json")
    resumed.save(tmp_path / "wood.toml")
    assert resumed.scenario == editor.scenario
    game = bm.Game(tmp_path / "wood.toml", seed=0)
    game.play()
    assert game.outcome
    assert game.scenario == resumed.scenario
