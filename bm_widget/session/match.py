"""`Match`: every change to a game, from code or from a click, is one transaction here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from os import urandom
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from bm_widget.bots import hint
from bm_widget.bots.greedy.policy import greedy
from bm_widget.core import checks
from bm_widget.core.actions import Action, Hint
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.log import Events
from bm_widget.core.ruleset import read_rules, rules_of
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.units import SIDES
from bm_widget.engine.engine import Engine, first_snapshot
from bm_widget.engine.history import Snapshot
from bm_widget.engine.rng import ImpossibleOutcomeError
from bm_widget.engine.view import Bot, View
from bm_widget.modules.registry import prepare
from bm_widget.rules.hooks import Module
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.victory import resignation
from bm_widget.session.remote import RemotePlay
from bm_widget.session.seats import HUMAN, Seat, bot_in, read_seat, seat_name
from bm_widget.storage.autosave import Autosave, save_file
from bm_widget.storage.kinds import Kind

if TYPE_CHECKING:
    from bm_widget.core.campaign import Progress
    from bm_widget.io.saves import Saved

MAX_TURNS = 1000
MAX_AUTOMATIC = 100  # In one transaction, in case nobody ever has a choice again.
_TWO_HUMANS = dict.fromkeys(SIDES, HUMAN)

# From the game before a transaction: the answer to the current decision, or None to ask it.
Answerer = Callable[[Snapshot], Action | None]


def read_seed(seed: int | None) -> int:
    """With none given, a fresh one."""
    if seed is None:
        return int.from_bytes(urandom(6))
    return checks.whole_number(seed, "the seed", None)


class Match:
    """An engine with its players, its undo and redo stacks, its autosave and its observers."""

    def __init__(self, engine: Engine, seats: Mapping[str, Seat]) -> None:
        self.engine = engine
        self.seats = {side: read_seat(seats[side]) for side in SIDES}
        self.called_seats = self._seat_names()  # As the call that began the game gave them.
        self.lock = RLock()  # Some hosts handle a click on another thread than the cells'.
        self.observers: list[Callable[[], None]] = []
        self.autosave: Autosave | None = None
        self.last_file: int | None = None  # The hash of what it was loaded from, or last saved as.
        self.progress: Progress | None = None  # Of the campaign, while this is its current battle.
        self.remote = RemotePlay()
        self.revision = 0  # Counts changes.
        self.epoch = 0  # Counts the changes that rewrite the log, such as an undo.
        self._undo: list[Snapshot] = []
        self._redo: list[Snapshot] = []
        self._in_transaction = False
        self._answerer: Answerer | None = None
        self._stand_ins: Mapping[str, object] = {}  # By side: the step that greedy finishes.

    def open(self) -> None:
        """Play up to the first decision that is not a bot's reply. It cannot be undone."""
        self.transaction(self.engine.advance)
        self._undo.clear()

    def copy(self) -> "Match":
        with self.lock:
            copy = Match(Engine(self.engine.snapshot()), self.seats)
            copy._undo, copy._redo = self._undo.copy(), self._redo.copy()
            copy._stand_ins = self._stand_ins
            return copy

    def transaction(
        self, change: Callable[..., object], *arguments: object, jumps: bool = False
    ) -> Events:
        """Call `change` and let the bots reply, as one undo step; or fail and change nothing.

        `jumps` says that the change rewrites the log, and does not only add to it.
        """
        with self.lock:
            self._refuse_nesting()
            engine, seats, stand_ins = self.engine, self.seats, self._stand_ins
            before, earlier_events = engine.snapshot(), engine.count_events()
            try:
                self._in_transaction = True
                change(*arguments)
                if self._stand_ins or self.seats != _TWO_HUMANS:
                    self._let_bots_reply()
                if self._answerer:
                    self._answer_automatically(before, self._answerer)
            except BaseException as error:
                if isinstance(error, ImpossibleOutcomeError):
                    before = before._replace(forced=error.dropped_from(before.forced))
                engine.restore(before)
                self.seats, self._stand_ins = seats, stand_ins
                raise
            finally:
                self._in_transaction = False
            if not engine.is_at(before):
                self._undo.append(before)
                self._redo.clear()
            events = Events() if jumps else engine.events_from(earlier_events)
            self.notify(jumps)
            return events

    @contextmanager
    def answering(self, answerer: Answerer | None) -> Iterator[None]:
        """Within this, a transaction goes on through the decisions that `answerer` answers."""
        self._answerer = answerer
        try:
            yield
        finally:
            self._answerer = None

    def play(self, turns: int, sides: tuple[str, ...] = SIDES) -> Events:
        """Play that many turns. Greedy stands in for the humans of those sides."""
        return self.transaction(self._play_bots, turns, sides)

    def finish_step(self) -> None:
        """Let greedy make the rest of the current side's decisions in this step of setting up."""

        def stand_in() -> None:
            if not isinstance(step := self.engine.require_decision(), SetupDecision):
                raise IllegalActionError("not_setting_up", "There is nothing to set up now.")
            self._stand_ins = {**self._stand_ins, step.side: self._current_step()}

        self.transaction(stand_in)

    def retract(self, action: Action) -> None:
        self.transaction(self.engine.retract, action, jumps=True)

    def hint(self, bot: str | Bot = "expert") -> Hint:
        with self.lock:
            return hint(View(self.engine), bot)

    def resign(self, side: str | None = None) -> Events:
        def give_up() -> None:
            decider = self.engine.require_decision().side
            loser = decider if side is None else checks.one_of(side, SIDES, "side")
            self.engine.end(resignation(self.engine.context, loser))

        return self.transaction(give_up)

    def hand_over(self, side: str, seat: Seat) -> None:
        def change_seat() -> None:
            self.seats = {**self.seats, checks.one_of(side, SIDES, "side"): read_seat(seat)}

        self.transaction(change_seat)

    def rewind(self, turn: int) -> None:
        """Play on from the start of an earlier turn."""
        self._go_to(lambda: self.engine.start_of(turn))

    def restart(
        self, scenario: ScenarioData, modules: Iterable[Module | str], seats: Mapping[str, Seat]
    ) -> None:
        """A new battle, with a new seed. Rules that replaced the scenario's own stay."""
        engine, seed = self.engine, read_seed(None)
        if self.progress:
            raise IllegalActionError("in_campaign", "This battle is part of a campaign.")

        def opening() -> Snapshot:
            self.seats = {side: read_seat(seats[side]) for side in SIDES}
            rules = rules_of(engine.config.ruleset)
            replaced = rules != engine.config.scenario.rules
            config = prepare(
                scenario,
                read_rules(rules if replaced else scenario.rules),
                modules,
                self.engine.config.factories,
            )
            if (config.scenario, config.modules) == (engine.config.scenario, engine.config.modules):
                return engine.initial_snapshot(seed)
            return first_snapshot(config, seed)

        self._go_to(opening)

    def continue_from(self, saved: "Saved", seats: Mapping[str, Seat]) -> None:
        """Become that saved game. It is one undo step, unless it is another campaign."""

        def snapshot() -> Snapshot:
            self.seats, self.progress = dict(seats), saved.progress
            self.remote.resumptions += 1
            return saved.engine.snapshot()

        try:
            self._go_to(snapshot)
        finally:
            if self.progress:  # An undo step does not hold the results of earlier battles.
                self._undo.clear()

    def undo(self, steps: int = 1) -> None:
        self._step_between(self._undo, self._redo, "undo", steps)

    def redo(self) -> None:
        self._step_between(self._redo, self._undo, "redo")

    @property
    def can_undo_unseen(self) -> bool:
        """Whether there is a step to undo, and it showed no dice and no card."""
        return bool(self._undo) and shows_nothing_new(self._undo[-1], self.engine.snapshot())

    @property
    def is_new(self) -> bool:
        """Whether nothing has been played, loaded or saved since the match was made."""
        has_results = self.progress and self.progress.results
        return not (self._undo or self.last_file is not None or has_results)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    @property
    def sole_human(self) -> str | None:
        """The side whose secrets anyone at this screen may see, since the other is a bot's."""
        humans = [side for side in SIDES if self.seats[side] == HUMAN]
        return humans[0] if len(humans) == 1 and humans[0] not in self.remote.invited else None

    def deciders(self) -> Iterator[str | None]:
        """The side that was to act before each undo step of this battle, newest first."""
        for before in takewhile(lambda step: step.seed == self.engine.seed, reversed(self._undo)):
            decision = Engine(before).decision
            yield decision.side if decision else None

    def saved(self) -> "Saved":
        from bm_widget.io.saves import Saved  # Playing alone should not pay for json.

        return Saved(self.engine, self._seat_names(), self.called_seats)

    def to_text(self, progress: "Progress | None" = None) -> str:
        from bm_widget.io.saves import to_text

        with self.lock:
            return to_text(self.saved()._replace(progress=progress))

    def save(self, path: Path, progress: "Progress | None" = None) -> None:
        with self.lock:
            text, kind = self.to_text(progress), Kind.CAMPAIGN if progress else Kind.GAME
            save_file(path, text, kind, self.autosave, self.last_file)
            self.last_file = hash(text.encode())

    def start_autosave(self, path: Path, content: bytes | None) -> None:
        """`content` is what the game was resumed from, or None if the file is to be new."""
        self.autosave = Autosave(path, content)
        if content is None:
            self.autosave.write(self.to_text(self.progress))

    def notify(self, jumps: bool) -> None:
        """Tell the autosave and the observers that the game has changed."""
        self.revision += 1
        self.epoch += jumps
        if not (self.autosave or self.observers):
            return
        try:
            if self.autosave:
                self.autosave.write(self.to_text(self.progress))
        except OSError as error:
            error.add_note("The game has moved on, but its autosave has not.")
            raise
        finally:
            self.tell_observers()

    def tell_observers(self) -> None:
        for observer in self.observers.copy():
            observer()

    def _seat_names(self) -> Mapping[str, str]:
        return {side: seat_name(seat) for side, seat in self.seats.items()}

    def _go_to(self, snapshot: Callable[[], Snapshot]) -> None:
        def jump() -> None:
            self.engine.restore(snapshot())
            self._stand_ins = {}
            self.engine.advance()

        self.transaction(jump, jumps=True)

    def _step_between(
        self, source: list[Snapshot], other: list[Snapshot], verb: str, steps: int = 1
    ) -> None:
        """Go to the top snapshot of one stack, and put the current one on the other."""
        with self.lock:
            self._refuse_nesting()
            if len(source) < steps:
                raise IllegalActionError(f"nothing_to_{verb}", f"There is nothing to {verb}.")
            for _ in range(steps):
                other.append(self.engine.snapshot())
                self.engine.restore(source.pop())
            if self._stand_ins and (decision := self.engine.decision):
                # The side to act decides for itself again. The other side keeps its stand-in.
                self._stand_ins = {
                    side: step for side, step in self._stand_ins.items() if side != decision.side
                }
            self.notify(jumps=True)

    def _refuse_nesting(self) -> None:
        if self._in_transaction:
            raise RuntimeError("A bot or module may not change the game. A bot returns its action.")

    def _answer_automatically(self, before: Snapshot, answerer: Answerer) -> None:
        self._answerer = None  # An observer's own call is a script's, and is asked everything.
        for _ in range(MAX_AUTOMATIC):
            if not (action := answerer(before)):
                break
            self.engine.apply(action)
            self._let_bots_reply()

    def _let_bots_reply(self) -> None:
        if HUMAN in self.seats.values():
            self._play_bots(MAX_TURNS)
        if self._stand_ins:
            current = self._current_step()
            self._stand_ins = {
                side: step for side, step in self._stand_ins.items() if step == current
            }

    def _is_automatic(self, side: str) -> bool:
        return self.seats[side] != HUMAN or self._stand_ins.get(side) == self._current_step()

    def _current_step(self) -> object:
        """Identifies a step of setting up, or one turn's deployment of new units."""
        return self.engine.context.state.turn, type(self.engine.decision)

    def _play_bots(self, turns: int, sides: tuple[str, ...] = ()) -> None:
        """Play `turns` turns, or until a human must decide. Greedy plays the humans of `sides`."""
        engine = self.engine
        last_turn = engine.context.state.turn + turns - 1
        bots = {side: bot_in(seat) or greedy for side, seat in self.seats.items()}
        while (decision := engine.decision) and engine.context.state.turn <= last_turn:
            side = decision.side
            if side not in sides and not self._is_automatic(side):
                break
            choice = bots[side](View(engine), decision.listed())
            try:
                action = engine.legal(choice)
            except IllegalActionError as error:
                seat, name = seat_name(self.seats[side]), engine.config.ruleset.sides[side]
                error.add_note(f"{name.possessive} bot, {seat}, chose {choice!r:.60}.")
                raise
            engine.apply(action)


def shows_nothing_new(before: Snapshot, now: Snapshot) -> bool:
    """Whether both are in one turn of one game, with no dice or card between them."""

    def chances(snapshot: Snapshot) -> list[object]:
        return [snapshot.seed, *(each for each in snapshot.answers if not isinstance(each, Action))]

    return before.opening is now.opening and chances(before) == chances(now)
