"""How to set the battle up, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from bm_widget.core.units import SIDES, Piece, enemy_of
from bm_widget.core.words import counted, title
from bm_widget.core.zones import DEPTH, runs_of
from bm_widget.reports.markup import Shape
from bm_widget.rules.setup.space import edge_picker, fixed_units, to_deploy
from bm_widget.rules.tower import rubble_on
from bm_widget.ui.printing.battle import PrintedBattle
from bm_widget.ui.printing.layout import named


def set_up_steps(battle: PrintedBattle) -> Iterator[Shape]:
    for side in SIDES:
        yield named(battle.sides[side], " ".join(_army(battle, side)))
    steps = {
        "Buy armies": _buying(battle),
        "Lay terrain": _terrain(battle),
        "Pick edges": _edges(battle),
        "Deploy": _deployment(battle),
        "Rubble": _rubble(battle),
        "Battle cards": _deck(battle),
    }
    modules = ((heading, printout.set_up) for heading, printout in battle.printouts.items())
    for name, sentences in [*steps.items(), *modules]:
        if text := " ".join(sentences):
            yield named(name, text)


def _army(battle: PrintedBattle, side: str) -> Iterator[str]:
    hexes: dict[str, list[str]] = {}
    for unit in battle.state.units.values():
        if unit.side == side:
            hexes.setdefault(_described(battle, unit), []).append(unit.hex)
    if hexes:
        yield "; ".join(f"{name} on {', '.join(hexes[name])}" for name in hexes) + "."
    if waiting := to_deploy(battle.context, side):
        yield f"To deploy: {_tally(battle, waiting)}."
    fixed = fixed_units(battle.context)
    if reserves := [unit for unit in battle.state.waiting(side) if unit.id < fixed]:
        first = len(battle.scenario.units) - 1
        names = (f"{_described(battle, unit)} (reserve {unit.id - first})" for unit in reserves)
        yield f"Off the map: {', '.join(names)}."
    if side in battle.buyers:
        yield "This army is bought."
    if zone := battle.state.zones.get(side):
        runs = ", ".join(runs_of(zone, battle.scenario.map)).replace(":", " to ")
        yield f"Zone, marked with {'circles' if side == 'imperial' else 'squares'}: {runs}."


def _described(battle: PrintedBattle, unit: Piece) -> str:
    wounds = f" with {counted(unit.wounds, 'wound')}" if unit.wounds else ""
    return f"{'elite ' if unit.elite else ''}{battle.labels[unit.id]}{wounds}"


def _tally(battle: PrintedBattle, units: list[Piece]) -> str:
    """Where counters are numbered, it matters which are the elite."""
    names = (_described(battle, unit) if unit.elite else title(unit.kind) for unit in units)
    return _copies(Counter(names).items())


def _copies(counts: Iterable[tuple[str, int]], separator: str = ", ") -> str:
    return separator.join(f"{n} × {name}" if n > 1 else name for name, n in counts)


def _buying(battle: PrintedBattle) -> Iterator[str]:
    if battle.buyers:
        who = ", and then ".join(battle.sides[side] for side in battle.buyers)
        yield f"Buy openly, for up to {counted(battle.scenario.max_points or 0, 'point')}: {who}."
        yield "The unit cards give the prices. Put away the pieces that you do not need."
        on_sale = (kind for kind in battle.kinds if kind.side in battle.buyers)
        if max(map(battle.affordable, on_sale)) > battle.most_bought:
            yield f"For more than {battle.most_bought} of a kind, print those pages again."


def _terrain(battle: PrintedBattle) -> Iterator[str]:
    if side := battle.scenario.lays_terrain:
        box = battle.box
        pieces = Counter(" or ".join(faces) for faces in box.tiles if faces)
        pieces.update({**box.counted, "hedge": box.hedges})
        yield f"{battle.sides[side]} may lay any of these: {_copies((+pieces).items(), '; ')}."
        yield "A hex takes one tile, and a hedge goes on a border that no road crosses."
        yield "Both armies must still have room to deploy."
        added = any(
            tile.kind in battle.ruleset.terrain for tile in battle.state.grid.tiles.values()
        )
        if added or box.counted or battle.scenario.terrain_box:
            yield "No piece may cut one part of the field off from the rest, for any class of unit."


def _edges(battle: PrintedBattle) -> Iterator[str]:
    if battle.picks_edge:
        side = edge_picker(battle.context)
        other = battle.sides[enemy_of(side)]
        yield (
            f"{battle.sides[side].does('pick')} an edge, and {other.does('take')} the opposite "
            f"one. A side's zone is the {DEPTH} rows along its edge. In the "
            f"east or west it is the outer {DEPTH} hexes of each row, or {DEPTH + 1} of a long row."
        )


def _deployment(battle: PrintedBattle) -> Iterator[str]:
    deployment = battle.scenario.deployment
    if deployment in ("alternating", "hidden") and (battle.buyers or to_deploy(battle.context)):
        yield (
            f"Starting with {battle.sides['chaos']}, take turns to put one unit on an empty hex of "
            "your zone that it may enter, but not on your own objective. If one side runs out, "
            "the other places the rest."
        )
        if deployment == "hidden":
            yield "Place the counters face down, and turn them all over at the end."


def _deck(battle: PrintedBattle) -> Iterator[str]:
    if battle.context.hooks.take_turn:
        return
    state = battle.state
    if state.played:
        played = _copies(Counter(map(battle.sides.card, state.played)).items(), "; ")
        yield f"Start with these in the discard pile: {played}."
    yield f"Shuffle {'the rest' if state.played else 'them'} into one deck, face down."
    if state.script:
        runs = groupby(map(battle.sides.card, state.script))
        script = _copies(((text, len([*run])) for text, run in runs), "; ")
        yield f"Before you draw any, play as if these had been drawn, in order: {script}."


def _rubble(battle: PrintedBattle) -> Iterator[str]:
    for hex in battle.state.grid.tiles:
        if rubble := rubble_on(battle.state, hex):
            yield f"The tower on {hex} starts with {rubble}, which the map shows."
