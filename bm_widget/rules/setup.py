"""From a scenario to the state that a battle opens with."""

from collections.abc import Iterable, Iterator

from bm_widget.errors import ScenarioError
from bm_widget.model import checks
from bm_widget.model.armies import Army, over_the_maximum, priced_by, troops_of
from bm_widget.model.faults import Faults
from bm_widget.model.figures import Figures, rules_of
from bm_widget.model.scenario import Scenario, ground_of, unit_faults
from bm_widget.model.state import State
from bm_widget.model.units import SIDES, Piece
from bm_widget.model.words import counted
from bm_widget.model.zones import EDGES
from bm_widget.rules.core import CORE_RULES
from bm_widget.rules.hooks import Hooks, Module
from bm_widget.rules.muster import room
from bm_widget.rules.muster.steps import STEPS
from bm_widget.rules.table import Setup, Table


def prepare(scenario: Scenario, figures: Figures, modules: Iterable[Module]) -> Setup:
    faults = Faults(unit_faults(scenario, figures))
    armies = []
    for army in scenario.armies:
        with faults.at(f"armies, {army.side}"):
            armies.append(army := priced_by(army, figures))
            if scenario.max_points and army.points > scenario.max_points:
                raise ValueError(over_the_maximum(army, scenario.max_points))
    faults.raise_any()
    guests = read_modules(modules)
    priced = scenario.replace(armies=armies) if armies else scenario
    setup = Setup(priced, figures, guests, Hooks([*CORE_RULES, *guests]))
    if muster_faults := list(_muster_faults(Table(setup, first_state(setup, ())))):
        raise ScenarioError(muster_faults)
    return setup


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
    scenario, figures = setup.scenario, setup.figures
    script = tuple(
        figures.card(checks.text(card, "a card")).text for card in checks.one_or_more(cards)
    )
    state = State(ground_of(scenario), {}, {}, figures.deck, script=script, zones=scenario.zones)
    for id, (hex, unit) in enumerate(scenario.units.items()):
        kind = figures.kind(unit.kind)
        state.put(Piece(id, kind, kind.side, hex, unit.wounds, unit.elite))
    if scenario.deployment:
        troops = (troop for army in armies_of(scenario, figures) for troop in troops_of(army))
        state.off_board = tuple(
            Piece(id, kind, kind.side, "", 0, elite)
            for id, (kind, elite) in enumerate(troops, len(state.units))
        )
        state.step = next(iter(STEPS))
    return state


def armies_of(scenario: Scenario, figures: Figures) -> Iterator[Army]:
    """The armies that are to deploy, but for any that are still to be bought."""
    given = {army.side: army for army in scenario.armies}
    standing = {figures.kind(unit.kind).side for unit in scenario.units.values()}
    boxed = {kind.side for kind in figures.kinds.values() if kind.in_box}
    for side in SIDES:
        if side in given:
            yield given[side]
        elif scenario.deployment and side in boxed - standing and not scenario.max_points:
            yield Army(side, rules=rules_of(figures))


def _muster_faults(table: Table) -> Iterator[str]:
    """Whatever would stop the setting up from coming to an end with both sides in play."""
    state, maximum, buyers = table.state, table.scenario.max_points or 0, room.buyers(table)
    present = {unit.side for unit in state.living()}
    if maximum and not (buyers or state.off_board):
        yield "max_points: Both sides already stand on the map, so neither buys an army."
    for side in SIDES:
        name = side.title()
        if side in buyers:
            if not any(kind.points <= maximum for kind in room.for_sale(table, side)):
                yield f"max_points: {name} can buy no unit for {counted(maximum, 'point')}."
        elif side not in present:
            yield f"units: {name} has none, and a battle needs both sides."
        if state.zones and side not in state.zones and (side in buyers or state.waiting(side)):
            yield f"zones: {name} has an army to deploy, and no zone."
            return
    if table.scenario.deployment and room.zones_with_room(table) is None:
        yield from _room_faults(table)


def _room_faults(table: Table) -> Iterator[str]:
    given = table.state.zones
    choices = [given] if given else [room.zones_from(table, edge) for edge in EDGES]
    cramped = min((room.cramped(table, zones) for zones in choices), key=len)
    for side in cramped:
        hexes = max(len(room.free_hexes(table, side, zones[side])) for zones in choices)
        units = counted(max(1, len(table.state.waiting(side))), "unit")
        where = "its zone" if given else "the roomiest edge"
        yield (
            f"armies, {side}: The army is too big for its zone. It has {units}, each needing a "
            f"hex that it may enter, and {where} has {counted(hexes, 'free hex', 'free hexes')}."
        )
    if not cramped:
        yield "zones: The map is too small for two armies on opposite edges. Give their zones."
