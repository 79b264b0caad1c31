"""A campaign's results so far, as plain data."""

from typing import NamedTuple

from bm_widget.core.row_list import RowList
from bm_widget.core.state import Outcome
from bm_widget.core.words import counted


class Result(NamedTuple):
    outcome: Outcome
    turns: int


class Progress(NamedTuple):
    seed: int
    results: tuple[Result, ...] = ()  # Of the battles before the current one.


class Standing(NamedTuple):
    """A battle of the campaign, with its `outcome` and `turns` once it is over."""

    number: int
    name: str
    points: int
    outcome: Outcome | None
    turns: int | None

    @property
    def winner(self) -> str | None:
        return self.outcome.winner if self.outcome else None


class Standings(RowList[Standing]):
    def _row(self, item: Standing) -> dict[str, object]:
        columns = ("number", "name", "points", "winner", "turns")
        reason = item.outcome.reason if item.outcome else None
        return {**{column: getattr(item, column) for column in columns}, "reason": reason}

    def _line(self, item: Standing) -> str:
        worth = counted(item.points, "point")
        return f"{item.number}. {item.name}, {worth}. {item.outcome or ''}".rstrip()
