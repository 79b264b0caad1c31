"""The past of a battle. All of it is immutable, so copies and undo steps share it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bm_widget.core.events import Event
from bm_widget.core.state import State
from bm_widget.engine.rng import Forced
from bm_widget.rules.context import GameConfig


class PastTurn:
    """A finished turn, linked to the one before. It is never replayed, only read."""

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


def newest_first(turn: PastTurn | None) -> Iterator[PastTurn]:
    while turn:
        yield turn
        turn = turn.previous


def whole_turns_from(
    past: PastTurn | None, latest: Sequence[Event], index: int
) -> tuple[int, list[Event]]:
    """The log from the start of the turn that holds `index`, and the index of that start."""
    batches = [latest]
    events: list[Event] = []
    while past and past.event_count > index:
        batches.append(past.events)
        past = past.previous
    while batches:
        events += batches.pop()
    return past.event_count if past else 0, events


class Snapshot(NamedTuple):
    """A whole game at one point: the state at the turn's opening, and the answers since."""

    config: GameConfig
    seed: int
    past: PastTurn | None
    opening: State
    answers: tuple[Any, ...]
    forced: Forced


MOST_ANSWERS = 1 << 20
Bookmark = int
"""A moment on the way to a later one, with nothing forced: the finished turns and the answers.

A plain number costs the garbage collector nothing, and a game keeps one for each action."""


def snapshot_at(mark: Snapshot | Bookmark, later: Snapshot) -> Snapshot:
    if isinstance(mark, Snapshot):
        return mark
    turns, answers = divmod(mark, MOST_ANSWERS)
    for past in newest_first(later.past):
        if past.count <= turns:
            break
        later = later._replace(past=past.previous, opening=past.opening, answers=past.answers)
    return later._replace(answers=later.answers[:answers], forced={})
