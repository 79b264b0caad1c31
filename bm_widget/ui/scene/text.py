"""The board as text, for a terminal or an untrusted notebook."""

from collections import Counter
from collections.abc import Mapping
from textwrap import fill

from bm_widget.core.hexes import column_letters
from bm_widget.core.maps import SYMBOLS, rows_of
from bm_widget.core.state import State
from bm_widget.core.units import SIDES, Piece, ranked_kind
from bm_widget.core.words import initials, turn_name
from bm_widget.core.zones import runs_of
from bm_widget.engine.engine import Engine
from bm_widget.rules.context import RuleContext
from bm_widget.rules.position import hand_of, status_of
from bm_widget.rules.secrets import is_face_down, knows_decision, seen_by
from bm_widget.ui.scene.pieces import module_pieces

_SYMBOLS = SYMBOLS | {"river": "~~", "marsh": "%%", "tower": "[]", "ditch": "\\/"}
_WIDTH = 88


def headline(engine: Engine) -> tuple[str, str]:
    """The battle and its turn; then who is to play which card, or the outcome."""
    state, decision = engine.context.state, engine.decision
    heading = f"{engine.config.scenario.name or 'A battle'}, {turn_name(state.turn)}"
    if decision:
        names = engine.config.ruleset.sides
        about = names.card(state.card.text) if state.card else state.step
        return heading, f"{names[decision.side]} to play{f': {about}' if about else ''}."
    return heading, str(state.outcome)


def to_text(engine: Engine, viewer: str | None) -> str:
    context, decision = seen_by(engine.context, viewer), engine.decision
    state, known = context.state, decision and knows_decision(context, decision.side, viewer)
    lines = [
        ". ".join(headline(engine)),
        *([decision.prompt()] if decision and known else []),
        "",
        *_grid(state),
        "",
    ]
    for side in SIDES:
        units = [unit for unit in state.units.values() if unit.side == side]
        lines.append(_paragraph(context.ruleset.sides[side], _hexes_by_kind(units)))
        if waiting := Counter(map(ranked_kind, state.waiting(side))):
            lines.append(
                _paragraph("  Off the board", [f"{n} {kind}" for kind, n in waiting.items()])
            )
            runs = runs_of(state.zones.get(side, ()), state.grid.map)
            lines.append(_paragraph("  Zone", runs or ["not yet chosen"]))
    terrain = [f"{hex} {tile}" for hex, tile in state.grid.tiles.items()]
    terrain += [f"hedge {one}/{other}" for one, other in state.grid.hedges]
    lines.append(_paragraph("Terrain", terrain))
    lines += _module_lines(context, viewer)
    lines.append(
        "Key: ~~ river, F ford, r road, %% marsh, [] tower, \\/ ditch. A digit is lives left."
    )
    if added := _added_symbols(state):
        lines.append(_paragraph("Other terrain", [f"{added[name]} {name}" for name in added]))
    return "\n".join(lines)


def _module_lines(context: RuleContext, viewer: str | None) -> list[str]:
    places: dict[str, list[str]] = {}
    for piece in module_pieces(context):
        words = piece["sprites"][0].split(" ")  # Such as "point chaos".
        name = " ".join(context.ruleset.sides.get(word, word) for word in words)
        places.setdefault(name, []).append(piece["hex"])
    markers = [f"{name} {' '.join(hexes)}" for name, hexes in places.items()]
    hand = [str(card.unit) for card in hand_of(context, viewer)] if viewer else []
    return [
        *(
            _paragraph(heading, items)
            for heading, items in [("Markers", markers), ("Hand", hand)]
            if items
        ),
        *(f"{line.text}." for line in status_of(context)),
    ]


def _added_symbols(state: State) -> dict[str, str]:
    """The symbol of each kind of terrain on the map that the rules or a module add."""
    tiles = (tile for tile in state.grid.tiles.values() if tile.added_kind)
    return {tile.kind: tile.terrain_kind.letter or f"#{tile.kind[0]}" for tile in tiles}


def _grid(state: State) -> list[str]:
    rows, added = rows_of(state.grid.map), _added_symbols(state)
    width = 6 if added else 4  # A unit on added terrain is followed by its symbol, as in "or2:T".

    def line(label: str, odd: bool, cells: list[str]) -> str:
        indent = " " * (width // 2) if odd else ""
        return (f"{label:>4}  {indent}" + "".join(f"{cell:<{width}}" for cell in cells)).rstrip()

    def letters(label: str, odd: bool, row: list[str]) -> str:
        return line(label, odd, [column_letters(column) for column in range(len(row))])

    # The rows are staggered, so odd and even rows each need their own letters.
    return [
        letters("odd", True, rows[0]),
        *(
            line(str(number), number % 2 == 1, [_cell(state, hex, added) for hex in row])
            for number, row in enumerate(rows, 1)
        ),
        *(letters("even", False, row) for row in rows[1:2]),
    ]


def _cell(state: State, hex: str, added: Mapping[str, str]) -> str:
    unit, terrain = state.occupants.get(hex), state.grid.terrain(hex)
    if unit is None:
        return added.get(terrain) or _SYMBOLS[terrain]
    code = _code(unit) + (str(unit.lives) if unit.wounds else "")
    return f"{code}:{added[terrain][-1]}" if terrain in added else code


def _code(unit: Piece) -> str:
    if is_face_down(unit):
        return "?I" if unit.side == "imperial" else "?c"
    return initials(unit.kind).upper() if unit.side == "imperial" else initials(unit.kind)


def _hexes_by_kind(units: list[Piece]) -> list[str]:
    places: dict[str, list[str]] = {}
    for unit in units:
        places.setdefault(f"{_code(unit)} {unit.kind}", []).append(
            f"{unit.hex} (elite)" if unit.elite else unit.hex
        )
    return [f"{kind} {' '.join(hexes)}" for kind, hexes in places.items()]


def _paragraph(heading: str, items: list[str]) -> str:
    # Non-breaking spaces keep each item on one line.
    text = "; ".join(item.replace(" ", "\xa0") for item in items) or "none"
    return fill(
        f"{heading}: {text}.",
        _WIDTH,
        subsequent_indent="  ",
        break_on_hyphens=False,
        break_long_words=False,
    ).replace("\xa0", " ")
