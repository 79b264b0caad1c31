"""The steps of setting up, in their order."""

from bm_widget.rules.flow import Procedure
from bm_widget.rules.muster.buying import buy_armies
from bm_widget.rules.muster.deployment import deploy_armies
from bm_widget.rules.muster.edges import choose_edge
from bm_widget.rules.muster.laying import lay_terrain
from bm_widget.rules.table import Table

STEPS = {
    "armies": buy_armies,
    "terrain": lay_terrain,
    "edge": choose_edge,
    "deployment": deploy_armies,
}


def set_up(table: Table) -> Procedure[None]:
    """A step that the scenario does not ask for passes by itself."""
    for step, procedure in STEPS.items():
        table.state.step = step
        yield from procedure(table)
    table.state.step = ""
