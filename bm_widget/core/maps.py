"""A map: the open ground, roads, rivers and fords that are printed on a battlefield."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache, partial
from itertools import groupby
from types import MappingProxyType

from bm_widget.core import checks
from bm_widget.core.hexes import DIRECTIONS, coordinates, distance, hex_name, neighbour
from bm_widget.core.memo import Memo
from bm_widget.core.package_data import read_packaged
from bm_widget.core.words import squash

_TERRAIN_BY_SYMBOL = {".": "open", "r": "road", "~": "river", "F": "ford"}
SYMBOLS = {name: symbol for symbol, name in _TERRAIN_BY_SYMBOL.items()}
MAX_SIDE = 100


class Map:
    """A map drawn as text, a line for each row: `.` open, `r` road, `~` river and `F` ford.

    A line may start with its row's number. Odd rows all have one length; even rows have that many
    hexes or one more. Iterating gives the hexes' names, and `map["e3"]` what is printed there.

    Any other character is the `letter` of a kind of terrain, such as `*` for forest. `letters` has
    them by hex. A scenario looks them up in its rules, and lays those tiles.
    """

    def __init__(self, text: str) -> None:
        lines = [line for line in checks.text(text, "the map").splitlines() if line.strip()]
        self._rows = tuple(_read_row(line, number) for number, line in enumerate(lines, 1))
        _check_shape(self._rows)
        self._hash = hash(self._rows)
        symbols = {
            hex_name(column, number): symbol
            for number, row in enumerate(self._rows, 1)
            for column, symbol in enumerate(row)
        }
        self._terrain = {hex: _TERRAIN_BY_SYMBOL.get(s, "open") for hex, s in symbols.items()}
        self.letters: Mapping[str, str] = MappingProxyType(
            {hex: s for hex, s in symbols.items() if s not in _TERRAIN_BY_SYMBOL}
        )
        self._neighbours = Memo(self._find_neighbours)
        self._discs = Memo[int, Memo[str, frozenset[str]]](lambda n: Memo(partial(self._within, n)))
        self._around = Memo[int, Mapping[str, Collection[str]]](self._small_discs)

    @classmethod
    def open(cls, columns: int, rows: int) -> "Map":
        """A map of open ground with `columns` hexes in each row."""
        line = "." * checks.whole_number(columns, "columns", 1, MAX_SIDE)
        return cls("\n".join([line] * checks.whole_number(rows, "rows", 1, MAX_SIDE)))

    def neighbours(self, hex: str) -> tuple[str, ...]:
        """The hexes of this map that touch `hex`, clockwise from the east."""
        return self._neighbours[hex]

    def _find_neighbours(self, hex: str) -> tuple[str, ...]:
        around = (neighbour(hex, direction) for direction in DIRECTIONS)
        return tuple(name for name in around if name and name in self._terrain)

    def _within(self, reach: int, centre: str) -> frozenset[str]:
        found, ring = {centre}, {centre}
        for _ in range(reach):
            found |= (ring := {other for hex in ring for other in self.neighbours(hex)} - found)
        return frozenset(found)

    def _small_discs(self, reach: int) -> Mapping[str, Collection[str]]:
        discs = self._discs[reach]
        return discs if reach > 1 else Memo(lambda centre: tuple(discs[centre]))

    def __getitem__(self, hex: str) -> str:
        return self._terrain[hex]

    def __contains__(self, hex: object) -> bool:
        return hex in self._terrain

    def __iter__(self) -> Iterator[str]:
        return iter(self._terrain)

    def __len__(self) -> int:
        return len(self._terrain)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Map) and self._rows == other._rows

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Map, (str(self),)  # `_hash` would be wrong in another process.

    def __str__(self) -> str:
        return "\n".join(
            f"{number:>2}  {' ' * (number % 2)}{' '.join(row)}"
            for number, row in enumerate(self._rows, 1)
        )

    def __repr__(self) -> str:
        return f'Map("""\n{self}\n""")'


@cache
def mat() -> Map:
    """The map of the boxed game."""
    return Map(read_packaged("mat")["map"])


def redrawn(map: Map, symbols: Mapping[str, str]) -> Map:
    """The map with these symbols or letters on their hexes, and no other letters."""
    rows = ([symbols.get(hex, SYMBOLS[map[hex]]) for hex in row] for row in rows_of(map))
    return Map("\n".join("".join(row) for row in rows))


def read_letter(value: object) -> str:
    """A character that can stand for a kind of terrain in a map."""
    letter = checks.text(value, "the letter").strip()
    if len(letter) != 1 or not _can_be_letter(letter):
        raise ValueError(
            f"Expected one letter or sign, and no digit, quote or backslash, but got {value!r:.60}."
        )
    return letter


def _can_be_letter(character: str) -> bool:
    return character.isprintable() and not character.isdigit() and character not in "\"'\\"


def discs_of(map: Map) -> Mapping[int, Mapping[str, frozenset[str]]]:
    """By a distance and a hex: the hexes at most that far from it."""
    return map._discs


def around_of(map: Map) -> Mapping[int, Mapping[str, Collection[str]]]:
    """The hexes of `discs_of`, but small groups are tuples, which `isdisjoint` checks faster."""
    return map._around


def read_hex(value: object, map: Map) -> str:
    """The hex of `map` that `value` spells."""
    if type(value) is str and value in map._terrain:
        return value
    name = squash(checks.text(value, "a hex"))
    if name not in map:
        hexes = list(map)
        raise ValueError(
            f"There is no hex {value!r} on this map, which runs from {hexes[0]} to {hexes[-1]}."
        )
    return name


@lru_cache(maxsize=8)
def rows_of(map: Map) -> list[list[str]]:
    return [list(row) for _, row in groupby(map, key=lambda hex: coordinates(hex)[1])]


def steps_nearer(map: Map, origin: str, target: str) -> list[str]:
    """The neighbours of `origin` that are nearer to `target`."""
    gap = distance(origin, target)
    return [hex for hex in map.neighbours(origin) if distance(hex, target) < gap]


def _read_row(line: str, number: int) -> tuple[str, ...]:
    symbols = "".join(line.split()).removeprefix(str(number)).replace("R", "r").replace("f", "F")
    for symbol in symbols:
        if not _can_be_letter(symbol):
            raise ValueError(
                f"Row {number} of the map has {symbol!r}. "
                "Draw it with . r ~ F and the letters of terrain."
            )
    return tuple(symbols)


def _check_shape(rows: tuple[tuple[str, ...], ...]) -> None:
    # With no notch in the outline, a cannonball always has a hex nearer to its target.
    checks.whole_number(len(rows), "the number of rows in the map", 1, MAX_SIDE)
    odd = checks.whole_number(len(rows[0]), "the number of hexes in a row", 1, MAX_SIDE)
    even = odd + 1 if len(rows) > 1 and len(rows[1]) > odd else odd
    for number, row in enumerate(rows, 1):
        expected = odd if number % 2 else even
        if len(row) != expected:
            raise ValueError(f"Row {number} of the map has {len(row)} hexes, not {expected}.")
