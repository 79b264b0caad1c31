"""`DiceLab`: a widget that sets simulated and real rolls beside their exact chances."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Callable, Iterable
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

import traitlets

from bm_widget.core import checks
from bm_widget.core.chance import FACES, Die
from bm_widget.core.words import counted
from bm_widget.probability.arguments import MAX_ROLLS, count_of
from bm_widget.probability.attack import odds
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.outcome_reader import OutcomeReader
from bm_widget.probability.roll_files import read_content
from bm_widget.probability.roll_table import NamedRolls
from bm_widget.probability.sample import Sample, named_rolls
from bm_widget.probability.table_layout import AmbiguousRollsError, Reading
from bm_widget.reports.markup import image_html
from bm_widget.storage.autosave import save_file
from bm_widget.storage.document import Document
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import PathLike
from bm_widget.ui.assets import asset
from bm_widget.ui.lab.experiments import (
    Experiment,
    own_experiment,
)
from bm_widget.ui.lab.file import SavedLab, lab_text, read_lab
from bm_widget.ui.lab.guess import read_guess
from bm_widget.ui.lab.history import RollHistory
from bm_widget.ui.lab.settings import SETTINGS, LabSettings, possible_hits
from bm_widget.ui.lab.tally import Tally, batch_of
from bm_widget.ui.lab.view import MODES, Question, lab_view
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import CommandTable, Dispatcher, Handler, Senders
from bm_widget.ui.protocol.replies import Reply
from bm_widget.ui.scene.sprites import dice_sprites
from bm_widget.ui.widgets.base import StandaloneWidget
from bm_widget.ui.widgets.throttle import Throttle

if TYPE_CHECKING:
    from bm_widget.ui.network.link import Link

_LabCommand = TypeVar("_LabCommand", bound=commands.LabMessage)


class DiceLab(LabSettings, StandaloneWidget):
    """Change the dice and watch the odds; roll them, or tally real rolls, and compare.

    The first argument is the number of attack dice, or any `Distribution`. The question is the
    chance of `mode` ("exactly", "at least" or "at most") `hits` hits, or for other dice of that
    `outcome`. With `guessing` on, the exact answer stays in Python until it is asked for. With
    `autosave`, the settings and rolls are kept in that file and resumed from it.
    """

    _esm = asset("lab.js")
    _css = asset("picture.css") + asset("lab.css")
    _sprites = traitlets.Dict().tag(sync=True)
    _view = traitlets.Any().tag(sync=True)

    def __init__(
        self,
        attack: int | Distribution = 3,
        defence: int | None = None,
        lives: int = 3,
        *,
        defense: int | None = None,
        die: Die | None = None,
        mode: str = "at least",
        hits: int | None = None,
        outcome: Any = None,
        guessing: bool = False,
        seed: int | None = None,
        autosave: PathLike | None = None,
    ) -> None:
        self._own = own_experiment(attack) if isinstance(attack, Distribution) else None
        if self._own and outcome is None:
            outcome, hits = hits, None
        start = odds(
            3 if isinstance(attack, Distribution) else attack,
            3 if defence is None and defense is None else defence,
            lives,
            die=die,
            defense=defense,
        )
        self._lock = RLock()
        self._seed = None if seed is None else checks.whole_number(seed, "the seed", None)
        # Rolls are kept for each set of dice, so moving a slider loses no tally.
        self._histories: defaultdict[Experiment, RollHistory] = defaultdict(RollHistory)
        # The browser sends a command again if it hears no reply, and it must count only once.
        self._keys_handled: set[str] = set()
        self._revealed: dict[str, Any] | None = None  # The settings whose answer was asked for.
        self._guess: float | None = None
        self._throttle = Throttle(self._publish)
        self._changes = self._resumptions = 0
        self._observer: Callable[[], None] | None = None  # Tells the pupils' pages of a change.
        super().__init__(
            attack=start.attack_dice,
            defence=start.defence_dice,
            lives=start.lives,
            **{face: getattr(start.die, face) for face in FACES},
            mode=checks.one_of(mode, MODES, "mode"),
            hits=possible_hits(
                min(2, start.attack_dice) if hits is None else hits, start.attack_dice
            ),
            guessing=guessing,
            kind="own" if self._own else "attack",
            _own_name=self._own.exact.name if self._own else "",
            _sprites=dice_sprites(),
        )
        if outcome is not None:
            self.outcome = self._outcome_named(outcome)
        self._keep_question_possible()
        self._publish()
        self.observe(self._question_changed, list(SETTINGS))
        if autosave is not None:
            self._start_autosave(autosave)

    @property
    def sample(self) -> Sample:
        """The simulated rolls of these dice."""
        if sample := self._history().simulated(self._dice()):
            return sample
        raise ValueError("These dice have not been rolled yet. Press Roll, or call roll(100).")

    @property
    def tally(self) -> Sample:
        """The real rolls recorded for these dice."""
        with self._lock:  # Pupils may be adding to it.
            if tally := self._history().tallied(self._dice()):
                return tally
        raise ValueError(
            "No real roll is recorded for these dice yet. Click or type some in the lab."
        )

    @property
    def guesses(self) -> dict[str, float]:
        """Each pupil's guess at the question on show, as a chance from 0 to 1."""
        with self._lock:
            guesses = self._history().guesses.get(self._event(), {})
            return {pupil: guess / 100 for pupil, guess in guesses.items()}

    def invite(self, *, host: str = "127.0.0.1", port: int = 0, url: str | None = None) -> "Link":
        """Show a link with which pupils send a guess and their rolls. See `Game.invite`."""
        from bm_widget.ui.lab.classroom import Classroom
        from bm_widget.ui.network.link import open_link

        return open_link(self, lambda: Classroom(self), None, host, port, url)

    def roll(self, rolls: int = 1) -> None:
        """Simulate these dice this many more times."""
        self._roll(self._dice(), rolls)
        self._write_autosave()

    def clear(self) -> None:
        """Forget the simulated rolls of these dice. The tally is kept."""
        self._clear(self._dice())
        self._write_autosave()

    def record(self, hits: Any) -> None:
        """Add a batch of real rolls to the tally: one outcome, a list, or typed text."""
        self._record(self._dice(), hits)
        self._write_autosave()

    def read_csv(self, source: Any, layout: str | None = None, columns: Any = None) -> None:
        """Add a class's rolls to the tally as one batch. `Distribution.read_csv` reads them."""
        dice = self._dice()
        self._add(dice, named_rolls(dice.exact.read_csv(source, layout, columns)))
        self._write_autosave()

    def take_back(self) -> None:
        """Take the last batch out of the tally of these dice. `put_back` undoes it."""
        self._change_tally(self._dice(), Tally.take_back_batch)
        self._write_autosave()

    def empty_tally(self) -> None:
        """Take every real roll out of the tally of these dice. `put_back` undoes it."""
        self._change_tally(self._dice(), Tally.empty)
        self._write_autosave()

    def remove_pupil(self, name: str) -> None:
        """Take one pupil's rolls out of the tally of these dice. `put_back` undoes it."""
        self._remove_pupil(self._dice(), checks.text(name, "the pupil's name"))
        self._write_autosave()

    def put_back(self) -> None:
        """Return the rolls last taken out of the tally of these dice. Later rolls are kept."""
        self._change_tally(self._dice(), Tally.put_back)
        self._write_autosave()

    def save(self, path: PathLike) -> None:
        """Write the settings and the rolls of every set of dice, for `bm.load`."""
        with self._lock:
            save_file(path, self._text(), Kind.LAB, self._autosave, self._last_file)

    def _document(self) -> Document:
        return Document(
            kind=Kind.LAB,
            name="",
            version=(self._changes, self._settings()),
            is_blank=all(history == RollHistory() for history in self._histories.values()),
            title=self._title,
            text=self._text,
            save=self.save,
            open=self._open_rolls,
            recovery=self._recovery,
            autosave=self._autosave,
            lock=self._lock,
        )

    def _title(self) -> str:
        real = sum(len(history.tally.rolls) for history in self._histories.values())
        simulated = sum(history.counts.total() for history in self._histories.values())
        counts = {"real roll": real, "simulated roll": simulated}
        return " and ".join(counted(n, noun) for noun, n in counts.items() if n) or "no rolls"

    def _text(self) -> str:
        return lab_text(
            SavedLab(self._dice(), self.lives, self.mode, self._asked(), self._histories)
        )

    def _open_rolls(self, content: bytes, source: str) -> None:
        saved = read_lab(content, source)
        with self._lock, self.hold_sync():
            self._restore_settings(saved)
            self._histories = defaultdict(RollHistory, saved.histories)
            self._resumptions += 1
            self._rolls_changed()
            self._throttle.flush()

    def _rolls_changed(self) -> None:
        self._changes += 1
        self._throttle.request()

    def _roll(self, dice: Experiment, rolls: int) -> None:
        with self._lock:
            self._histories[dice].roll(dice, count_of(rolls, "rolls", 1, MAX_ROLLS), self._seed)
            self._rolls_changed()

    def _clear(self, dice: Experiment) -> None:
        with self._lock:
            self._histories[dice].clear()
            self._rolls_changed()

    def _record(self, dice: Experiment, hits: Any) -> None:
        rolls = dice.exact.observe(hits if isinstance(hits, Iterable) else [hits])
        self._add(dice, named_rolls(rolls))

    def _add_file(self, dice: Experiment, command: commands.AddFileCommand) -> None:
        def advice(reading: Reading) -> str:
            options = f'layout="{reading.layout}", columns={reading.column_numbers}'
            return f"run lab.read_csv({command['name']!r}, {options})"

        reader = OutcomeReader(dice.exact.outcomes, dice.exact.name)
        try:
            rolls = read_content(reader, b64decode(command["base64"]), command["name"], None, None)
        except AmbiguousRollsError as error:
            raise ValueError(error.with_advice(advice)) from None
        self._add(dice, rolls)

    def _add(self, dice: Experiment, rolls: NamedRolls) -> None:
        self._change_tally(dice, lambda tally: tally.add(batch_of(rolls)))

    def _remove_pupil(self, dice: Experiment, name: str) -> None:
        self._change_tally(dice, lambda tally: tally.remove_pupil(name))

    def _change_tally(self, dice: Experiment, change: Callable[[Tally], None]) -> None:
        with self._lock:
            change(self._histories[dice].tally)
            self._rolls_changed()

    def _history(self) -> RollHistory:
        return self._histories[self._dice()]

    def _question_changed(self, change: object) -> None:
        with self._lock:
            self._keep_question_possible()
            if self._revealed != self._settings():
                self._revealed = None
            self._throttle.request()

    def _publish(self) -> None:
        with self._lock:
            revealed = self._is_revealed()
            hidden, guess = self.guessing and not revealed, self._guess if revealed else None
            question = Question(self.mode, self._asked(), self.lives, hidden, guess)
            self._view = lab_view(self._dice(), self._history(), question)
            if self._observer:
                self._observer()

    def _is_revealed(self) -> bool:
        return self._revealed == self._settings()

    def _register_commands(self, dispatcher: Dispatcher) -> None:
        dispatcher.register(LAB_COMMANDS, self)

    def _settings_for(self, command: commands.LabMessage) -> dict[str, Any]:
        """A command is about what was on screen. If the kernel was busy, the traits may differ."""
        return self._settings() | command.get("settings", {})

    def _reveal(self, dice: Experiment, command: commands.RevealCommand) -> None:
        if self._revealed != (settings := self._settings_for(command)):
            self._guess, self._revealed = read_guess(command["guess"]), settings
            self._throttle.request()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        self._throttle.flush()
        if self._view["hidden"]:
            return data | {"text/plain": self._view["question"]}, metadata
        shown = self.odds if self.kind == "attack" else self.distribution
        image = image_html(chart := shown.to_svg(), "The exact chance of each outcome")
        data |= {"text/plain": repr(shown), "image/svg+xml": chart, "text/html": image}
        return data, metadata

    def __repr__(self) -> str:
        if self.kind != "attack":
            return f"<DiceLab: {self.distribution.name}{self._dice().setting}>"
        return f"DiceLab(attack={self.attack}, defence={self.defence}, lives={self.lives})"


