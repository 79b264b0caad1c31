"""A board's game or campaign as a `Document`."""

from weakref import WeakKeyDictionary

from bm_widget.core.words import turn_name
from bm_widget.io import saves
from bm_widget.rules.hooks import Module
from bm_widget.session.match import Match
from bm_widget.session.seats import Seat, reseat, seat_name
from bm_widget.storage.document import Document
from bm_widget.storage.kinds import Kind
from bm_widget.storage.recovery import RecoveryWriter

# All the boards of a game share one recovery copy.
_RECOVERY: WeakKeyDictionary[Match, RecoveryWriter] = WeakKeyDictionary()


class GameDocuments:
    """Remembers the user's own modules and bots, which a save file names but cannot hold."""

    def __init__(self) -> None:
        self._modules: dict[str, Module] = {}
        self._bots: dict[str, Seat] = {}

    def document(self, match: Match) -> Document:
        config, progress = match.engine.config, match.progress
        self._modules |= {module.name: module for module in config.modules}
        self._bots |= {seat_name(seat): seat for seat in match.seats.values()}
        kind = Kind.CAMPAIGN if progress else Kind.GAME

        def open_save(content: bytes, source: str) -> None:
            saved = saves.from_text(
                content, tuple(self._modules.values()), source, [kind], factories=config.factories
            )
            given = {side: self._bots.get(name) for side, name in saved.seats.items()}
            names = saved.engine.config.ruleset.sides
            match.continue_from(saved, reseat(saved.seats, given, source, names))

        return Document(
            kind=kind,
            name="campaign" if progress else config.scenario.name,
            version=(id(match), match.revision),
            is_blank=match.is_new,
            title=lambda: _title(match),
            text=lambda: match.to_text(progress),
            save=lambda path: match.save(path, progress),
            open=open_save,
            recovery=_RECOVERY.setdefault(match, RecoveryWriter()),
            autosave=match.autosave,
            lock=match.lock,
        )


def _title(match: Match) -> str:
    state = match.engine.context.state
    parts = [match.engine.config.scenario.name or "A battle", turn_name(state.turn)]
    if match.progress:
        parts.insert(0, f"Campaign battle {len(match.progress.results) + 1}")
    if state.outcome:
        parts.append("finished")
    return ", ".join(parts)
