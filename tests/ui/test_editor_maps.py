"""The editor's map: its size, and painting it."""

import pytest
from editing import editing

import bm_widget as bm

FIELD = bm.Scenario({"a1": "archers", "d4": "orcs"}, map=bm.Map.open(4, 4))


def test_a_road_painted_over_a_river_makes_a_ford_and_each_drag_is_one_step():
    editor, hand = editing(FIELD)
    hand.paint("river", "a2 b2 c2 d2")
    hand.paint("road", "b1 b2 b3")
    hand.use("open", "d2")
    assert editor.scenario == FIELD.replace(map=".r..\n~F~.\n.r..\n....")
    assert hand.state["_palette"]["sheet"]["hexes"]["b2"][2] == "ford"
    for _ in range(3):
        hand.send("undo")
    assert editor.scenario == FIELD
    assert hand.state["_palette"]["sheet"]["hexes"]["b2"][2] == "open"


def test_a_river_under_a_unit_is_a_fault_at_its_hex():
    _, hand = editing(FIELD)
    hand.paint("river", "a1 b1")
    assert hand.faults == [{"hexes": ["a1"], "text": "a1: No unit can stand in the river."}]


def test_a_drag_lays_tiles_where_they_fit_and_takes_none_off():
    start = FIELD.replace(map="....\n.~..\n....\n....", terrain={"a2": "forest"})
    editor, hand = editing(start)
    hand.paint("forest", "a2 b2 c2")
    assert editor.scenario.terrain == {"a2": "forest", "c2": "forest"}
    assert "goes on a river hex" in hand.paint("ford", "a3 b3")["refusal"]
    assert "no hex 'z9'" in hand.paint("forest", "a3 z9")["refusal"]
    assert "one click at a time" in hand.paint("unit orcs", "a3 b3")["refusal"]
    assert editor.revision == 1


def test_a_drag_erases_one_layer():
    start = FIELD.replace(terrain={"a1": "hill", "b1": "hill"}, zones={"chaos": "a1:c1"})
    editor, hand = editing(start)
    for part in ("units", "terrain", "zones"):
        before = editor.scenario
        hand.send("erase", hexes=["a1", "b1", "c1", "d4"])
        assert editor.scenario == before.replace(**{part: {}}, deployment=None)


def test_a_hex_is_in_one_zone_and_the_deployment_goes_with_the_last_zone():
    editor, hand = editing(FIELD)
    hand.paint("zone imperial", "a1 b1")
    hand.paint("zone chaos", "b1 c1")
    assert editor.scenario == FIELD.replace(zones={"imperial": "a1", "chaos": ["b1", "c1"]})
    for tool, hex in [("zone imperial", "a1"), ("zone chaos", "b1"), ("zone chaos", "c1")]:
        hand.use(tool, hex)
    assert editor.scenario == FIELD


def test_a_smaller_map_keeps_what_fits_and_undo_brings_back_the_rest():
    start = FIELD.replace(
        map="r...\n....\n....\n...~",
        units={"a1": "archers", "b2": "orcs", "c4": "ogre"},
        terrain={"b1": "tower", "d1": "forest"},
        hedges=[("a1", "b1"), ("b1", "c1")],
        objectives={"chaos": ["a2", "a4"]},
        zones={"chaos": ["c2", "d3"]},
        modules=["control_points"],
        opening={"control_points": {"points": ["a2", "d2"]}},
    )
    editor, hand = editing(start)
    hand.fill("map", columns="2", rows="2", longer="on")
    assert editor.scenario == bm.Scenario(
        {"a1": "archers", "b2": "orcs"},
        map="r.\n...",
        terrain={"b1": "tower"},
        hedges=[("a1", "b1")],
        objectives={"chaos": "a2"},
        zones={"chaos": "c2"},
        modules=["control_points"],
        opening={"control_points": {"points": ["a2"]}},
    )
    editor.undo()
    assert editor.scenario == start


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (100, 2), (2, 100)])
def test_a_new_map_is_empty(columns, rows):
    editor, hand = editing(FIELD.replace(name="Kept", zones={"chaos": "a1"}))
    hand.fill("map", columns=str(columns), rows=f" {rows} ", start="open")
    assert editor.scenario == bm.Scenario(name="Kept", map=bm.Map.open(columns, rows))
    hand.fill("map", start="standard")
    assert editor.scenario == bm.Scenario(name="Kept")


def test_a_size_past_the_limits_is_refused():
    editor, hand = editing(FIELD)
    assert hand.attempt("map", columns="101", rows="ten") == {
        "columns": "Expected a whole number from 1 to 100, but got 101.",
        "rows": "Expected a whole number from 1 to 100, but got 'ten'.",
    }
    assert editor.revision == 0
