"""Sides with names of their own."""

import pytest

import bm_widget as bm

ELVES = bm.Rules().replace(sides={"imperial": "Wood Elves"})


def test_a_name_is_part_of_the_rules_and_of_their_file():
    assert bm.Rules().sides == {"imperial": "Imperial", "chaos": "Chaos"}
    assert ELVES.sides == {"imperial": "Wood Elves", "chaos": "Chaos"}
    assert bm.Rules.loads(ELVES.dumps()) == ELVES != bm.Rules()
    assert bm.Rules.loads('[Sides]\nIMPERIAL = " Wood   Elves "') == ELVES
    assert repr(ELVES) == "Rules().replace(sides={'imperial': 'Wood Elves'})"


@pytest.mark.parametrize(
    ("sides", "fault"),
    [
        ({"imperial": "chaos"}, "sides: Both are called 'chaos'"),
        ({"imperial": "Wood Elves", "chaos": "wood-elves"}, "sides: Both are called"),
        ({"chaos": "  "}, "sides, chaos: A side's name has 1 to 24 characters, not 0"),
        ({"chaos": "x" * 25}, "sides, chaos: A side's name has 1 to 24 characters, not 25"),
        ({"chaos": "a\x00"}, "sides, chaos: .* cannot be shown"),
        ({"chaos": 3}, "sides, chaos: Expected text"),
        ({"elves": "Elves"}, "sides: There is no side 'elves'"),
        ("Elves", "sides: Expected a dict"),
    ],
)
def test_an_impossible_name_is_refused(sides, fault):
    with pytest.raises(ValueError, match=fault):
        bm.Rules().replace(sides=sides)
