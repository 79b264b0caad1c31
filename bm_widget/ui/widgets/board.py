"""The live board. State goes down in traits as whole snapshots; commands come up as messages."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

import traitlets

from bm_widget.core import checks
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import Moved
from bm_widget.core.maps import read_hex
from bm_widget.engine.history import Snapshot
from bm_widget.rules.context import GameConfig
from bm_widget.session.campaign_state import CampaignState
from bm_widget.session.match import Match
from bm_widget.storage.document import Document
from bm_widget.ui.assets import asset
from bm_widget.ui.board_controller import CommandHandler
from bm_widget.ui.game_document import GameDocuments
from bm_widget.ui.perspective import Perspective
from bm_widget.ui.review_job import ReviewJob
from bm_widget.ui.saver import SavingWidget
from bm_widget.ui.scene.overlays import overlays_of
from bm_widget.ui.scene.scene import fault_text, live_scene, rewound_scene, stalled_scene
from bm_widget.ui.scene.sheet import menu_of, sheet_of
from bm_widget.ui.scene.standings import standings_of, standings_text
from bm_widget.ui.scene.svg import to_svg
from bm_widget.ui.scene.text import to_text
from bm_widget.ui.widgets.throttle import Throttle


class Board(SavingWidget):
    """A game's live board. Get it from `widget` or `board()`, of a game or a campaign."""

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
    overlay = traitlets.Unicode(None, allow_none=True).tag(sync=True)

    timeline = traitlets.Int(
        None, allow_none=True, help="The turn being looked back at, or None for now."
    ).tag(sync=True)

    # These follow every change, however fast. The browser has them in the scene.
    turn = traitlets.Int(read_only=True)
    card = traitlets.Unicode(None, allow_none=True, read_only=True)
    to_act = traitlets.Unicode(None, allow_none=True, read_only=True)
    winner = traitlets.Unicode(None, allow_none=True, read_only=True)

    _match: Match | None = None
    _review_job: ReviewJob | None = None
    _rewinding_to: int | None = None
    _drawn_config: GameConfig | None = None
    _drawn: Snapshot | None = None  # None while an update is on its way, or was cut short.

    def __init__(self, source: Match | CampaignState | None, side: str | None = None) -> None:
        self._perspective = Perspective(side)
        self._campaign_state = source if isinstance(source, CampaignState) else None
        self._throttle = Throttle(self._publish)
        self._documents = GameDocuments()
        # Before the comm opens, so that the browser's first state is whole.
        if source:
            self._show(source.match if isinstance(source, CampaignState) else source)
        super().__init__()

    def _show(self, match: Match) -> None:
        with match.lock:
            self._drawn_config = None
            self._published_events: int | None = None
            self._perspective.follow(match)
            for name, value in self._snapshot(match).items():
                self.set_trait(name, value)
            self._drawn = match.engine.snapshot()
            self._watch(match)
            self._follow()

    def close(self) -> None:
        self._watch(None)
        self._campaign_state = self._review_job = self._drawn = self._drawn_config = None
        super().close()

    def _document(self) -> Document | None:
        return self._documents.document(self._match, self._catch_up) if self._match else None

    def _watch(self, match: Match | None) -> None:
        if self._match:
            self._match.observers.remove(self._follow)
        self._match = match
        if match:
            match.observers.append(self._follow)

    @traitlets.validate("selected", "overlay")
    def _read_trait(self, proposal: Mapping[str, Any]) -> str | None:
        if proposal["value"] is None or self._match is None:
            return None
        config = self._match.engine.config
        try:
            if proposal["trait"].name == "overlay":
                return checks.one_of(proposal["value"], overlays_of(config), "overlay")
            return read_hex(proposal["value"], config.scenario.map)
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None

    @traitlets.validate("timeline")
    def _read_turn(self, proposal: Mapping[str, Any]) -> int | None:
        turn: int | None = proposal["value"]
        if turn is not None and not 1 <= turn <= self.turn:
            raise traitlets.TraitError(f"The timeline runs from turn 1 to {self.turn}, not {turn}.")
        return turn

    def _follow(self) -> None:
        if self._campaign_state and self._campaign_state.match is not self._match:
            self._watch(self._campaign_state.match)
        if self._match is None:
            return
        self._perspective.follow(self._match)
        if self._scene["revision"] != self._match.revision:
            self._throttle.request()
        state, decision = self._match.engine.context.state, self._match.engine.decision
        with self.hold_trait_notifications():
            self.set_trait("turn", state.turn)
            self.set_trait("card", state.card and state.card.text)
            self.set_trait("to_act", decision and decision.side)
            self.set_trait("winner", state.outcome and state.outcome.winner)

    def _snapshot(self, match: Match) -> dict[str, Any]:
        """The traits that the browser needs anew: the scene, and for another battle its sheet."""
        config, traits = match.engine.config, {}
        if config is not self._drawn_config:
            traits["_sheet"] = sheet_of(config) | menu_of(config)
        if self._rewinding_to:
            scene = rewound_scene(match, self._perspective, self._rewinding_to, self.overlay)
        else:
            scene = live_scene(match, self._perspective, self._published_events, self.overlay)
        traits["_scene"] = scene | {
            "campaign": self._campaign_state and standings_of(self._campaign_state)
        }
        self._drawn_config, self._published_events = config, match.engine.count_events()
        return traits

    def _publish(self) -> None:
        if (match := self._match) is None:
            return
        with match.lock:
            cut_short, self._drawn = self._drawn is None, None
            if cut_short:
                self._drawn_config = None
            with self.hold_sync():
                self._update(match)
            if cut_short:  # The traits may have changed, and the browser never heard.
                self.send_state(["_sheet", "_scene"])
            self._drawn = match.engine.snapshot()

    def _update(self, match: Match) -> None:
        changed = self._scene["revision"] != match.revision
        try:
            traits = self._snapshot(match)
        except Exception as error:
            traits = {"_scene": stalled_scene(self._scene, match, self._perspective, error)}
        for name, value in traits.items():
            self.set_trait(name, value)
        if changed:
            self.timeline = None
            self.selected = _mover_with_more_to_do(match, self._scene["ready"])

    def _shows(self, match: Match) -> bool:
        """An interrupt can part a change from the news of it."""
        drawn, now = self._drawn, match.engine.snapshot()
        return (
            drawn is not None
            and self._scene["revision"] == match.revision
            and drawn.opening is now.opening
            and drawn.answers == now.answers
        )

    @traitlets.observe("overlay")
    def _redraw(self, change: object) -> None:
        self._throttle.request()

    def _handle(self, command: Mapping[str, Any]) -> dict[str, Any]:
        if (match := self._match) is None:
            raise RuntimeError("This board has been closed.")
        with match.lock:
            try:
                reply = self._carry_out(match, command)
                self._throttle.flush()
            except KeyboardInterrupt:  # With no reply, the board would wait for ever.
                raise IllegalActionError(
                    "interrupted", "The kernel was interrupted. This is the game as it stands."
                ) from None
            finally:
                self._rewinding_to = None
                self._catch_up()
            return reply

    def _catch_up(self) -> None:
        if self._match and not self._shows(self._match):
            self._throttle.request()
            self._follow()
        self._throttle.flush()

    def _carry_out(self, match: Match, command: Mapping[str, Any]) -> dict[str, Any]:
        kind = command.get("type")
        if kind != "look" and (command.get("revision") != match.revision or not self._shows(match)):
            raise IllegalActionError(
                "stale", "The game had moved on since that click, so it was not played."
            )
        if kind == "next battle" and self._campaign_state:
            self._campaign_state.next_battle()
            return {}
        if kind == "review":
            if not (self._review_job and self._review_job.is_about(match)):
                self._review_job = ReviewJob(match)
            return {"review": self._review_job.go_on()}
        if kind == "undo" and self._was_just_replaced():
            return self._dispatch({"type": "accept offer"})
        if kind == "rewind":
            self._rewinding_to = command.get("turn")
        with self._replacing() if kind in ("restart", "rewind") else nullcontext():
            reply = CommandHandler(match, self._perspective, self.auto_end, self.show_odds).handle(
                command
            )
        if kind == "lift":
            self._throttle.request()
        return reply

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, **self._fallbacks()}, metadata

    def _fallbacks(self) -> dict[str, str]:
        """They stay in the notebook, which may be sent to anyone, so they hold no secret."""
        if self._match is None:
            return {}
        with self._match.lock:
            self._catch_up()
            engine = self._match.engine
            standings = (
                standings_text(self._campaign_state) + "\n\n" if self._campaign_state else ""
            )
            try:
                return {
                    "image/svg+xml": to_svg(engine, viewer=None),
                    "text/plain": standings + to_text(engine, viewer=None),
                }
            except Exception as error:  # The live board can do without what a module fails at.
                return {"text/plain": fault_text("The battle", error)}

    def __repr__(self) -> str:
        return f"<Board, turn {self.turn}>"


def _mover_with_more_to_do(match: Match, ready: list[str]) -> str | None:
    last = match.engine.context.events[-1:]
    return next((e.path[-1] for e in last if isinstance(e, Moved) and e.path[-1] in ready), None)
