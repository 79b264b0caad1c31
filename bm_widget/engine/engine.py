"""`Engine` runs the rules from one decision to the next."""

from collections.abc import Mapping
from itertools import islice, takewhile
from typing import Any, NamedTuple

from bm_widget.core.actions import Action, read_action
from bm_widget.core.chance import Chance
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import Attacked, Destroyed, Event, Events, Wounded
from bm_widget.core.state import Outcome, State
from bm_widget.core.words import find_name
from bm_widget.engine.history import (
    MOST_ANSWERS,
    Bookmark,
    PastTurn,
    Snapshot,
    newest_first,
    whole_turns_from,
)
from bm_widget.engine.rng import Forced, draw, impossible, rng_key, take_forced
from bm_widget.rules.context import GameConfig, RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.initial_state import initial_state
from bm_widget.rules.turns import play_turns
from bm_widget.rules.victory import conclude

Given = dict[str, list[Any]]
_NONE = object()


def first_snapshot(config: GameConfig, seed: int, cards: object = None) -> Snapshot:
    return Snapshot(config, seed, None, initial_state(config, cards), (), {})


class Redraw(NamedTuple):
    """Among a sample's answers: from here on, the modules' notes are these."""

    notes: Mapping[str, Any]


class Run:
    """The rules' generator, waiting for the answer to `pending`. That is None between turns."""

    __slots__ = ("context", "decision", "pending", "send")

    def __init__(self, config: GameConfig, state: State) -> None:
        self.context = RuleContext(config, state)
        self.send = play_turns(self.context).send
        self.answer(None)

    def answer(self, value: Any) -> None:
        try:
            pending = self.send(value)
        except StopIteration:
            pending = None
        self.pending: Decision | Chance | None = pending
        self.decision = pending if isinstance(pending, Decision) else None


