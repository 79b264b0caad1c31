"""From a scenario to the state that a battle opens with."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from bm_widget.core import checks
from bm_widget.core.armies import Army, over_the_maximum, priced_by, troops_of
from bm_widget.core.chance import Pile
from bm_widget.core.errors import ScenarioError
from bm_widget.core.faults import Faults
from bm_widget.core.ruleset import Ruleset, read_rules, rules_of
from bm_widget.core.scenario import (
    ScenarioData,
    clash_faults,
    grid_of,
    impassable_hex_faults,
    tile_faults,
    unit_faults,
)
from bm_widget.core.state import State
from bm_widget.core.typed import read_as
from bm_widget.core.units import SIDES, Piece, UnitKind
from bm_widget.core.words import counted, find_name, listing
from bm_widget.core.zones import EDGES
from bm_widget.rules.context import Factories, GameConfig, RuleContext
from bm_widget.rules.hooks import Hooks, Module, in_order
from bm_widget.rules.position import Position, refuse_without_deck
from bm_widget.rules.setup import space
from bm_widget.rules.setup.passage import cut_off_faults
from bm_widget.rules.setup.steps import STEPS
from bm_widget.rules.tower import Tower


def prepare(
    scenario: ScenarioData, ruleset: Ruleset, extra_modules: Iterable[Module], factories: Factories
) -> GameConfig:
    """Check that the scenario can be played with these rules and modules, and combine them.

    `extra_modules` are added to the scenario's own. One of the same name replaces the scenario's.
    """
    faults = Faults()
    if ruleset.terrain != read_rules(scenario.rules).terrain:
        if unknown := tile_faults(scenario, ruleset):
            advice = "These replace the scenario's own. To keep those, use scenario.rules.replace."
            raise ScenarioError([*unknown, f"rules: {advice}"])
        faults.extend(impassable_hex_faults(scenario, ruleset))
    faults.extend(unit_faults(scenario, ruleset))
    armies = []
    for army in scenario.armies:
        with faults.at(f"armies, {army.side}"):
            armies.append(army := priced_by(army, ruleset))
            if scenario.max_points and army.points > scenario.max_points:
                raise ValueError(over_the_maximum(army, scenario.max_points))
    modules = in_order([*scenario.modules, *extra_modules])
    faults.extend(clash_faults(ruleset, modules))
    hooks = Hooks([Tower(), *modules])
    openings = _read_openings(scenario, [Tower(), *modules], faults)
    if len(hooks.take_turn) > 1:
        rivals = listing(repr(module.name) for module in hooks.take_turn)
        faults.append(f"modules: {rivals} each replace the Battle deck, and only one can.")
    faults.raise_any()

    priced = replace(scenario, armies=tuple(armies)) if armies else scenario
    ruleset = _battle_ruleset(priced, ruleset.base)
    objectives = [
        (side, hex, grid_of(scenario, ruleset).terrain_kind(hex).falls_after > 0)
        for side, hexes in scenario.objectives.items()
        for hex in hexes
    ]
    config = GameConfig(
        factories.scenario(priced), ruleset, modules, hooks, factories, openings, tuple(objectives)
    )
    context = RuleContext(config, _bare_state(config))
    faults.extend(_setup_faults(context))
    faults.extend(cut_off_faults(context))
    for module in hooks.scenario_faults:
        faults.extend(
            f"{module.name}: {fault}" for fault in module.scenario_faults(Position(context))
        )
    faults.raise_any()
    return config


def _battle_ruleset(scenario: ScenarioData, ruleset: Ruleset) -> Ruleset:
    """The ruleset itself, unless a side fields a kind of the other's, which changes the deck."""
    given = [ruleset.kind(u.kind, u.side) for u in (*scenario.units.values(), *scenario.reserves)]
    given += (ruleset.kind(name, army.side) for army in scenario.armies for name in army.units)
    if not any(kind.borrowed for kind in given):
        return ruleset
    if clashes := {kind.label for kind in given if kind.borrowed} & ruleset.kinds.keys():
        raise ScenarioError(
            f"rules: Rename the kind {name!r}. A card needs that name." for name in clashes
        )
    return ruleset.fielding(possible_kinds(scenario, ruleset))


def possible_kinds(scenario: ScenarioData, ruleset: Ruleset) -> list[UnitKind]:
    """The kinds that the scenario fields, and those that a side with no units could buy."""
    troops = [kind for kind, *_ in _troops(scenario, ruleset)]
    buyers = set(SIDES) - {kind.side for kind in troops}
    return [*troops, *(kind for kind in ruleset.kinds.values() if kind.side in buyers)]


def _read_openings(
    scenario: ScenarioData, modules: Iterable[Module], faults: Faults
) -> dict[str, Any]:
    openings = {}
    for module in modules:
        section = find_name(module.name, scenario.opening)
        if section or module.opening_type:
            with faults.at(f"opening, {module.name}"):
                if not module.opening_type:
                    raise ValueError("The module has no opening state.")
                given = scenario.opening[section] if section else {}
                openings[module.name] = read_as(module.opening_type, given, scenario.map)
    return openings


def initial_state(config: GameConfig, cards: object = None) -> State:
    """Any `cards`, even an empty list, replace the scenario's."""
    state, hooks = _bare_state(config), config.hooks
    if not hooks.take_turn:
        state.deck, state.played, state.script = _opening_cards(config, cards)
    elif cards is not None and checks.one_or_more(cards):
        refuse_without_deck(hooks, "cards=")
    view = Position(RuleContext(config, state))
    state.notes = {module.name: module.first_notes(view) for module in hooks.first_notes}
    # The tower has no `first_notes` hook, since a save with no rubble has no note for it.
    if rubble := config.openings[Tower.name].rubble:
        state.notes = {**state.notes, Tower.name: rubble}
    modules_set_up = hooks.before_deployment or hooks.after_deployment or hooks.before_turn
    if config.scenario.deployment or modules_set_up:
        state.step = next(iter(STEPS))
    return state


