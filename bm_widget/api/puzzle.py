"""`Puzzle`: a position with a best move to find; and `puzzles`, which sets a series of them."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bm_widget.analysis.puzzles import Judge, Judgement, position_of
from bm_widget.api.game import FACTORIES, Game, game_of
from bm_widget.api.scenario import Scenario, find_scenario, public_scenario
from bm_widget.core import checks
from bm_widget.core.actions import Action
from bm_widget.core.errors import FileFormatError
from bm_widget.core.package_data import DATA
from bm_widget.io.puzzle_files import PuzzleData, puzzle_text, read_part, read_puzzle_text
from bm_widget.io.toml_files import read_bytes
from bm_widget.rules.hooks import Module
from bm_widget.search.solution import Solution
from bm_widget.session.resume import read_path
from bm_widget.storage.kinds import Kind, kind_of
from bm_widget.storage.writer import PathLike, write_file

if TYPE_CHECKING:
    from bm_widget.ui.editor.widget import Editor
    from bm_widget.ui.widgets.puzzles import PuzzleBoard


class Puzzle:
    """A position in which the side to act must find the best move. Display it to play it.

    `position` is a scenario, an editor or a game, which may be in the middle of a turn. `cards`
    replace its Battle cards, and its turn then starts afresh. The `goal` is "points", "win" or
    "survive", judged after `turns` turns. The `brief` is shown first, and the `explanation` once
    the puzzle is solved.

    A position with no real choice, or that cannot be solved, raises a ValueError.
    """

    _board: "PuzzleBoard[Puzzle] | None" = None

    def __init__(
        self,
        position: "Scenario | Game | Editor | PathLike",
        *,
        cards: Iterable[str] | None = None,
        goal: str = "points",
        turns: int = 1,
        title: str = "",
        brief: str = "",
        explanation: str = "",
    ) -> None:
        given = {
            "goal": goal,
            "turns": turns,
            "title": title,
            "brief": brief,
            "explanation": explanation,
        }
        parts = {name: read_part(name, value) for name, value in given.items()}
        if isinstance(position, Game) and cards is None:
            with position._lock:
                scenario, parts["so_far"] = position_of(position._engine)
        else:
            scenario = _scenario_of(position)
            if cards is not None:
                scenario = scenario.replace(cards=checks.one_or_more(cards))
        self._judge = Judge(PuzzleData(scenario, **parts), FACTORIES)
        if isinstance(position, Game) and cards is None:
            _require_same_position(self.game(), position)
        self._judge.require_real_choice()

    @property
    def title(self) -> str:
        return self._judge.puzzle.title

    @property
    def brief(self) -> str:
        return self._judge.puzzle.brief

    @property
    def explanation(self) -> str:
        return self._judge.puzzle.explanation

    @property
    def goal(self) -> str:
        return self._judge.puzzle.goal

    @property
    def turns(self) -> int:
        return self._judge.puzzle.turns

    @property
    def scenario(self) -> Scenario:
        """The position at the start of the puzzle's turn, with its cards."""
        return public_scenario(self._judge.puzzle.scenario)

    @property
    def solution(self) -> Solution:
        """The exact value of every first action, as `Game.solve` gives it."""
        return self._judge.solution()

    @property
    def answer(self) -> list[Action]:
        """The actions of a best move. Another move may be just as good."""
        return [*self._judge.answer]

    def check(self, *actions: str) -> Judgement:
        """Judge a move, which is the actions up to the first roll. The result is true if right."""
        return self._judge.judge(self._judge.read(actions))

    def game(self) -> Game:
        """A new game from the puzzle's position, with greedy as the enemy."""
        return game_of(self._judge.new_match())

    def save(self, path: PathLike) -> None:
        """Write one TOML file for `bm.load`."""
        write_file(path, puzzle_text(self._judge.puzzle), Kind.PUZZLE)

    @property
    def widget(self) -> "PuzzleBoard[Puzzle]":
        """The live board, as an ipywidget."""
        if self._board is None or not self._board._is_live():
            self._board = puzzles([self])
        return self._board

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.widget._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<Puzzle: {self.title or 'untitled'}>"


def puzzles(own: Iterable[Puzzle | PathLike] | PathLike | None = None) -> "PuzzleBoard[Puzzle]":
    """A board that sets puzzles and remembers which are solved. It is also a sequence of them.

    They are the package's, from easy to hard, unless you give your `own`: a list of puzzles or of
    their files, or a folder, whose puzzles come in the order of their files' names.
    """
    from bm_widget.ui.widgets.puzzles import PuzzleBoard

    if own is None:
        found = _shipped()
    else:
        found = [puzzle for item in checks.one_or_more(own) for puzzle in _puzzles_in(item)]
    if not found:
        raise ValueError(f"There are no puzzles in {own!r}.")
    return PuzzleBoard(found, [puzzle._judge for puzzle in found])


def load_puzzle(path: Path, modules: Iterable[Module] = ()) -> Puzzle:
    puzzle = _read(path, modules)
    try:
        puzzle._judge.require_real_choice()
    except ValueError as error:
        raise FileFormatError(f"{path} cannot be set as a puzzle. {error}") from None
    return puzzle


def _read(path: Path, modules: Iterable[Module] = ()) -> Puzzle:
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._judge = Judge(read_puzzle_text(read_bytes(path), modules, str(path)), FACTORIES)
    return puzzle


@cache
def _shipped() -> list[Puzzle]:
    """The tests have solved these, so each waits until it is played."""
    return [*map(_read, sorted((DATA / "puzzles").glob("*.toml")))]


def _puzzles_in(item: object) -> list[Puzzle]:
    if isinstance(item, Puzzle):
        return [item]
    if not isinstance(item, str | os.PathLike):
        raise TypeError(f"Expected a bm.Puzzle, its file or a folder, but got {item!r:.60}.")
    if not (path := read_path(item)).is_dir():
        return [load_puzzle(path)]
    files = [file for file in path.iterdir() if file.suffix.lower() == ".toml"]
    # A file that is too damaged to have a kind is reported, and not left out.
    files = [file for file in files if kind_of(read_bytes(file)) in (Kind.PUZZLE, None)]
    return [*map(load_puzzle, sorted(files, key=_numbers_in_order))]


def _numbers_in_order(file: Path) -> str:
    """Puts "2.toml" before "10.toml"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), file.name.lower())


def _scenario_of(position: Any) -> Scenario:
    if isinstance(position, Game):
        return position.position
    return find_scenario(getattr(position, "scenario", position))  # An editor has a scenario.


def _require_same_position(copy: Game, game: Game) -> None:
    """A module may keep state that a scenario cannot hold."""

    def seen(each: Game) -> object:
        return {*each.actions}, {(unit.hex, unit.kind, unit.lives) for unit in each.units}

    if seen(copy) != seen(game):
        raise ValueError(
            "This turn cannot be played again up to here. "
            "Use game.position, in which the turn starts afresh."
        )
