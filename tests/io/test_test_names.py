"""`to_python(test=name)` makes a test of any name."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import bm_widget as bm

GAME = bm.Game(bm.Scenario({"c7": "archers", "k7": "orcs"}), seed=0)


def defined_by(name):
    names = {}
    exec(GAME.to_python(test=name), names)
    (function,) = (name for name in names if name.startswith("test_"))
    return function


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("χ² of a charge", "test_χ2_of_a_charge"),
        ("Test: the Ogre's turn!", "test_the_ogre_s_turn"),
        ("युद्ध", "test_युद्ध"),
        ("?!", "test_battle"),
        (True, "test_battle"),
    ],
)
def test_the_function_keeps_what_it_can_of_the_name(name, function):
    assert defined_by(name) == function


@settings(max_examples=200)
@given(st.text(min_size=1))
@example("½ ৴ ① ⸯ ﷺ")
def test_any_name_gives_code_that_runs(name):
    assert defined_by(name).isidentifier()
