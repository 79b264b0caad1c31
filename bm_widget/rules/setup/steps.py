"""The steps of setting up, in their order."""

from collections.abc import Callable

from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Consequences, Procedure
from bm_widget.rules.reactions import react
from bm_widget.rules.setup.buying import buy_armies
from bm_widget.rules.setup.deployment import deploy_armies
from bm_widget.rules.setup.edges import choose_edge
from bm_widget.rules.setup.terrain import lay_terrain

STEPS: dict[str, Callable[[RuleContext], Consequences]] = {
    "armies": buy_armies,
    "terrain": lay_terrain,
    "edge": choose_edge,
    "preparing": lambda context: react(context, "before_deployment"),
    "deployment": deploy_armies,
    "last orders": lambda context: react(context, "after_deployment"),
}


def set_up(context: RuleContext) -> Procedure[None]:
    """Run every step. One that the scenario does not ask for does nothing."""
    for step, procedure in STEPS.items():
        context.state.step = step
        yield from procedure(context)
    context.state.step = ""
