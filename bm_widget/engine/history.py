"""The past of a battle. All of it is immutable, so copies and undo steps share it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bm_widget.core.events import Event
from bm_widget.core.log import Events
from bm_widget.core.state import State
from bm_widget.engine.rng import Forced
from bm_widget.rules.context import GameConfig


class PastTurn:
    """A finished turn, linked to the one before. It is never replayed, only read.

    `opening` is the state at its start. `count` and `event_count` are the numbers of turns and of
    events from the start of the battle to the end of this turn.
    """

    __slots__ = ("__weakref__", "answers", "count", "event_count", "events", "opening", "previous")

    def __init__(
        self,
        previous: "PastTurn | None",
        opening: State,
        answers: tuple[Any, ...],
        events: tuple[Event, ...],
    ) -> None:
        self.previous = previous
        self.opening = opening
        self.answers = answers
        self.events = events
        self.count: int = 1 + (previous.count if previous else 0)
        self.event_count: int = len(events) + (previous.event_count if previous else 0)


class Snapshot(NamedTuple):
    """A whole game at one point: the state at the start of the turn, and the answers since.

    An answer is the action taken at a decision, or the outcome of a chance.
    """

    config: GameConfig
    seed: int
    past: PastTurn | None
    opening: State
    answers: tuple[Any, ...]
    forced: Forced


def newest_first(turn: PastTurn | None) -> Iterator[PastTurn]:
    while turn:
        yield turn
        turn = turn.previous


def whole_turns_from(
    past: PastTurn | None, latest: Sequence[Event], index: int
) -> tuple[int, Events]:
    """The index at which the turn that holds event `index` starts, and the log from there on.

    `latest` holds the events of the current turn.
    """
    turns = [latest]
    while past and past.event_count > index:
        turns.append(past.events)
        past = past.previous
    turns.reverse()
    events = Events()
    for turn in turns:
        events += turn
    # Events that come before a turn's card count as part of the turn before.
    events.source_turns = [past.events, *turns] if past else turns
    return past.event_count if past else 0, events
