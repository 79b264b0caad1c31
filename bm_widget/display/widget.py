"""The live board. State goes down in traits as whole snapshots; commands come up as messages."""

from collections.abc import Mapping
from typing import Any

import traitlets

from bm_widget.display.assets import asset
from bm_widget.display.commands import obey
from bm_widget.display.host import Answering
from bm_widget.display.overlays import OVERLAYS
from bm_widget.display.pacing import Pacer
from bm_widget.display.scene import live_scene
from bm_widget.display.sheet import sheet_of
from bm_widget.display.svg import to_svg
from bm_widget.display.text import to_text
from bm_widget.match.match import Match
from bm_widget.model.events import Moved
from bm_widget.model.maps import read_hex


class Board(Answering):
    """A game's live board. Get it from `game.widget`."""

    # Strings, not paths: a path is watched, which keeps closed widgets alive.
    _esm = asset("widget.js")
    _css = asset("picture.css") + asset("widget.css")
    _sheet = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    selected = traitlets.Unicode(None, allow_none=True, help="The selected hex.").tag(sync=True)
    speed = traitlets.Enum(["slow", "normal", "fast", "instant"], "normal").tag(sync=True)
    show_odds = traitlets.Bool(True).tag(sync=True)
    auto_end = traitlets.Bool(
        False, help="Whether a click that leaves nothing to do ends the turn."
    ).tag(sync=True)
    overlay = traitlets.Enum([*OVERLAYS], None, allow_none=True).tag(sync=True)

    # These follow every change, however fast. The browser has them in the scene.
    turn = traitlets.Int(read_only=True)
    card = traitlets.Unicode(None, allow_none=True, read_only=True)
    to_act = traitlets.Unicode(None, allow_none=True, read_only=True)
    winner = traitlets.Unicode(None, allow_none=True, read_only=True)

    _match: Match | None = None

    def __init__(self, match: Match) -> None:
        with match.lock:
            self._pacer = Pacer(lambda: self._publish(match))
            self._published_events = match.battle.event_count
            super().__init__(_sheet=sheet_of(match.battle.setup), _scene=live_scene(match, None))
            self._match = match
            self._follow()
            match.observers.append(self._follow)

    def close(self) -> None:
        if self._match:
            self._match.observers.remove(self._follow)
            self._match = None
        super().close()

    @traitlets.validate("selected")
    def _read_selected(self, proposal: Mapping[str, Any]) -> str | None:
        if proposal["value"] is None or self._match is None:
            return None
        try:
            return read_hex(proposal["value"], self._match.battle.setup.scenario.map)
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None

    def _follow(self) -> None:
        if self._match is None:
            return
        if self._scene["revision"] != self._match.revision:
            self._pacer.request()
        state, decision = self._match.battle.table.state, self._match.battle.decision
        with self.hold_trait_notifications():
            self.set_trait("turn", state.turn)
            self.set_trait("card", state.card and state.card.text)
            self.set_trait("to_act", decision and decision.side)
            self.set_trait("winner", state.outcome and state.outcome.winner)

    def _publish(self, match: Match) -> None:
        with match.lock, self.hold_sync():
            changed = self._scene["revision"] != match.revision
            self._scene = live_scene(match, self._published_events, self.overlay)
            self._published_events = match.battle.event_count
            if changed:
                self.selected = _mover_with_more_to_do(match, self._scene["ready"])

    @traitlets.observe("overlay")
    def _redraw(self, change: object) -> None:
        self._pacer.request()

    def _obey(self, command: Mapping[str, Any]) -> dict[str, Any]:
        if self._match is None:
            raise RuntimeError("This board has been closed.")
        with self._match.lock:
            try:
                return obey(self._match, command, self.auto_end, self.show_odds)
            finally:
                self._pacer.flush()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        if self._match:
            with self._match.lock:
                self._pacer.flush()
                data["image/svg+xml"] = to_svg(self._match.battle)
                data["text/plain"] = to_text(self._match.battle)
        return data, metadata

    def __repr__(self) -> str:
        return f"<Board, turn {self.turn}>"


def _mover_with_more_to_do(match: Match, ready: list[str]) -> str | None:
    last = match.battle.table.events[-1:]
    return next((e.path[-1] for e in last if isinstance(e, Moved) and e.path[-1] in ready), None)