class Engine:
    """If a method raises, the battle may be in mid-action: `restore` an earlier moment."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.restore(snapshot)

    def snapshot(self) -> Snapshot:
        parts = self.config, self.seed, self.past, self._opening, self._answers, self.forced
        return tuple.__new__(Snapshot, parts)  # Twice as fast as Moment(*parts).

    def bookmark(self) -> Bookmark:
        """Enough to come back by, while nothing is forced and the battle only goes on."""
        return self._turns * MOST_ANSWERS + len(self._answers)

    def is_at(self, snapshot: Snapshot) -> bool:
        same_place = self._answers is snapshot.answers and self._opening is snapshot.opening
        return same_place and self.snapshot() == snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Go to a moment. The replay waits for the next look, so this cannot fail half-way."""
        self._running: Run | None = None
        self.config, self.seed, self.past, self._opening, self._answers, self.forced = snapshot
        self._turns = self.past.count if self.past else 0
        self._told = self.past.event_count if self.past else 0  # Before this turn.

    def run(self) -> Run:
        """The turn in play. The hot path reads this, since a property costs twice a call."""
        if self._running is None:
            run = Run(self.config, self._opening.copy())
            for value in self._answers:
                if type(value) is Redraw:
                    run.context.state.notes = value.notes
                else:
                    run.answer(value)
            self._running = run
        return self._running

    @property
    def context(self) -> RuleContext:
        return self.run().context

    @property
    def decision(self) -> Decision | None:
        """What is to be decided, or None once the battle is over."""
        return self.run().decision

    @property
    def chance(self) -> Chance | None:
        """What is to be drawn. Only a battle that is being replayed rests at one."""
        pending = self.run().pending
        return pending if isinstance(pending, Chance) else None

    def awaited(self) -> Decision:
        decision = self.decision
        if decision is None:
            raise IllegalActionError(
                "game_over", f"The battle is over. {self.context.state.outcome}"
            )
        return decision

    def place(self) -> str:
        """Names this point of the game. Whatever is drawn here depends on nothing else."""
        return rng_key(self.seed, self._turns, len(self._answers))

    def legal(self, choice: object) -> Action:
        """The offered action that `choice` spells, or else the refusal."""
        decision = (self._running or self.run()).decision or self.awaited()
        return decision.find(choice) or self._spelt(decision, choice)

    def _spelt(self, decision: Decision, choice: object) -> Action:
        if not isinstance(choice, str):
            message = (
                f"An action is text such as 'end turn', or one of game.actions, not {choice!r}."
            )
            raise IllegalActionError("unknown_action", message)
        offered = decision.actions
        name = find_name(choice, offered)
        if name is None:
            name = decision.understand(read_action(choice))
            if name not in offered:
                raise decision.refusal(name)
        return offered[offered.index(name)]  # type: ignore[arg-type]

    def decide(self, choice: object, given: Given | None = None) -> None:
        """The one way in. `given` holds outcomes forced for this call, and is used up."""
        self.advance(given, self.legal(choice))

    def advance(self, given: Given | None = None, answer: Any = _NONE) -> None:
        """After any `answer`, roll, draw and open turns until someone must decide or it ends."""
        run = self._running or self.run()
        if answer is not _NONE:
            self._answers += (answer,)
            run.answer(answer)
        while not run.decision:
            if isinstance(chance := run.pending, Chance):
                forced = given or self.forced
                answer = self._forced(chance, given) if forced else draw(chance, self.place())
                self._answers += (answer,)
                run.answer(answer)
            elif self._opening.outcome:
                return
            else:
                run = self._close_turn()

    def replay(self, value: object) -> None:
        """Give one answer from a record that may not be trusted."""
        pending = self.run().pending
        if not isinstance(pending, Chance):
            self._answer(self.legal(value))
        elif value in pending.outcomes:  # A file cannot tell a NamedTuple from a tuple.
            self._answer(pending.outcomes[pending.outcomes.index(value)])
        else:
            raise ValueError(impossible(pending, value))

    def retract(self, action: Action) -> None:
        """Go on as if the latest such answer had never been given."""
        index = len(self._answers) - 1 - self._answers[::-1].index(action)
        self.restore(
            self.snapshot()._replace(answers=self._answers[:index] + self._answers[index + 1 :])
        )

    def force(self, outcomes: Forced) -> None:
        queued = {source: self.forced.get(source, ()) + more for source, more in outcomes.items()}
        self.forced = {**self.forced, **queued}

    def end(self, outcome: Outcome) -> None:
        """End the battle from outside the rules, as a resignation does."""
        conclude(self.context, outcome)
        self._close_turn()

    def past_turn(self, turn: int) -> PastTurn | None:
        """The record of that turn, if it is finished."""
        if turn > self._opening.turn:
            return None
        return next((past for past in newest_first(self.past) if past.opening.turn < turn), None)

    def start_of(self, turn: int) -> Snapshot:
        """The moment when that turn's card had been turned and nothing yet decided."""
        snapshot = self.snapshot()
        if past := self.past_turn(turn):
            snapshot = snapshot._replace(
                past=past.previous, opening=past.opening, answers=past.answers
            )
        draws = takewhile(lambda answer: not isinstance(answer, Action), snapshot.answers)
        return snapshot._replace(answers=tuple(draws), forced={})

    def quiet_turns(self, most: int) -> int:
        """The turns, up to `most`, since a blow last told."""
        recent = [past.events for past in islice(newest_first(self.past), most)]
        told = (any(map(_is_harm, events)) for events in (self.context.events, *recent))
        return next((quiet for quiet, harm in enumerate(told) if harm), len(recent))

    def records(self) -> list[tuple[State, tuple[Any, ...]]]:
        """The opening state and the answers of each turn, oldest first."""
        turns = [(past.opening, past.answers) for past in newest_first(self.past)]
        turns = [*reversed(turns), (self._opening, self._answers)]
        if any(type(answer) is Redraw for answer in turns[0][1]):
            raise ValueError("A sample's record would tell the secrets that it has redrawn.")
        return turns

    def initial_snapshot(self, seed: int) -> Snapshot:
        """The moment before anything had been set up, drawn or decided."""
        return Snapshot(self.config, seed, None, self.records()[0][0], (), {})

    def count_events(self) -> int:
        return self._told + len((self._running or self.run()).context.events)

    def events_from(self, index: int) -> Events:
        """The log from that index on, at a cost that does not grow with what came before."""
        start, events = self._told, (self._running or self.run()).context.events
        before = self.past
        if index < start:
            start, events = whole_turns_from(self.past, events, index)
            before = next((t for t in newest_first(before) if t.event_count <= start), None)
        found = Events(events[index - start :])
        # What comes before a turn's card counts with the turn before.
        found.context = [*before.events, *events] if before else [*events]
        return found

    def _answer(self, value: Any) -> None:
        run = self.run()
        self._answers += (value,)
        run.answer(value)

    def _forced(self, chance: Chance, given: Given | None) -> Any:
        """The outcome, with whatever has been forced of it or of its parts."""
        if (outcome := self._forced_outcome(chance, given)) is not None:
            return outcome
        for index in range(len(chance.parts)):
            if (part := self._forced_outcome(chance.part(index), given)) is not None:
                chance = chance.given(index, part)
        return draw(chance, self.place())

    def _forced_outcome(self, chance: Chance, given: Given | None) -> Any:
        if given and given.get(chance.source):
            outcome = given[chance.source].pop(0)
            if outcome not in chance.outcomes:
                raise IllegalActionError("impossible_outcome", impossible(chance, outcome))
            return outcome
        outcome, self.forced = take_forced(self.forced, chance)
        return outcome

    def _close_turn(self) -> Run:
        run = self._running or self.run()
        context = run.context
        self.past = past = PastTurn(self.past, self._opening, self._answers, tuple(context.events))
        self._running, self._opening, self._answers = None, context.state.snapshot(), ()
        self._turns, self._told = past.count, past.event_count
        context.events.clear()
        if run.pending:  # The turn was cut short.
            run = Run(self.config, context.state)
        else:
            run.answer(None)
        self._running = run
        return run


def _is_harm(event: Event) -> bool:
    return isinstance(event, Wounded | Destroyed) or (
        isinstance(event, Attacked) and event.hits > 0
    )
