"""The board as text, for a terminal or an untrusted notebook."""

from itertools import groupby
from textwrap import fill

from bm_widget.battle.battle import Battle
from bm_widget.model.hexes import column_letters, coordinates
from bm_widget.model.maps import SYMBOLS
from bm_widget.model.state import State
from bm_widget.model.units import SIDES, Piece
from bm_widget.model.words import initials

_SYMBOLS = SYMBOLS | {"river": "~~", "marsh": "%%", "tower": "[]", "ditch": "\\/"}
_WIDTH = 88


def headline(battle: Battle) -> tuple[str, str]:
    """The battle and its turn; then who is to play which card, or the outcome."""
    state, decision = battle.table.state, battle.decision
    heading = f"{battle.setup.scenario.name or 'A battle'}, turn {state.turn}"
    if decision and state.card:
        return heading, f"{decision.side.title()} to play: {state.card.text}."
    return heading, str(state.outcome)


def to_text(battle: Battle) -> str:
    state, decision = battle.table.state, battle.decision
    lines = [
        ". ".join(headline(battle)),
        *([decision.prompt()] if decision else []),
        "",
        *_grid(state),
        "",
    ]
    for side in SIDES:
        units = [unit for unit in state.units.values() if unit.side == side]
        lines.append(_paragraph(side.title(), _roll_call(units)))
    terrain = [f"{hex} {tile}" for hex, tile in state.ground.tiles.items()]
    terrain += [f"hedge {one}/{other}" for one, other in state.ground.hedges]
    lines.append(_paragraph("Terrain", terrain))
    lines.append(
        "Key: ~~ river, F ford, r road, %% marsh, [] tower, \\/ ditch. A digit is lives left."
    )
    return "\n".join(lines)


def _grid(state: State) -> list[str]:
    rows = [
        list(hexes) for _, hexes in groupby(state.ground.map, key=lambda hex: coordinates(hex)[1])
    ]

    def line(label: str, odd: bool, cells: list[str]) -> str:
        return (f"{label:>4}  {'  ' * odd}" + "".join(f"{cell:<4}" for cell in cells)).rstrip()

    def letters(label: str, odd: bool, row: list[str]) -> str:
        return line(label, odd, [column_letters(column) for column in range(len(row))])

    # The rows are staggered, so odd and even rows each need their own letters.
    return [
        letters("odd", True, rows[0]),
        *(
            line(str(number), number % 2 == 1, [_cell(state, hex) for hex in row])
            for number, row in enumerate(rows, 1)
        ),
        *(letters("even", False, row) for row in rows[1:2]),
    ]


def _cell(state: State, hex: str) -> str:
    unit = state.occupants.get(hex)
    if unit is None:
        return _SYMBOLS[state.ground.terrain(hex)]
    return _code(unit) + (str(unit.lives) if unit.wounds else "")


def _code(unit: Piece) -> str:
    return initials(unit.kind).upper() if unit.side == "imperial" else initials(unit.kind)


def _roll_call(units: list[Piece]) -> list[str]:
    places: dict[str, list[str]] = {}
    for unit in units:
        places.setdefault(f"{_code(unit)} {unit.kind}", []).append(
            unit.hex + " (elite)" * unit.elite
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