def _handler(
    command_type: type[_LabCommand], run: Callable[[DiceLab, Experiment, _LabCommand], None]
) -> Handler[DiceLab, _LabCommand]:
    """A handler that acts on the dice that were on screen, and only once for each `key`."""

    def run_once(lab: DiceLab, command: _LabCommand) -> Reply:
        message: commands.LabMessage = command
        key = message.get("key")
        if key not in lab._keys_handled:
            run(lab, lab._experiment(lab._settings_for(command)), command)
        lab._throttle.flush()
        if key is None:
            return {}
        lab._keys_handled.add(key)
        return {"accepted": True}

    return Handler(command_type, run_once, Senders.NO_SIDE)


def _tally_handler(change: Callable[[Tally], None]) -> Handler[DiceLab, commands.PlainLabCommand]:
    return _handler(commands.PlainLabCommand, lambda lab, dice, _: lab._change_tally(dice, change))


LAB_COMMANDS = CommandTable[DiceLab](
    {
        "roll": _handler(
            commands.RollCommand,
            lambda lab, dice, command: lab._roll(dice, command["rolls"]),
        ),
        "record": _handler(
            commands.RecordCommand,
            lambda lab, dice, command: lab._record(dice, command["hits"]),
        ),
        "add file": _handler(commands.AddFileCommand, DiceLab._add_file),
        "clear": _handler(commands.PlainLabCommand, lambda lab, dice, _: lab._clear(dice)),
        "reveal": _handler(commands.RevealCommand, DiceLab._reveal),
        "remove pupil": _handler(
            commands.RemovePupilCommand,
            lambda lab, dice, command: lab._remove_pupil(dice, command["pupil"]),
        ),
        "take back roll": _tally_handler(Tally.take_back_roll),
        "take back batch": _tally_handler(Tally.take_back_batch),
        "empty tally": _tally_handler(Tally.empty),
        "put back": _tally_handler(Tally.put_back),
    },
    refusals=(ValueError,),
)
