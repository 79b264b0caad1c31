"""What a game knows of the people who play or watch it from other computers."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Person(NamedTuple):
    name: str
    side: str | None  # None for a spectator.


class UndoRequest(NamedTuple):
    """One side's request to take back several steps. It lapses when the game's revision changes."""

    side: str
    steps: int
    revision: int
    refused: bool = False


@dataclass
class RemotePlay:
    """None of this is saved. A campaign's battles all share one."""

    invited: frozenset[str | None] = field(default_factory=frozenset)  # None for spectators.
    connected: tuple[Person, ...] = ()
    undo_request: UndoRequest | None = None
    resumptions: int = 0  # How often the game has been read from a file, which may have had links.
