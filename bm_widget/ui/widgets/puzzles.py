"""`PuzzleBoard`: the board that sets puzzles. It is also a sequence of them."""

from abc import ABCMeta
from collections.abc import Sequence
from itertools import compress
from typing import Any, TypeVar

import traitlets

from bm_widget.analysis.puzzles import Judge
from bm_widget.ui.puzzle_guide import PuzzleGuide
from bm_widget.ui.widgets.board import Board

Puzzle = TypeVar("Puzzle")


class _WidgetAndSequence(traitlets.MetaHasTraits, ABCMeta):
    """The two base classes have different metaclasses, which Python needs joined."""


class PuzzleBoard(Board, Sequence[Puzzle], metaclass=_WidgetAndSequence):
    """A live board with puzzles to solve, and a sequence of them. Get one from `bm.puzzles`."""

    def __init__(self, puzzles: Sequence[Puzzle], judges: Sequence[Judge]) -> None:
        self._puzzles, self._puzzle_guide = [*puzzles], PuzzleGuide(judges)
        super().__init__(None, guide=self._puzzle_guide)

    @property
    def solved(self) -> list[Puzzle]:
        """Those that have been solved on a board, in this session or an earlier one."""
        return [*compress(self._puzzles, self._puzzle_guide.solved())]

    def __getitem__(self, index: Any) -> Any:
        return self._puzzles[index]

    def __len__(self) -> int:
        return len(self._puzzles)

    def __repr__(self) -> str:
        return f"<Puzzles: {len(self.solved)} of {len(self)} solved>"
