"""From a saved game or campaign to a match, with the user's own modules and bots passed again."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bm_widget.core.errors import FileFormatError
from bm_widget.core.units import SIDES
from bm_widget.modules.registry import instances, listed, read_modules
from bm_widget.rules.context import Factories
from bm_widget.rules.hooks import Module
from bm_widget.session.match import Match
from bm_widget.session.seats import HUMAN, Seat, read_seat, reseat, seat_name
from bm_widget.storage.writer import PathLike, read_file

if TYPE_CHECKING:
    from bm_widget.core.campaign import Progress
    from bm_widget.io.saves import Saved


class Resumed(NamedTuple):
    match: Match
    progress: "Progress | None"
    content: bytes


def read_path(path: PathLike) -> Path:
    return Path(path).expanduser()


def open_save(
    path: Path,
    modules: Iterable[Module | str],
    seats: Mapping[str, Seat | None],
    factories: Factories,
) -> Resumed:
    """A seat that is None stays as it was saved."""
    return _open(path, modules, lambda saved: seats, factories)


def open_autosave(
    path: Path,
    modules: Iterable[Module | str],
    seats: Mapping[str, Seat],
    factories: Factories,
    campaign: bool,
) -> Resumed:
    """Each side keeps its saved player, unless this call names a bot that the first did not."""
    called = {side: seat_name(read_seat(seats[side])) for side in SIDES}
    own_bots = {called[side]: seats[side] for side in SIDES if callable(seats[side])}

    def players(saved: "Saved") -> dict[str, Seat | None]:
        return {
            side: own_bots.get(saved.seats[side])
            if called[side] in (HUMAN, saved.called_seats[side])
            else seats[side]
            for side in SIDES
        }

    resumed = _open(path, modules, players, factories)
    resumed.match.called_seats = called
    if bool(resumed.progress) != campaign:
        holds, opener = ("a single battle", "Game") if campaign else ("a campaign", "Campaign")
        raise FileFormatError(
            f"{path} holds {holds}, and is left alone. "
            f"Resume it with bm.{opener}(autosave=...), or use another file."
        )
    return resumed


def unpickle(
    text: str, modules: tuple[Module, ...], seats: Mapping[str, Seat], factories: Factories
) -> Resumed:
    from bm_widget.io.saves import from_text

    saved = from_text(text, modules, "The pickle", factories=factories)
    return Resumed(Match(saved.engine, seats), saved.progress, b"")


def resume_message(path: object, summary: str, match: Match, warning: str) -> str:
    names = match.engine.config.ruleset.sides
    players = " and ".join(f"{names[s].does('be')} {seat_name(match.seats[s])}" for s in SIDES)
    return f"Resumed from {path}: {summary}. {players}.{warning} For a new game, use another file."


def _open(
    path: Path,
    modules: Iterable[Module | str],
    choose_seats: Callable[["Saved"], Mapping[str, Seat | None]],
    factories: Factories,
) -> Resumed:
    from bm_widget.io import migrations, saves

    given, content = listed(modules), read_file(path)
    saved = saves.from_text(content, instances(given), str(path), factories=factories)
    for module in read_modules(given, saved.engine.config.modules):
        if not migrations.is_saved_as(module, saved.engine.config.modules):
            same_name = any(other.name == module.name for other in saved.engine.config.modules)
            how = "with other options for" if same_name else "without"
            raise ValueError(
                f"The game in {path} was begun {how} the module {module.name!r}, "
                "and its rules cannot change. Leave the module out, or use another file."
            )
    names = saved.engine.config.ruleset.sides
    match = Match(saved.engine, reseat(saved.seats, choose_seats(saved), str(path), names))
    if match.saved().seats != saved.seats:
        match.open()  # A bot that has just taken over a side may have to act.
    match.last_file, match.remote.resumptions = hash(content), 1
    return Resumed(match, saved.progress, content)
