"""The built-in opponents. Each is a function `(view, actions) -> action`."""

from bm_widget.battle.view import Bot, View
from bm_widget.bots.greedy import greedy
from bm_widget.model.actions import Action


def random(view: View, actions: list[Action]) -> Action:
    return view.choice(actions)


BOTS: dict[str, Bot] = {"random": random, "greedy": greedy}
