"""A module that forgets `yield from` is told so, whatever the hook and however it forgets."""

import pytest

import bm_widget as bm
from bm_widget import kit

from helpers import kinds, position, snapshot

UNITS = {"a7": "cannon", "b7": "goblins", "c7": "orcs", "d7": "archers"}
COIN = kit.Chance("coin", (0, 1))
PLAY_HOOKS = [
    "before_deployment",
    "after_deployment",
    "before_turn",
    "take_turn",
    "cancels_card",
    "on_turn_start",
    "after_action",
    "after_turn",
    "on_arrival",
    "on_extra_action",
    "on_blow",
    "after_attack",
    "on_cannon_tile",
]


class Base(bm.Module):
    def extra_actions(self, view, unit):
        return [kit.Option(kit.action_on("dig", unit))]

    def _toss(self, play):
        yield COIN


def forgetful(hook, method):
    return type("Forgetful", (Base,), {hook: method})()


def play_through_every_hook(module):
    cards = [] if "take_turn" in vars(type(module)) else ["orcs", "archers", "cannon"]
    game = position(UNITS, *cards, modules=[module])
    game.move("c7", "c6")
    game.act("dig c6")
    game.end_turn()
    game.attack("d7", "b7", skulls=0)
    game.end_turn()
    game.fire("a7", "b7")


def bare(self, play, *_):
    play.settle()


def bare_in_a_generator(self, play, *_):
    yield COIN
    play.settle()


def only_yielded(self, play, *_):
    yield play.settle()


def returned_from_a_generator(self, play, *_):
    yield COIN
    return play.settle()


def taken_for_its_result(self, play, *_):
    play.ask("chaos", "Well?", [kit.Option(kit.PASS)], "well").value  # noqa: B018


def taken_for_its_result_in_a_generator(self, play, *_):
    yield COIN
    play.wound(play.units[0], 1 + play.strike(*play.units[:2]))


def bare_helper(self, play, *_):
    self._toss(play)


def yielded_helper(self, play, *_):
    yield self._toss(play)


def yielded_nothing(self, play, *_):
    yield play.tell("news", "News.")


@pytest.mark.parametrize("hook", PLAY_HOOKS)
@pytest.mark.parametrize(
    "mistake",
    [
        bare,
        bare_in_a_generator,
        only_yielded,
        returned_from_a_generator,
        taken_for_its_result,
        taken_for_its_result_in_a_generator,
        bare_helper,
        yielded_helper,
        yielded_nothing,
    ],
)
def test_each_mistake_in_each_hook(hook, mistake):
    with pytest.raises(TypeError, match=f"'forgetful' .* in {hook}.*`yield from`"):
        play_through_every_hook(forgetful(hook, mistake))


@pytest.mark.parametrize(
    ("verb", "arguments"),
    [
        ("ask", lambda unit, other: ("chaos", "Well?", [kit.Option(kit.PASS)], "well")),
        ("arrive", lambda unit, other: (unit, "fall")),
        ("strike", lambda unit, other: (unit, other)),
        ("bring_on", lambda unit, other: ("chaos", [], "Why not?")),
        ("settle", lambda unit, other: ()),
        ("begin_turn", lambda unit, other: ("chaos",)),
        ("command", lambda unit, other: ("chaos", [unit], lambda unit: 1)),
    ],
)
def test_each_verb_is_named_and_the_game_is_unchanged(verb, arguments):
    def after_turn(self, play):
        play.wound(play.unit_at("c7"), 1)
        getattr(play, verb)(*arguments(play.unit_at("c7"), play.unit_at("d7")))

    game = position(UNITS, "orcs", modules=[forgetful("after_turn", after_turn)])
    before = snapshot(game)
    with pytest.raises(TypeError, match=rf"called {verb}\(\.\.\.\) and never ran it"):
        game.end_turn()
    assert snapshot(game) == before


def test_a_variant_that_forgets_it_before_super():
    class Variant(bm.Siege):
        def after_attack(self, play, blow):
            super().after_attack(play, blow)

    with pytest.raises(TypeError, match=r"'siege' called after_attack.*`yield from`"):
        position(UNITS, "orcs", modules=[Variant()]).attack("c7", "d7")


def test_a_hook_that_lists_things():
    class Variant(bm.Siege):
        def status_lines(self, view):
            yield super().status_lines(view)

    with pytest.raises(TypeError, match=r"'siege' .* in status_lines.*`yield from`"):
        position(UNITS, modules=[Variant()]).status  # noqa: B018


def test_a_chance_that_is_returned():
    with pytest.raises(TypeError, match=r"'forgetful' returned Chance.*Yield a kit.Chance"):
        position(UNITS, modules=[forgetful("on_turn_start", lambda *_: COIN)])


def test_the_blame_stays_with_the_module_that_forgot():
    class Careful(bm.Module):
        def after_action(self, play):
            yield COIN

    def after_turn(self, play):
        play.settle()
        yield from play.settle()

    with pytest.raises(TypeError, match="'forgetful'"):
        position(UNITS, modules=[Careful(), forgetful("after_turn", after_turn)]).end_turn()


def test_a_procedure_may_be_returned_or_run_later():
    class Careful(bm.Module):
        def on_turn_start(self, play, side):
            return play.strike(play.unit_at("c7"), play.unit_at("d7"))

        def before_turn(self, play):
            for step in [play.strike(play.unit_at("d7"), play.unit_at("c7")), play.settle()]:
                yield from step

    game = position(UNITS, "orcs", modules=[Careful()], force={"skulls": [0, 0]})
    assert kinds(game.log) == ["attack", "card", "attack"]


@pytest.mark.parametrize(("toss", "card"), [(0, "orcs"), (1, "archers")])
def test_whether_a_card_is_cancelled_may_depend_on_a_chance(toss, card):
    class Fickle(bm.Module):
        chance_sources = {"coin": int}  # noqa: RUF012

        def cancels_card(self, play, card):
            return (yield COIN)

    game = position(UNITS, "orcs", "archers", modules=[Fickle()], force={"coin": [toss, 0]})
    assert game.card == card
