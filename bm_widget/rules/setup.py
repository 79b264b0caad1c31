"""From a scenario to the state before the first card."""

from collections.abc import Iterable

from bm_widget.errors import ScenarioError
from bm_widget.model import checks
from bm_widget.model.figures import Figures
from bm_widget.model.scenario import Scenario, ground_of, unit_faults
from bm_widget.model.state import State
from bm_widget.model.units import SIDES, Piece
from bm_widget.rules.core import CORE_RULES
from bm_widget.rules.hooks import Hooks, Module
from bm_widget.rules.table import Setup


def prepare(scenario: Scenario, figures: Figures, modules: Iterable[Module]) -> Setup:
    faults = unit_faults(scenario, figures)
    if not faults:
        present = {figures.kind(unit.kind).side for unit in scenario.units.values()}
        faults = [
            f"units: {side.title()} has none, and a battle needs both sides."
            for side in SIDES
            if side not in present
        ]
    if faults:
        raise ScenarioError(faults)
    guests = read_modules(modules)
    return Setup(scenario, figures, guests, Hooks([*CORE_RULES, *guests]))


def read_modules(modules: object) -> tuple[Module, ...]:
    """Sorted, so that the order given makes no difference. One given again replaces the first."""
    by_name = {}
    for module in checks.one_or_more(modules):
        if isinstance(module, type) and issubclass(module, Module):
            raise TypeError(f"Pass an instance of the module: {module.__name__}(), with brackets.")
        if not isinstance(module, Module):
            raise ValueError(f"There is no module {module!r}. Pass an instance of a bm.Module.")
        by_name[module.name] = module
    return tuple(by_name[name] for name in sorted(by_name))


def first_state(setup: Setup, cards: object) -> State:
    figures = setup.figures
    script = tuple(
        figures.card(checks.text(card, "a card")).text for card in checks.one_or_more(cards)
    )
    state = State(ground_of(setup.scenario), {}, {}, figures.deck, script=script)
    for id, (hex, unit) in enumerate(setup.scenario.units.items()):
        kind = figures.kind(unit.kind)
        state.put(Piece(id, kind, kind.side, hex, unit.wounds, unit.elite))
    return state
