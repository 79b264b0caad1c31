"""`Match`: every change to a game, from code or from a click, is one whole call made here."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from bm_widget.battle.battle import Battle
from bm_widget.battle.fate import ImpossibleOutcomeError
from bm_widget.battle.history import Moment
from bm_widget.battle.view import View
from bm_widget.bots.greedy import advise, greedy
from bm_widget.errors import IllegalActionError
from bm_widget.match.seats import HUMAN, Seat, bot_in, read_seat, seat_name
from bm_widget.model import checks
from bm_widget.model.actions import Action, Hint
from bm_widget.model.events import Events
from bm_widget.model.state import Outcome
from bm_widget.model.units import SIDES, enemy_of

if TYPE_CHECKING:
    from bm_widget.files.saves import Saved

MAX_TURNS = 1000


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(6))


class Match:
    def __init__(self, battle: Battle, seats: Mapping[str, Seat]) -> None:
        self.battle = battle
        self.seats = {side: read_seat(seats[side]) for side in SIDES}
        self.lock = RLock()  # Some hosts handle a click on another thread than the cells'.
        self.observers: list[Callable[[], None]] = []
        self.autosave: Path | None = None
        self.revision = 0  # Counts changes.
        self.epoch = 0  # Counts the changes after which the log does not simply go on.
        self._undo: list[Moment] = []
        self._redo: list[Moment] = []
        self._in_call = False

    def open(self) -> None:
        """Play up to the first decision that is not a bot's reply. It cannot be undone."""
        self.call(self.battle.advance)
        self._undo.clear()

    def copy(self) -> "Match":
        with self.lock:
            twin = Match(Battle(self.battle.setup, self.battle.moment()), self.seats)
            twin._undo, twin._redo = self._undo.copy(), self._redo.copy()
            return twin

    def call(self, change: Callable[[], object], jumps: bool = False) -> Events:
        """Make a change and let the bots reply, as one undo step; or fail and change nothing."""
        with self.lock:
            self._refuse_nesting()
            battle, seats = self.battle, self.seats
            before, told = battle.moment(), battle.event_count
            try:
                self._in_call = True
                change()
                self._let_bots_reply()
            except BaseException as error:
                if isinstance(error, ImpossibleOutcomeError):
                    before = before._replace(forced=error.dropped_from(before.forced))
                battle.restore(before)
                self.seats = seats
                raise
            finally:
                self._in_call = False
            if not _same(before, battle.moment()):
                self._undo.append(before)
                self._redo.clear()
            events = Events() if jumps else battle.events_from(told)
            self._announce(jumps)
            return events

    def play(self, turns: int) -> Events:
        return self.call(lambda: self._play_while(turns, lambda side: True))

    def hint(self) -> Hint:
        with self.lock:
            return advise(View(self.battle))

    def resign(self, side: str | None = None) -> Events:
        def give_up() -> None:
            decider = self.battle.awaited().side
            loser = decider if side is None else checks.one_of(side, SIDES, "side")
            self.battle.end(Outcome(enemy_of(loser), f"{loser.title()} resigned"))

        return self.call(give_up)

    def hand_over(self, side: str, seat: Seat) -> None:
        def sit() -> None:
            self.seats = {**self.seats, checks.one_of(side, SIDES, "side"): read_seat(seat)}

        self.call(sit)

    def rewind(self, turn: int) -> None:
        """Play on from the start of an earlier turn."""
        self._go_to(lambda: self.battle.start_of(turn))

    def restart(self) -> None:
        """The same battle and players, with new cards and dice."""
        self._go_to(lambda: self.battle.start_of(1)._replace(seed=fresh_seed(), answers=()))

    def undo(self) -> None:
        self._step_between(self._undo, self._redo, "undo")

    def redo(self) -> None:
        self._step_between(self._redo, self._undo, "redo")

    @property
    def can_undo_unseen(self) -> bool:
        """Whether there is a call to take back that showed no dice and no card."""
        if not self._undo:
            return False
        before, now = self._undo[-1], self.battle.moment()
        kept = len(before.answers)
        return (
            before.opening is now.opening
            and before.answers == now.answers[:kept]
            and all(isinstance(answer, Action) for answer in now.answers[kept:])
        )

    def saved(self) -> "Saved":
        from bm_widget.files.saves import Saved  # Playing alone should not pay for json.

        return Saved(self.battle, {side: seat_name(seat) for side, seat in self.seats.items()})

    def save(self, path: Path) -> None:
        from bm_widget.files.saves import save

        with self.lock:
            save(self.saved(), path)

    def _go_to(self, moment: Callable[[], Moment]) -> None:
        def jump() -> None:
            self.battle.restore(moment())
            self.battle.advance()

        self.call(jump, jumps=True)

    def _step_between(self, source: list[Moment], other: list[Moment], verb: str) -> None:
        with self.lock:
            self._refuse_nesting()
            if not source:
                raise IllegalActionError(f"nothing_to_{verb}", f"There is nothing to {verb}.")
            other.append(self.battle.moment())
            self.battle.restore(source.pop())
            self._announce(jumps=True)

    def _let_bots_reply(self) -> None:
        if (self.seats["imperial"] == HUMAN) != (self.seats["chaos"] == HUMAN):
            self._play_while(MAX_TURNS, lambda side: self.seats[side] != HUMAN)

    def _play_while(self, turns: int, goes_on: Callable[[str], bool]) -> None:
        battle = self.battle
        stop = battle.table.state.turn + turns
        while (
            (decision := battle.decision)
            and goes_on(decision.side)
            and battle.table.state.turn < stop
        ):
            seat = self.seats[decision.side]
            choice = (bot_in(seat) or greedy)(View(battle), decision.actions.copy())
            try:
                action = battle.legal(choice)
            except IllegalActionError as error:
                error.add_note(
                    f"It was the choice of {decision.side.title()}'s bot, {seat_name(seat)}."
                )
                raise
            battle.decide(action)

    def _refuse_nesting(self) -> None:
        if self._in_call:
            raise RuntimeError("A bot or module may not change the game. A bot returns its action.")

    def _announce(self, jumps: bool) -> None:
        self.revision += 1
        self.epoch += jumps
        try:
            if self.autosave:
                self.save(self.autosave)
        except OSError as error:
            error.add_note("The game has moved on, but the autosave has not. Try game.save(path).")
            raise
        finally:
            for observer in self.observers:
                observer()


def _same(one: Moment, other: Moment) -> bool:
    return one.opening is other.opening and one == other
