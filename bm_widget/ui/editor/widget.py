"""`Editor`: a board that holds a draft, and can play a game from it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any

import traitlets

from bm_widget.authoring.draft import Draft, draft_of
from bm_widget.core import checks
from bm_widget.core.errors import IllegalActionError, ScenarioError
from bm_widget.core.hexes import DIRECTIONS, HEX_NAME
from bm_widget.core.maps import read_hex
from bm_widget.core.ruleset import read_rules
from bm_widget.core.scenario import ScenarioData, Unit
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted, sentence
from bm_widget.io.drafts import draft_text, read_draft
from bm_widget.io.python_scripts import scenario_script
from bm_widget.io.toml_files import read_scenario_text
from bm_widget.modules import registry
from bm_widget.rules.context import Factories
from bm_widget.rules.initial_state import initial_state
from bm_widget.session.seats import SEAT_NAMES
from bm_widget.storage.autosave import save_file
from bm_widget.storage.document import Document
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import PathLike
from bm_widget.ui.editor.tools import palette_of, tools_for
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import CommandTable, Dispatcher, Handler, Message, Senders
from bm_widget.ui.protocol.scenes import DraftFault, DraftScene, DraftUnit, Palette, Reply
from bm_widget.ui.scene.draft import draft_pieces, draft_sheet, known_kind
from bm_widget.ui.scene.svg import draft_svg
from bm_widget.ui.widgets.base import StandaloneWidget
from bm_widget.ui.widgets.board import Board

MAX_FAULTS_LISTED = 50
_KEEP_AS_DRAFT = "To keep the draft with its faults, give it a name that ends in .json."


class Editor(Board, StandaloneWidget):
    """A board for editing a position. Get one from `Scenario.edit`.

    Its `revision` counts the changes, for `observe`.
    """

    _draft = traitlets.Any().tag(sync=True)  # None during a game.
    _palette = traitlets.Any().tag(sync=True)
    revision = traitlets.Int(read_only=True)

    def __init__(
        self, scenario: ScenarioData, factories: Factories, autosave: PathLike | None = None
    ) -> None:
        self._factories = factories
        self._given = draft_of(scenario)
        self._drafts, self._undone = [self._given], list[Draft]()
        self._lock = RLock()
        self._game: Any = None
        self._modules = {m.name: m for m in registry.read_modules(registry.NAMES)}
        self._palette_for: ScenarioData | None = None
        self._draw(revision=0)
        super().__init__(None)
        if autosave is not None:
            self._start_autosave(autosave)

    @property
    def scenario(self) -> Any:
        """The position as it stands. It may lack a side; with other faults, this raises them."""
        return self._factories.scenario(self._drafts[-1].scenario())

    @property
    def faults(self) -> list[str]:
        """Whatever would stop a game from starting."""
        try:
            initial_state(registry.prepare(self.scenario, self._ruleset, (), self._factories))
        except ScenarioError as error:
            return [*error.faults]
        return []

    @property
    def game(self) -> Any:
        """The last `Game` that was played from the position, or None."""
        return self._game

    def play(self, **options: Any) -> Any:
        """Start a game on this board, with any arguments of `Game`. Edit returns to the draft."""
        game = self._factories.new_game(self.scenario, **options)
        with self._lock, self.hold_sync():
            self._game = game
            self._show(game._match)
            self._draft = None
        return game

    def to_python(self) -> str:
        return scenario_script(self.scenario)

    def save(self, path: PathLike) -> None:
        """Write the scenario. A name ending in .json keeps the draft, which may have faults."""
        with self._lock:
            if Path(path).suffix.lower() == ".json":
                text = draft_text(self._drafts[-1])
                save_file(path, text, Kind.DRAFT, self._autosave, self._last_file)
                return
            try:
                scenario = self.scenario
            except ScenarioError as error:
                error.add_note(_KEEP_AS_DRAFT)
                raise
            scenario.save(path)

    def undo(self) -> None:
        with self._lock:
            self._undo()
            self._write_autosave()

    def redo(self) -> None:
        with self._lock:
            self._redo()
            self._write_autosave()

    def _undo(self) -> None:
        if len(self._drafts) == 1:
            raise IllegalActionError("nothing_to_undo", "There is nothing to undo.")
        self._undone.append(self._drafts.pop())
        self._changed()

    def _redo(self) -> None:
        if not self._undone:
            raise IllegalActionError("nothing_to_redo", "There is nothing to redo.")
        self._drafts.append(self._undone.pop())
        self._changed()

    def _document(self) -> Document:
        if self._draft is None:
            return super()._document()
        draft = self._drafts[-1]
        return Document(
            kind=Kind.DRAFT,
            name=draft.base.name,
            version=self.revision,
            is_blank=draft is self._given,
            title=lambda: f"{draft.base.name or 'A position'}, {counted(len(draft.units), 'unit')}",
            text=lambda: draft_text(draft),
            save=self._save_by_button,
            open=self._open_draft,
            recovery=self._recovery,
            autosave=self._autosave,
            lock=self._lock,
            has_scenario=self._has_scenario,
        )

    def _load(self, path: Path) -> bytes:
        content = super()._load(path)
        del self._drafts[:-1]  # Undo stops at what was loaded.
        self._changed()
        return content

    def _has_scenario(self) -> bool:
        try:
            self._drafts[-1].scenario()
        except ScenarioError:
            return False
        return True

    def _save_by_button(self, path: Path) -> None:
        try:
            self.save(path)
        except ScenarioError:
            raise ValueError(f"A scenario file cannot hold faults. {_KEEP_AS_DRAFT}") from None

    def _open_draft(self, content: bytes, source: str) -> None:
        modules = [*self._modules.values()]
        if source.lower().endswith(".toml"):
            self._add(draft_of(read_scenario_text(content, modules, source)))
        else:
            self._add(read_draft(content, modules, source))

    def _register_commands(self, dispatcher: Dispatcher) -> None:
        if self._draft is None:
            super()._register_commands(dispatcher)
        else:
            dispatcher.register(DRAFT_COMMANDS, self)
        dispatcher.register(EDITOR_COMMANDS, self)

    def _dispatch(self, message: Message) -> Reply:
        with self._lock:
            return super()._dispatch(message)

    def _add(self, draft: Draft) -> None:
        if draft != self._drafts[-1]:
            self._drafts.append(draft)
            self._undone.clear()
            self._changed()

    def _hex(self, name: str) -> str:
        return read_hex(name, self._drafts[-1].base.map)

    def _use_tool(self, command: commands.UseToolCommand) -> None:
        tool = self._tools[checks.one_of(command["tool"], self._tools, "tool")]
        side = checks.whole_number(command.get("side", 0), "the side", 0, 5)
        self._add(tool.use(self._drafts[-1], self._hex(command["hex"]), [*DIRECTIONS][side]))

    def _move(self, command: commands.MoveCommand) -> None:
        self._add(self._drafts[-1].moved(self._hex(command["hex"]), self._hex(command["to"])))

    def _erase(self, command: commands.EraseCommand) -> None:
        self._add(self._drafts[-1].erased(self._hex(command["hex"])))

    def _adjust(self, command: commands.AdjustCommand) -> None:
        draft, hex = self._drafts[-1], self._hex(command["hex"])
        if not (unit := draft.units.get(hex)):
            raise ValueError(f"There is no unit on {hex}.")
        wounds, elite = command.get("wounds", unit.wounds), command.get("elite", unit.elite)
        self._add(draft.with_unit(hex, replace(unit, wounds=wounds, elite=elite)))

    def _switch_module(self, command: commands.ModuleCommand) -> None:
        draft = self._drafts[-1]
        module = self._modules[checks.one_of(command["name"], self._modules, "module")]
        if not command["on"] and module.terrain_kinds.keys() & set(draft.terrain.values()):
            raise ValueError("To turn this module off, first erase its terrain from the map.")
        self._add(draft.with_module(module, command["on"]))

    def _code(self, command: object) -> Reply:
        with _pointing_at_faults():
            return {"code": str(self.to_python())}

    def _play(self, command: commands.PlayCommand) -> None:
        with _pointing_at_faults():
            self.play(**checks.named(command["seats"], SIDES, "side"))

    def _changed(self) -> None:
        self._watch(None)
        with self.hold_sync():
            self._draw(self.revision + 1)
        self.set_trait("revision", self.revision + 1)

    def _draw(self, revision: int) -> None:
        draft = self._drafts[-1]
        if draft.base is not self._palette_for:  # An opened file has its own map and rules.
            self._palette_for, self._ruleset = draft.base, read_rules(draft.base.rules)
            self._modules |= {module.name: module for module in draft.modules}
            self._tools = tools_for(self._ruleset, self._modules.values())
            sheet = draft_sheet(draft, self._ruleset, self._modules.values(), self._factories)
            self._palette = Palette(
                sheet=sheet,
                groups=palette_of(self._tools),
                players=[*SEAT_NAMES],
            )
        self._draft = self._draft_scene(revision)

    def _draft_scene(self, revision: int) -> DraftScene:
        draft, faults = self._drafts[-1], self.faults
        on = [module.name for module in draft.modules]
        return {
            "revision": revision,
            "pieces": draft_pieces(draft, self._ruleset, self._palette["sheet"]),
            "zones": {side: [*zone] for side, zone in draft.base.zones.items()},
            "units": {hex: self._unit_scene(unit) for hex, unit in draft.units.items()},
            "totals": {side: self._total(draft, side) for side in SIDES},
            "faults": [_fault_scene(fault) for fault in faults[:MAX_FAULTS_LISTED]],
            "modules": [
                {"key": key, "name": registry.TITLES.get(key, sentence(key)), "on": key in on}
                for key in self._modules
            ],
            "canUndo": len(self._drafts) > 1,
            "canRedo": bool(self._undone),
        }

    def _unit_scene(self, unit: Unit) -> DraftUnit:
        kind = known_kind(unit, self._ruleset)
        return {
            "wounds": unit.wounds,
            "maxWounds": kind.lives - 1 if kind else 99,
            "elite": unit.elite,
        }

    def _total(self, draft: Draft, side: str) -> str:
        kinds = (known_kind(unit, self._ruleset) for unit in draft.units.values())
        points = [kind.points for kind in kinds if kind and kind.side == side]
        return f"{counted(len(points), 'unit')}, {counted(sum(points), 'point')}"

    def _fallbacks(self) -> dict[str, str]:
        if self._draft is None:
            return super()._fallbacks()
        return {
            "image/svg+xml": draft_svg(self._drafts[-1], self._ruleset, self._factories),
            "text/plain": repr(self),
        }

    def __repr__(self) -> str:
        units, faults = counted(len(self._drafts[-1].units), "unit"), self.faults
        return f"<Editor: {units}, {counted(len(faults), 'fault')}>"


_Plain = commands.PlainEditorCommand

# Taken at any time. "edit" leaves a game, and goes back to the draft.
EDITOR_COMMANDS = CommandTable[Editor](
    {"edit": Handler(_Plain, lambda editor, _: editor._changed(), Senders.NO_SIDE)}
)

# Taken between games. An edit means the same whatever came before it, so none is ever stale.
DRAFT_COMMANDS = CommandTable[Editor](
    {
        "use": Handler(commands.UseToolCommand, Editor._use_tool, Senders.NO_SIDE),
        "move": Handler(commands.MoveCommand, Editor._move, Senders.NO_SIDE),
        "erase": Handler(commands.EraseCommand, Editor._erase, Senders.NO_SIDE),
        "adjust": Handler(commands.AdjustCommand, Editor._adjust, Senders.NO_SIDE),
        "module": Handler(commands.ModuleCommand, Editor._switch_module, Senders.NO_SIDE),
        "undo": Handler(_Plain, lambda editor, _: editor._undo(), Senders.NO_SIDE),
        "redo": Handler(_Plain, lambda editor, _: editor._redo(), Senders.NO_SIDE),
        "code": Handler(_Plain, Editor._code, Senders.NO_SIDE),
        "play": Handler(commands.PlayCommand, Editor._play, Senders.NO_SIDE),
    },
    refusals=(ValueError,),
)


@contextmanager
def _pointing_at_faults() -> Iterator[None]:
    """The editor already lists the faults, so a refusal need not repeat them."""
    try:
        yield
    except ScenarioError as error:
        count = len(error.faults)
        problems = "problem" if count == 1 else f"{count} problems"
        raise ValueError(f"Fix the {problems} listed below first.") from None


def _fault_scene(fault: str) -> DraftFault:
    place, _, text = fault.rpartition(": ")
    hexes = [found[0] for found in re.finditer(rf"\b{HEX_NAME.pattern}\b", place)]
    if not hexes:
        hexes = [found[0][1:-1] for found in re.finditer(rf"'{HEX_NAME.pattern}'", text)]
    return {"hexes": hexes, "text": f"{' and '.join(hexes)}: {text}" if hexes else text}
