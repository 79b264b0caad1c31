"""Short ways to set up a position and to ask about it."""

import json
from fractions import Fraction

import pytest

import bm_widget as bm
from bm_widget.engine.engine import Engine

FIELD = bm.Map.open(12, 12)
# Far from any fight, so that losing a unit under test does not end the battle.
BYSTANDERS = {"l1": "imperial lord", "l12": "chaos lord"}


def position(units, *cards, terrain=None, hedges=(), map=FIELD, bystanders=True, **options):
    """A game on open ground whose first cards are `cards`."""
    units = (BYSTANDERS if bystanders else {}) | units
    scenario = bm.Scenario(units, terrain=terrain or {}, hedges=hedges, map=map)
    return bm.Game(scenario, cards=cards, **{"seed": 0} | options)


def on_the_mat(units, *cards, **options):
    return position(units, *cards, map=None, **options)


def reach(game, verb, origin):
    """The hexes that the unit on `origin` is offered for that verb."""
    return {action.split()[2] for action in game.actions if action.startswith(f"{verb} {origin} ")}


def commanded(game):
    return {action.split()[1] for action in game.actions if action not in ("pass", "end turn")}


def kinds(events):
    return [event.kind for event in events]


def dice(game, origin, target):
    odds = game.odds(origin, target)
    return odds.attack_dice, odds.defence_dice


def snapshot(game):
    """All that can be seen of a game."""
    return game.turn, game.card, game.to_act, game.actions, game.units, game.log, game.outcome


def refusal(game, action):
    """The error that refuses an action, having checked that it changed nothing."""
    before = snapshot(game)
    with pytest.raises(bm.IllegalActionError) as caught:
        game.act(action)
    assert snapshot(game) == before
    return caught.value


def rolls_of(game, action):
    """The chance of each way that the dice can fall, with the attack and the target's fate."""
    start = Engine(game._match.engine.snapshot())
    target = game.unit_at(action.split()[-1])
    start.replay(action)
    waiting = [(Fraction(1), start)]
    while waiting:
        share, battle = waiting.pop()
        if chance := battle.chance:
            ways = chance.tally()
            for outcome, weight in ways.items():
                twin = Engine(battle.snapshot())
                twin.replay(outcome)
                waiting.append((share * Fraction(weight, sum(ways.values())), twin))
        else:
            attack = next(event for event in battle.context.events if event.kind == "attack")
            yield share, attack, target.id not in battle.context.state.units


def pmf(distribution):
    return {
        each: distribution.pmf(each) for each in distribution.outcomes if distribution.pmf(each)
    }


def strictly(value):
    """Fail on what a browser would round, reorder or turn into text."""
    if type(value) is dict:
        assert all(type(key) is str and not key.isdigit() for key in value)
        strictly(list(value.values()))
    elif type(value) in (list, tuple):
        for item in value:
            strictly(item)
    elif type(value) in (int, float):
        assert abs(value) < 2**53
    else:
        assert value is None or type(value) in (str, bool)


class Browser:
    """Stands at the other end of a widget's comm."""

    def __init__(self, shown):
        self.board = getattr(shown, "widget", shown)
        self.state = json.loads(json.dumps(self.board.get_state(), allow_nan=False))
        self.messages = []
        self._secret = {}
        self.board.comm.send = self._hear
        if self.scene.get("serial"):  # As a real view does, to be sent its secrets.
            self.send("ping")

    def _hear(self, data, buffers=None):
        self.messages.append(json.loads(json.dumps(data, allow_nan=False)))
        self.state |= self.messages[-1].get("state", {})
        self._secret = self.messages[-1].get("content", {}).get("secret", self._secret)

    @property
    def scene(self):
        scene = self.state.get("_scene") or {"revision": 0}
        return self._secret if scene.get("serial", 0) == self._secret.get("serial") else scene

    def send(self, type, **fields):
        content = {"type": type, "id": "1", "revision": self.scene["revision"], **fields}
        self.board.comm.handle_msg(
            {"content": {"data": {"method": "custom", "content": content}}, "buffers": []}
        )
        return next(each["content"] for each in reversed(self.messages) if "content" in each)
