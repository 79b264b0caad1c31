"""The guests of a game or campaign. Each plays through a `BoardController`, as a widget does."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bm_widget.core.errors import IllegalActionError
from bm_widget.rules.context import GameConfig
from bm_widget.session.campaign_state import CampaignState
from bm_widget.session.match import Match
from bm_widget.session.remote import Person
from bm_widget.storage.document import Document
from bm_widget.ui.board_controller import BOARD_COMMANDS, BoardController
from bm_widget.ui.game_document import GameDocuments
from bm_widget.ui.network.page import BOARD_PAGE
from bm_widget.ui.network.room import Guest, Room, read_name, to_json
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import CommandTable, Dispatcher, Handler, Message, Senders
from bm_widget.ui.protocol.replies import Reply
from bm_widget.ui.protocol.scenes import Scene
from bm_widget.ui.scene.overlays import overlays_of
from bm_widget.ui.scene.sheet import board_sheet

_HIDDEN_FAULT = "Part of the battle cannot be shown. The reason is on the host's screen."


class SharedView:
    """The scenes of all the guests with one side and one overlay, which are made only once."""

    def __init__(self, controller: BoardController, overlay: str | None) -> None:
        self.controller = controller
        self.fault = ""
        self._overlay = overlay
        self._config: GameConfig | None = None
        self._scene: Scene | None = None
        self._state: dict[str, str] = {}

    def state(self) -> Mapping[str, str]:
        controller = self.controller
        config = controller.follow().engine.config
        if not controller.is_drawn():
            try:
                if config is not self._config:
                    self._state["_sheet"], self._config = to_json(board_sheet(config)), config
                scene = controller.next_scene(self._overlay)
            except Exception as error:
                if not self._scene:
                    raise
                scene = controller.stalled_scene(self._scene, error)
            # A module's error may quote a secret.
            self.fault, scene["fault"] = scene["fault"], scene["fault"] and _HIDDEN_FAULT
            self._scene, self._state["_scene"] = scene, to_json(scene)
            controller.mark_drawn()
        return {**self._state, "_participants": to_json(controller.participants())}


class GameRoom(Room):
    page = BOARD_PAGE

    def __init__(self, source: Match | CampaignState) -> None:
        self._source = source
        self._documents = GameDocuments()
        self._views: dict[tuple[str | None, str | None], SharedView] = {}
        self._watched: Match | None = None
        super().__init__(self.match.remote, self.match.lock)

    @property
    def match(self) -> Match:
        return self._source if isinstance(self._source, Match) else self._source.match

    def document(self) -> Document:
        return self._documents.document(self.match)

    def title(self, side: str | None) -> str:
        names = self.match.engine.config.ruleset.sides
        return f"A link for playing {names[side]}" if side else "A link for watching"

    def history(self) -> Sequence[object]:
        engine = self.match.engine
        if progress := self.match.progress:
            return [("campaign", progress.seed), *(each.turns for each in progress.results)]
        finished = [answers for _, answers in engine.records()[:-1]]
        return [(engine.config.scenario.name, engine.seed), *finished]

    @property
    def resumptions(self) -> int:
        return self.match.remote.resumptions

    def invite(self, sides: frozenset[str | None]) -> None:
        self.match.remote.invited = sides
        self._follow()
        self.match.tell_observers()

    def _follow(self) -> None:
        """Observe the current battle, for as long as there are links."""
        wanted = self.match if self.match.remote.invited else None
        if wanted is not self._watched:
            if self._watched:
                self._watched.observers.remove(self._follow)
            if wanted:
                wanted.observers.append(self._follow)
            self._watched = wanted
        self.changed()

    def _guests_changed(self) -> None:
        for guest in self.guests:
            guest.name = guest.name or f"Guest {next(self._numbers)}"
        self.match.remote.connected = tuple(Person(each.name, each.side) for each in self.guests)
        self.match.tell_observers()

    def _view_for(self, guest: Guest) -> SharedView:
        key = guest.side, guest.settings.get("overlay")
        if key not in self._views:
            controller = BoardController(self._source, guest.side, self._saver, is_guest=True)
            self._views[key] = SharedView(controller, key[1])
        return self._views[key]

    def _state_for(self, guest: Guest) -> Mapping[str, str]:
        state = (view := self._view_for(guest)).state()
        self.problem = view.fault or self.problem
        return {**state, "_name": to_json(guest.name)}

    def _dispatch(self, guest: Guest, message: Message) -> Reply:
        (view := self._view_for(guest)).state()
        view.controller.auto_end = guest.settings.get("auto_end", False)
        view.controller.show_odds = guest.settings.get("show_odds", True)
        dispatcher = Dispatcher(None)  # The controller knows what a guest may send.
        dispatcher.register(BOARD_COMMANDS, view.controller)
        dispatcher.register(GUEST_COMMANDS, _Visit(self, guest))
        return dispatcher.dispatch(message)


class _Visit(NamedTuple):
    room: GameRoom
    guest: Guest

    def rename(self, command: commands.NameCommand) -> None:
        if (name := read_name(command["name"])).casefold() == "host":
            raise IllegalActionError("name_taken", "That name is the host's. Choose another.")
        if name != self.guest.name:
            self.guest.name = name
            self.room._guests_changed()

    def change_settings(self, command: commands.SettingsCommand) -> None:
        overlay, known = command["overlay"], overlays_of(self.room.match.engine.config)
        self.guest.settings = {**command, "overlay": overlay if overlay in known else None}


GUEST_COMMANDS = CommandTable[_Visit](
    {
        "name": Handler(commands.NameCommand, _Visit.rename, Senders.ANYONE),
        "settings": Handler(commands.SettingsCommand, _Visit.change_settings, Senders.ANYONE),
    }
)
