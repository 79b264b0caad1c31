"""The live board. It sends whole scenes to the browser as traits, and receives its commands."""

from collections.abc import Mapping
from typing import Any

import traitlets

from bm_widget.core import checks
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.maps import read_hex
from bm_widget.core.units import SIDES
from bm_widget.reports.html import page_shape
from bm_widget.reports.page import parts_of
from bm_widget.rules.context import GameConfig
from bm_widget.session.campaign_state import CampaignState
from bm_widget.session.match import Match
from bm_widget.storage.document import Document
from bm_widget.storage.folders import is_shared_page
from bm_widget.ui.assets import asset
from bm_widget.ui.board_controller import BOARD_COMMANDS, BoardController
from bm_widget.ui.game_document import GameDocuments
from bm_widget.ui.guide import LEAVE, Guide
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import CommandTable, Dispatcher, Handler, Message, Senders
from bm_widget.ui.protocol.replies import Reply
from bm_widget.ui.protocol.scenes import Scene
from bm_widget.ui.scene.overlays import overlays_of
from bm_widget.ui.scene.scene import fault_text
from bm_widget.ui.scene.sheet import board_sheet
from bm_widget.ui.scene.standings import standings_text
from bm_widget.ui.scene.svg import to_svg
from bm_widget.ui.scene.text import to_text
from bm_widget.ui.widgets.base import CommandWidget
from bm_widget.ui.widgets.throttle import Throttle


