"""The built-in opponents. Each is a function `(view, actions) -> action`."""

from collections.abc import Callable

from bm_widget.battle.view import Bot, View
from bm_widget.bots.greedy import advise, greedy
from bm_widget.model.actions import Action, Hint


def random(view: View, actions: list[Action]) -> Action:
    return view.choice(actions)


def expert(view: View, actions: list[Action]) -> Action:
    return actions[0] if len(actions) == 1 else _expert_advice(view)


def _expert_advice(view: View) -> Hint:
    from bm_widget.bots.strategy.advice import advise  # Most scripts never need it.

    return advise(view)


BOTS: dict[str, Bot] = {"random": random, "greedy": greedy, "expert": expert}
ADVISORS: dict[str, Callable[[View], Hint]] = {"greedy": advise, "expert": _expert_advice}
