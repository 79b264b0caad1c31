"""`Editor`: a board that holds a draft, and can play a game from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any

import traitlets

from bm_widget.authoring.draft import Draft, draft_of
from bm_widget.core import checks
from bm_widget.core.errors import IllegalActionError, ScenarioError
from bm_widget.core.hexes import DIRECTIONS
from bm_widget.core.maps import read_hex
from bm_widget.core.ruleset import read_rules
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted
from bm_widget.io.drafts import draft_text, read_draft
from bm_widget.io.python_scripts import scenario_script
from bm_widget.io.toml_files import read_scenario_text
from bm_widget.modules import registry
from bm_widget.rules.context import Factories
from bm_widget.rules.initial_state import initial_state
from bm_widget.storage.autosave import save_file
from bm_widget.storage.document import Document
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import PathLike
from bm_widget.ui.assets import asset
from bm_widget.ui.editor.balance_job import BalanceJob
from bm_widget.ui.editor.form import Form
from bm_widget.ui.editor.kind_forms import TerrainForm, UnitForm
from bm_widget.ui.editor.scenario_forms import ArmyForm, DetailsForm, MapForm
from bm_widget.ui.editor.scene import draft_scene, palette_key, palette_scene
from bm_widget.ui.editor.tools import Tool, tools_for
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import CommandTable, Dispatcher, Handler, Message, Senders
from bm_widget.ui.protocol.replies import Reply
from bm_widget.ui.scene.svg import draft_svg
from bm_widget.ui.widgets.base import StandaloneWidget
from bm_widget.ui.widgets.board import Board

FORMS: dict[str, Callable[[Draft, str], Form]] = {
    "details": DetailsForm,
    "map": MapForm,
    "army": ArmyForm,
    "terrain": TerrainForm,
    "unit": UnitForm,
    **{f"{side} unit": partial(UnitForm, side=side) for side in SIDES},
}
_KEEP_AS_DRAFT = "To keep the draft with its faults, give it a name that ends in .json."


class Editor(Board, StandaloneWidget):
    """A board for editing a position. Get one from `Scenario.edit`.

    Its `revision` counts the changes, for `observe`.
    """

    _esm = asset("editor.js")
    _css = asset("picture.css") + asset("widget.css") + asset("editor-forms.css")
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
        self._palette_key: object = None
        self._test: BalanceJob | None = None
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

    def _tool(self, name: str) -> Tool:
        return self._tools[checks.one_of(name, self._tools, "tool")]

    def _use_tool(self, command: commands.UseToolCommand) -> None:
        tool = self._tool(command["tool"])
        side = checks.whole_number(command.get("side", 0), "the side", 0, 5)
        self._add(tool.use(self._drafts[-1], self._hex(command["hex"]), [*DIRECTIONS][side]))

    def _paint(self, command: commands.PaintCommand) -> None:
        if not (paint := self._tool(command["tool"]).paint):
            raise ValueError("That piece is placed one click at a time.")
        self._add(paint(self._drafts[-1], [*map(self._hex, command["hexes"])]))

    def _move(self, command: commands.MoveCommand) -> None:
        self._add(self._drafts[-1].moved(self._hex(command["hex"]), self._hex(command["to"])))

    def _erase(self, command: commands.EraseCommand) -> None:
        self._add(self._drafts[-1].erased([*map(self._hex, command["hexes"])]))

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

    def _form(self, name: commands.FormName) -> Form:
        return FORMS[checks.one_of(name["form"], FORMS, "form")](self._drafts[-1], name["subject"])

    def _show_form(self, command: commands.FormName) -> Reply:
        return {"form": self._form(command).scene()}

    def _apply(self, command: commands.ApplyCommand) -> Reply:
        form = self._form(command)
        draft, faults = form.submit(command["values"])
        if faults:
            return {"faults": faults}
        self._add(draft)
        return self._show_form({"form": command["form"], "subject": form.subject_in(draft)})

    def _remove(self, command: commands.FormCommand) -> Reply:
        if not (form := self._form(command)).removal():
            raise ValueError("That cannot be removed.")
        self._add(form.removed())
        return {"accepted": True}

    def _advance_test(self, command: commands.BalanceCommand) -> Reply:
        if self._draft is None or command.get("revision", self.revision) != self.revision:
            return {}
        if not self._test:
            with _pointing_at_faults():
                if faults := self.faults:
                    raise ScenarioError(faults)
            self._test = BalanceJob(self.scenario, self._factories, self.revision)
        job, self._test = self._test, None  # One that fails or is interrupted cannot go on.
        balance = job.advance()
        self._test = job
        return {"balance": balance}

    def _code(self, command: object) -> Reply:
        with _pointing_at_faults():
            return {"code": str(self.to_python())}

    def _play(self, command: commands.PlayCommand) -> None:
        with _pointing_at_faults():
            self.play(**checks.named(command["seats"], SIDES, "side"))

    def _changed(self) -> None:
        self._watch(None)
        self._test = None
        with self.hold_sync():
            self._draw(self.revision + 1)
        self.set_trait("revision", self.revision + 1)

    def _draw(self, revision: int) -> None:
        draft = self._drafts[-1]
        if (key := palette_key(draft)) != self._palette_key:
            self._palette_key, self._ruleset = key, read_rules(draft.base.rules)
            self._modules |= {module.name: module for module in draft.modules}
            modules = self._modules.values()
            self._tools = tools_for(self._ruleset, modules)
            self._palette = palette_scene(draft, self._tools, modules, self._factories)
        self._draft = draft_scene(
            draft,
            self._palette["sheet"],
            self.faults,
            self._modules,
            revision=revision,
            can_undo=len(self._drafts) > 1,
            can_redo=bool(self._undone),
        )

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

# Taken at any time. "edit" leaves a game, and a running test may ask for more just as one starts.
EDITOR_COMMANDS = CommandTable[Editor](
    {
        "edit": Handler(_Plain, lambda editor, _: editor._changed(), Senders.NO_SIDE),
        "test": Handler(commands.BalanceCommand, Editor._advance_test, Senders.NO_SIDE),
    },
    refusals=(ValueError,),
)

# Taken between games. An edit means the same whatever came before it, so none is ever stale.
DRAFT_COMMANDS = CommandTable[Editor](
    {
        "use": Handler(commands.UseToolCommand, Editor._use_tool, Senders.NO_SIDE),
        "paint": Handler(commands.PaintCommand, Editor._paint, Senders.NO_SIDE),
        "form": Handler(commands.FormCommand, Editor._show_form, Senders.NO_SIDE),
        "apply": Handler(commands.ApplyCommand, Editor._apply, Senders.NO_SIDE),
        "remove": Handler(commands.FormCommand, Editor._remove, Senders.NO_SIDE),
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
