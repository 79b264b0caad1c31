"""`Engine` runs the rules from one decision to the next."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from bm_widget.core.actions import Action, read_action
from bm_widget.core.chance import Chance
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.log import Events
from bm_widget.core.state import Outcome, State
from bm_widget.core.words import find_name
from bm_widget.engine.history import PastTurn, Snapshot, newest_first, whole_turns_from
from bm_widget.engine.rng import Forced, draw, impossible, rng_key, take_forced
from bm_widget.rules.context import GameConfig, RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.initial_state import initial_state
from bm_widget.rules.turns import play_turns
from bm_widget.rules.victory import conclude

Given = dict[str, list[Any]]
"""Outcomes forced for one call only, by source. Each is removed as it is used."""


def first_snapshot(config: GameConfig, seed: int, cards: object = None) -> Snapshot:
    return Snapshot(config, seed, None, initial_state(config, cards), (), {})


class Redraw(NamedTuple):
    """An entry among a sample's answers, which replaces the modules' notes from that point on."""

    notes: Mapping[str, Any]


class Engine:
    """Drives the rules' generator, and keeps every answer that it has given it.

    If a method raises, an action may be half done. The caller must `restore` an earlier snapshot.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.restore(snapshot)

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self.config, self.seed, self.past, self._opening, self._answers, self.forced
        )

    def is_at(self, snapshot: Snapshot) -> bool:
        """Whether nothing has changed since the snapshot was taken."""
        unmoved = self._answers is snapshot.answers and self._opening is snapshot.opening
        return unmoved and self.snapshot() == snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Only swaps the snapshot, so it cannot fail. The next read replays the turn's answers."""
        self._context: RuleContext | None = None
        self.config, self.seed, self.past, self._opening, self._answers, self.forced = snapshot

    def _replay_turn(self) -> RuleContext:
        context = RuleContext(self.config, self._opening.copy())
        self._rules = play_turns(context)
        self._send(None)
        for answer in self._answers:
            if isinstance(answer, Redraw):
                context.state.notes = answer.notes
            else:
                self._send(answer)
        self._context = context
        return context

    def _send(self, answer: Any) -> None:
        """Run the rules until they next ask for something. Between turns they ask for nothing."""
        try:
            self._request = self._rules.send(answer)
        except StopIteration:
            self._request = None

    @property
    def context(self) -> RuleContext:
        return self._context or self._replay_turn()

    @property
    def decision(self) -> Decision | None:
        """What is to be decided, or None once the battle is over."""
        if not self._context:
            self._replay_turn()
        return self._request if isinstance(self._request, Decision) else None

    @property
    def chance(self) -> Chance | None:
        """What is to be drawn. The engine stops at a chance only while a record is replayed."""
        if not self._context:
            self._replay_turn()
        return self._request if isinstance(self._request, Chance) else None

    def require_decision(self) -> Decision:
        """The current decision. Raises if the battle is over."""
        if decision := self.decision:
            return decision
        raise IllegalActionError("game_over", f"The battle is over. {self.context.state.outcome}")

    def rng_key(self) -> str:
        """Names this point of the game. Whatever is drawn here depends on nothing else."""
        return rng_key(self.seed, self.past.count if self.past else 0, len(self._answers))

    # Playing.

    def legal(self, choice: object) -> Action:
        """The offered action that `choice` names. Raises the rules' refusal if there is none."""
        decision = self.require_decision()
        return decision.find(choice) or _parse_action(decision, choice)

    def decide(self, choice: object, given: Given | None = None) -> None:
        """Take an action, and play on to the next decision."""
        self._answer(self.legal(choice))
        self.advance(given)

    def apply(self, action: Action) -> None:
        """The same, for an action that `legal` has just returned."""
        self._answer(action)
        self.advance()

    def advance(self, given: Given | None = None) -> None:
        """Roll dice, draw cards and start turns, until someone must decide or the battle ends."""
        context = self.context
        while not isinstance(request := self._request, Decision):
            if request:
                self._answer(self._outcome_of(request, given))
            elif self._opening.outcome:
                return
            else:
                self._archive_turn(context)
                self._send(None)

    def replay(self, answer: object) -> None:
        """Give one answer from a record, which may not be trusted."""
        chance = self.chance
        if chance is None:
            self._answer(self.legal(answer))
        elif answer in chance.outcomes:  # A file cannot tell a NamedTuple from a tuple.
            self._answer(chance.outcomes[chance.outcomes.index(answer)])
        else:
            raise ValueError(impossible(chance, answer))

    def retract(self, action: Action) -> None:
        """Remove the last answer that equals `action`, and keep the answers after it."""
        index = len(self._answers) - 1 - self._answers[::-1].index(action)
        others = self._answers[:index] + self._answers[index + 1 :]
        self.restore(self.snapshot()._replace(answers=others))

    def force(self, outcomes: Forced) -> None:
        queued = {source: self.forced.get(source, ()) + more for source, more in outcomes.items()}
        self.forced = {**self.forced, **queued}

    def end(self, outcome: Outcome) -> None:
        """End the battle from outside the rules, as a resignation does."""
        conclude(self.context, outcome)
        self._archive_turn(self.context)
        self._request = None

    def _answer(self, answer: Any) -> None:
        self._answers += (answer,)
        self._send(answer)

    def _archive_turn(self, context: RuleContext) -> None:
        self.past = PastTurn(self.past, self._opening, self._answers, tuple(context.events))
        self._opening, self._answers = context.state.compact_copy(), ()
        context.events = []

    def _outcome_of(self, chance: Chance, given: Given | None) -> Any:
        """Drawn from the seed, except where the outcome or one of its parts has been forced."""
        if given or self.forced:
            if (outcome := self._take_forced(chance, given)) is not None:
                return outcome
            for index in range(len(chance.parts)):
                if (part := self._take_forced(chance.part(index), given)) is not None:
                    chance = chance.given(index, part)
        return draw(chance, self.rng_key())

    def _take_forced(self, chance: Chance, given: Given | None) -> Any:
        if given and given.get(chance.source):
            outcome = given[chance.source].pop(0)
            if outcome not in chance.outcomes:
                raise IllegalActionError("impossible_outcome", impossible(chance, outcome))
            return outcome
        outcome, self.forced = take_forced(self.forced, chance)
        return outcome

    # Reading the history.

    def past_turn(self, turn: int) -> PastTurn | None:
        """The record of that turn, if it is finished."""
        if turn > self._opening.turn:
            return None
        return next((past for past in newest_first(self.past) if past.opening.turn < turn), None)

    def start_of(self, turn: int) -> Snapshot:
        """The game when that turn's card had been turned and nothing had been decided."""
        snapshot = self.snapshot()
        if past := self.past_turn(turn):
            snapshot = snapshot._replace(
                past=past.previous, opening=past.opening, answers=past.answers
            )
        draws = takewhile(lambda answer: not isinstance(answer, Action), snapshot.answers)
        return snapshot._replace(answers=tuple(draws), forced={})

    def records(self) -> list[tuple[State, tuple[Any, ...]]]:
        """The opening state and the answers of each turn, oldest first."""
        turns = [(past.opening, past.answers) for past in newest_first(self.past)]
        turns = [*reversed(turns), (self._opening, self._answers)]
        if any(isinstance(answer, Redraw) for answer in turns[0][1]):
            raise ValueError("A sample's record would tell the secrets that it has redrawn.")
        return turns

    def initial_snapshot(self, seed: int) -> Snapshot:
        """The game before anything had been set up, drawn or decided."""
        return Snapshot(self.config, seed, None, self.records()[0][0], (), {})

    def count_events(self) -> int:
        return len(self.context.events) + (self.past.event_count if self.past else 0)

    def events_from(self, index: int) -> Events:
        """The log from that index on, at a cost that does not grow with what came before."""
        start, events = whole_turns_from(self.past, self.context.events, index)
        del events[: index - start]
        return events


def _parse_action(decision: Decision, choice: object) -> Action:
    """The offered action that `choice` spells in some other way, as in capitals."""
    if not isinstance(choice, str):
        message = f"An action is text such as 'end turn', or one of game.actions, not {choice!r}."
        raise IllegalActionError("unknown_action", message)
    if action := decision.find(find_name(choice, decision.actions)):
        return action
    wanted = decision.understand(read_action(choice))
    if action := decision.find(wanted):
        return action
    raise decision.refusal(wanted)
