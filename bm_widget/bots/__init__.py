"""The built-in opponents. Each is a function `(view, actions) -> action`."""

from collections.abc import Callable

from bm_widget.bots.easy import easy
from bm_widget.bots.greedy.policy import advise, greedy
from bm_widget.core import checks
from bm_widget.core.actions import Action, Hint, hint_of
from bm_widget.engine.view import Bot, View, engine_of


def random(view: View, actions: list[Action]) -> Action:
    return view.choice(actions)


def expert(view: View, actions: list[Action]) -> Action:
    return actions[0] if len(actions) == 1 else _expert_advice(view)


def _expert_advice(view: View) -> Hint:
    # Imported late, to shorten start-up.
    from bm_widget.bots.expert.policy import Expert
    from bm_widget.bots.expert.weights import shipped_weights

    return Expert(shipped_weights()).advise(view)


BOTS: dict[str, Bot] = {"random": random, "easy": easy, "greedy": greedy, "expert": expert}
_ADVISORS: dict[str, Callable[[View], Hint]] = {"greedy": advise, "expert": _expert_advice}


def hint(view: View, bot: str | Bot = "expert") -> Hint:
    """The action that a bot would take now, with its reason."""
    if not callable(bot):
        bot = checks.one_of(bot, BOTS, "bot")
        if bot in _ADVISORS:
            return _ADVISORS[bot](view)
        bot = BOTS[bot]
    choice = bot(view, view.actions)
    name = getattr(bot, "__name__", type(bot).__name__)
    return hint_of(engine_of(view).legal(choice), getattr(choice, "reason", f"{name} chose it."))