class Board(CommandWidget):
    """A game's live board. Get it from `widget` or `board()`, of a game or a campaign."""

    # Strings, not paths: a path is watched, which keeps closed widgets alive.
    _esm = asset("widget.js")
    _css = asset("picture.css") + asset("widget.css")
    _sheet = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Any().tag(sync=True, to_json=lambda scene, board: board._public or scene)
    _participants = traitlets.Any().tag(sync=True)  # Who is connected, while the game has links.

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

    # These change with every move, unthrottled. They are not synced, since the scene has them.
    turn = traitlets.Int(read_only=True)
    card = traitlets.Unicode(None, allow_none=True, read_only=True)
    to_act = traitlets.Unicode(None, allow_none=True, read_only=True)
    winner = traitlets.Unicode(None, allow_none=True, read_only=True)

    _controller: BoardController
    _match: Match | None = None  # The game on show. None once closed, or while an editor edits.
    _drawn_config: GameConfig | None = None
    _public: Scene | None = None  # What the browser gets as `_scene`, while that shows a secret.
    _serial = 0

    def __init__(
        self,
        source: Match | CampaignState | None,
        side: str | None = None,
        guide: Guide | None = None,
    ) -> None:
        """With a `guide`, the board shows `source` only once the player leaves the guide."""
        self._source = source
        self._side = None if side is None else checks.one_of(side, SIDES, "side")
        self._throttle = Throttle(self._publish)
        self._documents = GameDocuments()
        # Before the comm opens, so that the browser's first state is complete.
        if guide:
            self._show_guide(guide, knows_visitor=not is_shared_page())
        elif source:
            self._show(source)
        super().__init__()

    def _show_guide(self, guide: Guide, knows_visitor: bool) -> None:
        # Otherwise the browser might take the guide's game and the board's own for one game.
        if own := self._source:
            match = own if isinstance(own, Match) else own.match
            guide.match.revision += match.revision + 1
            guide.match.epoch += match.epoch + 1
        if knows_visitor:
            self._resume(guide)
        self._show(guide)

    def _resume(self, guide: Guide) -> None:
        guide.progress.folders = self._saver.folders()
        guide.resume()

    def _show(self, source: Match | CampaignState | Guide) -> None:
        self._controller = BoardController(source, self._side, self._saver)
        with self._controller.match.lock:
            self._drawn_config = None
            for name, value in self._new_traits().items():
                self.set_trait(name, value)
            self._controller.mark_drawn()
            self._watch(self._controller.match)
            self._follow()

    def close(self) -> None:
        self._watch(None)
        super().close()

    def _document(self) -> Document:
        document = self._documents.document(self._controller.match)
        # A guide keeps its own progress. Copies of its games would push out those of real ones.
        return document._replace(is_blank=True) if self._guide else document

    @property
    def _guide(self) -> Guide | None:
        return self._controller.guide if self._match else None

    def _show_files(self) -> None:
        if guide := self._guide:
            self._files = {"offer": None, "warning": guide.progress.warning, "kept": False}
        else:
            super()._show_files()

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
        """Called after each change to the game."""
        if self._match is None:
            return
        match = self._controller.follow()
        if match is not self._match:
            self._watch(match)
        drawn, own = self._controller.drawn, self._controller.perspective.own
        if self._scene["revision"] != match.revision or (drawn and drawn.own_sides != own):
            self._throttle.request()
        state, decision = match.engine.context.state, match.engine.decision
        with self.hold_trait_notifications():
            self._participants = self._controller.participants()
            self.set_trait("turn", state.turn)
            self.set_trait("card", state.card and state.card.text)
            self.set_trait("to_act", decision and decision.side)
            self.set_trait("winner", state.outcome and state.outcome.winner)

    def _new_traits(self) -> dict[str, Any]:
        """The scene, and the sheet too if this is another battle."""
        config, traits = self._controller.match.engine.config, dict[str, Any]()
        if config is not self._drawn_config:
            traits["_sheet"] = board_sheet(config)
        traits["_scene"] = scene = self._controller.next_scene(self.overlay)
        self._public = self._controller.without_secrets(scene)
        if self._public:
            self._serial += 1
            self._public["serial"] = scene["serial"] = self._serial
            self._send_secret(scene)
        self._drawn_config = config
        return traits

    def _send_secret(self, scene: Scene) -> None:
        if self._public and self.comm is not None:
            self._send_json({"secret": scene})

    def _publish(self) -> None:
        if (match := self._match) is None:
            return
        with match.lock:
            cut_short, self._controller.drawn = self._controller.drawn is None, None
            if cut_short:
                self._drawn_config = None
            with self.hold_sync():
                self._update(match)
            if cut_short:  # The traits may have changed without the browser being told.
                self.send_state(["_sheet", "_scene"])
            self._controller.mark_drawn()

    def _update(self, match: Match) -> None:
        changed = self._scene["revision"] != match.revision
        try:
            traits = self._new_traits()
        except Exception as error:
            last, self._public = self._public or self._scene, None
            traits = {"_scene": self._controller.stalled_scene(last, error)}
        for name, value in traits.items():
            self.set_trait(name, value)
        if changed:
            self.timeline = None
            self.selected = self._scene["selected"]

    @traitlets.observe("overlay")
    def _redraw(self, change: object) -> None:
        self._throttle.request()

    def _register_commands(self, dispatcher: Dispatcher) -> None:
        self._controller.auto_end = self.auto_end
        self._controller.show_odds = self.show_odds
        dispatcher.register(BOARD_COMMANDS, self._controller)
        dispatcher.register(GUIDE_COMMANDS, self)

    def _receive(self, message: object, buffers: object) -> None:
        guide = self._guide
        before = guide and guide.match.revision
        super()._receive(message, buffers)
        if guide and guide.match.revision != before:
            with guide.match.lock:
                guide.save()
            self._show_files()

    def _dispatch(self, message: Message) -> Reply:
        """Whatever happens, the browser gets the current scene and then a reply."""
        with self._document().lock:
            try:
                if self._guide and message.get("type") in [*self._guide.forbidden]:
                    raise IllegalActionError("guided", "That is switched off here.")
                if message.get("type") == "ping":  # From a view that is new, or was cut off.
                    self._send_secret(self._scene)
                reply = super()._dispatch(message)
                self._follow_guide(message)
                self._throttle.flush()
            except KeyboardInterrupt:
                return {"refusal": "The kernel was interrupted. This is the game as it stands."}
            finally:
                if self._match:
                    self._controller.rewound_to = None
                    self._catch_up()
            return reply

    def _follow_guide(self, message: Message) -> None:
        if not (guide := self._guide):
            return
        if message["type"] == "hello" and not guide.progress.folders:
            self._resume(guide)
        if guide.panel() != self._scene.get("guide"):
            guide.match.notify(jumps=False)  # A click that was made on the old panel is now stale.

    def _require_guide(self) -> Guide:
        if not self._guide:
            raise IllegalActionError("no_guide", "This board shows no tutorial or puzzle.")
        return self._guide

    def _start_tutorial(self, command: object) -> None:
        from bm_widget.ui.tutorial.guide import TutorialGuide
        from bm_widget.ui.tutorial.reading import SHIPPED, load_tutorial

        if not self._source:
            raise IllegalActionError("no_game", "Start the tutorial with bm.tutorial().")
        factories = self._controller.match.engine.config.factories
        guide = TutorialGuide(load_tutorial(SHIPPED, factories), factories)
        with self.hold_sync():
            self._show_guide(guide, knows_visitor=True)
            self.timeline = self.selected = None

    def _press(self, command: commands.PressCommand) -> Reply:
        guide = self._require_guide()
        keys = [button["key"] for button in guide.panel()["buttons"]]
        key = checks.one_of(command["key"], keys, "button")
        if key == LEAVE and self._source:
            with self.hold_sync():
                self._show(self._source)
                self.timeline = self.selected = None
        elif page := guide.press(key):
            return {"page": page_shape(*parts_of(page))}
        return {}

    def _go_to(self, command: commands.GoToCommand) -> None:
        guide = self._require_guide()
        last = len(guide.panel()["steps"]) - 1
        guide.go_to(checks.whole_number(command["step"], "the step", 0, last))

    def _catch_up(self) -> None:
        if not self._controller.is_drawn():
            self._throttle.request()
            self._follow()
        self._throttle.flush()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, **self._fallbacks()}, metadata

    def _fallbacks(self) -> dict[str, str]:
        """A picture and text. They are saved in the notebook, so they hold no secret."""
        if self._match is None:
            return {}
        with self._match.lock:
            self._catch_up()
            engine, campaign = self._match.engine, self._controller.campaign
            standings = f"{standings_text(campaign)}\n\n" if campaign else ""
            try:
                return {
                    "image/svg+xml": to_svg(engine, viewer=None),
                    "text/plain": standings + to_text(engine, viewer=None),
                }
            except Exception as error:  # The live board must show even if a module fails.
                return {"text/plain": fault_text("The battle", error)}

    def __repr__(self) -> str:
        return f"<Board, turn {self.turn}>"


GUIDE_COMMANDS = CommandTable[Board](
    {
        "tutorial": Handler(commands.TutorialCommand, Board._start_tutorial, Senders.NO_SIDE),
        "press": Handler(commands.PressCommand, Board._press, Senders.NO_SIDE),
        "go to": Handler(commands.GoToCommand, Board._go_to, Senders.NO_SIDE),
    },
    check_is_fresh=lambda board, message: board._controller.check_is_fresh(message),
)