def _opening_cards(config: GameConfig, given: object) -> tuple[Pile, Pile, Pile]:
    """The deck, the played cards and the script, which is the scenario's if `given` is None."""
    faults, script = Faults(), []
    if given is None:
        for number, text in enumerate(config.scenario.cards, 1):
            with faults.at(f"cards, {number}"):
                script.append(config.ruleset.card(text).text)
    else:
        texts = (checks.text(card, "a card") for card in checks.one_or_more(given))
        script = [config.ruleset.card(text).text for text in texts]
    played, missing = _played(config)
    if rules_of(config.ruleset) == config.scenario.rules:  # Other rules may well have another deck.
        faults.extend(missing)
    faults.raise_any()
    deck = Counter(config.ruleset.deck) - played
    return tuple(deck.elements()), tuple(sorted(played.elements())), tuple(script)


def _played(config: GameConfig) -> tuple[Counter[str], Faults]:
    """The scenario's played cards that are in the deck, and a fault for each that cannot be."""
    ruleset, played, missing = config.ruleset, Counter[str](), Faults()
    if not config.scenario.played:
        return played, missing
    deck = Counter(ruleset.fielding_all().deck)  # A played card may have outlived its units.
    spellings = {ruleset.card(text).identity: text for text in deck}
    for text, copies in Counter(config.scenario.played).items():
        with missing.at(f"played, {text}"):
            card = spellings.get(ruleset.card(text).identity, text)
            played[card] += copies
            if played[card] > deck[card]:
                raise ValueError(f"The deck has {deck[card]} of this card, not {played[card]}.")
    return played & Counter(ruleset.deck), missing


def _bare_state(config: GameConfig) -> State:
    """The terrain and the units, before the cards and the modules' notes are added."""
    scenario, ruleset = config.scenario, config.ruleset
    state = State(
        grid_of(scenario, ruleset, config.modules), {}, {}, ruleset.deck, zones=scenario.zones
    )
    for id, (kind, hex, wounds, elite) in enumerate(_troops(scenario, ruleset)):
        if space.takes_part(config.hooks, kind):
            unit = Piece(id, kind, kind.side, hex, wounds, elite)
            if hex:
                state.put(unit)
            else:
                state.off_board += (unit,)
    return state


def _troops(scenario: ScenarioData, ruleset: Ruleset) -> Iterator[tuple[UnitKind, str, int, bool]]:
    """The kind, hex, wounds and rank of each unit that the battle starts with."""
    for hex, unit in (*scenario.units.items(), *(("", unit) for unit in scenario.reserves)):
        yield ruleset.kind(unit.kind, unit.side), hex, unit.wounds, unit.elite
    for army in armies_of(scenario, ruleset) if scenario.deployment else ():
        yield from ((kind, "", 0, elite) for kind, elite in troops_of(army))


def armies_of(scenario: ScenarioData, ruleset: Ruleset) -> Iterator[Army]:
    """The armies that are to deploy, except those that are still to be bought."""
    given = {army.side: army for army in scenario.armies}
    units = (*scenario.units.values(), *scenario.reserves)
    standing = {ruleset.kind(unit.kind, unit.side).side for unit in units}
    boxed = {kind.side for kind in ruleset.kinds.values() if kind.in_box}
    for side in SIDES:
        if side in given:
            yield given[side]
        elif scenario.deployment and side in boxed - standing and not scenario.max_points:
            yield Army(side, rules=rules_of(ruleset))


def _setup_faults(context: RuleContext) -> Iterator[str]:
    """Whatever would stop the setting up from coming to an end with both sides in play."""
    state, maximum, buyers = context.state, context.scenario.max_points or 0, space.buyers(context)
    present = {unit.side for unit in state.living()}
    if context.scenario.reserves and not (
        context.hooks.keeps_reserves or context.scenario.deployment == "entering"
    ):
        yield "reserves: They could never enter. That needs deployment 'entering', or a module."
    if maximum and not (buyers or state.off_board):
        yield "max_points: Both sides already stand on the map, so neither buys an army."
    for side in SIDES:
        name = context.ruleset.sides[side]
        if side in buyers:
            if not any(kind.points <= maximum for kind in space.for_sale(context, side)):
                yield f"max_points: {name} can buy no unit for {counted(maximum, 'point')}."
        elif side not in present:
            yield f"units: {name.does('have')} no unit, and a battle needs both sides."
        if state.zones and side not in state.zones and (side in buyers or state.waiting(side)):
            yield f"zones: {name.does('have')} an army to deploy, and no zone."
            return
    if context.scenario.deployment and space.zones_with_room(context) is None:
        yield from _room_faults(context)


def _room_faults(context: RuleContext) -> Iterator[str]:
    given = context.state.zones
    choices = [given] if given else [space.zones_from(context, edge) for edge in EDGES]
    cramped = min((space.sides_without_room(context, zones) for zones in choices), key=len)
    for side in cramped:
        hexes = max(len(space.free_hexes(context, side, zones[side])) for zones in choices)
        units = counted(max(1, len(context.state.waiting(side))), "unit")
        where = "its zone" if given else "the roomiest edge"
        yield (
            f"armies, {side}: The army is too big for its zone. It has {units}, each needing a "
            f"hex that it may enter, and {where} has {counted(hexes, 'free hex', 'free hexes')}."
        )
    if not cramped:
        yield "zones: The map is too small for two armies on opposite edges. Give their zones."
