"""From a saved game or campaign to a match, with the user's own modules and bots passed again."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from bm_widget.errors import FileFormatError
from bm_widget.match.match import Match
from bm_widget.match.seats import HUMAN, Seat, reseat, seat_name
from bm_widget.model.progress import Progress
from bm_widget.model.units import SIDES, enemy_of
from bm_widget.rules.hooks import Module
from bm_widget.rules.setup import read_modules

PathLike = str | os.PathLike[str]


class Resumed(NamedTuple):
    match: Match
    progress: Progress | None
    content: bytes


def read_path(path: PathLike) -> Path:
    return Path(path).expanduser()


def open_save(path: Path, modules: Iterable[Module], seats: Mapping[str, Seat | None]) -> Resumed:
    """A seat that is None stays as it was saved."""
    return _open(path, modules, lambda saved: seats)


def open_autosave(
    path: Path, modules: Iterable[Module], seats: Mapping[str, Seat], campaign: bool
) -> Resumed:
    """`seats` are those of the call that was run again, where "human" may be only the default."""

    def bots(saved: Mapping[str, str]) -> dict[str, Seat | None]:
        given = {side: None if seats[side] == HUMAN else seats[side] for side in SIDES}
        for side, other in zip(SIDES, map(enemy_of, SIDES), strict=True):
            if saved[side] == seats[other] == HUMAN and saved[other] != HUMAN:
                # The player has changed sides since, and the call's bot must not unseat them.
                return {side: None, other: given[side] if callable(given[side]) else None}
        return given

    resumed = _open(path, modules, bots)
    if bool(resumed.progress) != campaign:
        holds, opener = ("a single battle", "Game") if campaign else ("a campaign", "Campaign")
        raise FileFormatError(
            f"{path} holds {holds}, and is left alone. "
            f"Resume it with bm.{opener}(autosave=...), or use another file."
        )
    return resumed


def unpickle(text: str, modules: tuple[Module, ...], seats: Mapping[str, Seat]) -> Resumed:
    from bm_widget.files.saves import from_text

    saved = from_text(text, modules, "The pickle")
    return Resumed(Match(saved.battle, seats), saved.progress, b"")


def resumption(path: object, summary: str, match: Match, warning: str) -> str:
    players = " and ".join(f"{side.title()} is {seat_name(match.seats[side])}" for side in SIDES)
    return f"Resumed from {path}: {summary}. {players}.{warning} To start afresh, use another file."


def _open(
    path: Path,
    modules: Iterable[Module],
    choose_seats: Callable[[Mapping[str, str]], Mapping[str, Seat | None]],
) -> Resumed:
    from bm_widget.files import saves

    guests, content = read_modules(modules), saves.read_file(path)
    saved = saves.from_text(content, guests, str(path))
    for module in guests:
        if module not in saved.battle.setup.modules:
            raise ValueError(
                f"The game in {path} was begun without the module {module.name!r}, "
                "and its rules cannot change. Leave the module out, or use another file."
            )
    match = Match(saved.battle, reseat(saved.seats, choose_seats(saved.seats), str(path)))
    if match.saved().seats != saved.seats:
        match.open()  # A bot that has just sat down may be the one to act.
    return Resumed(match, saved.progress, content)
