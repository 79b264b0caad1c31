"""`PuzzleGuide`: sets puzzles on a board, judges the player's move and remembers what is solved."""

import json
from collections.abc import Callable, Collection, Sequence
from hashlib import blake2b

from bm_widget.analysis.puzzles import Judge, Judgement, Move
from bm_widget.core.actions import Action
from bm_widget.io.toml_files import scenario_data
from bm_widget.modules.registry import options_of
from bm_widget.reports.page import Page
from bm_widget.ui.guide import BYPASSING_COMMANDS, Guide
from bm_widget.ui.protocol.scenes import GuideButton, GuidePanel

_LABELS = {
    "next": "Next puzzle",
    "again": "Try again",
    "answer": "Show the answer",
    "tree": "Show the tree",
}


class PuzzleGuide(Guide):
    """Once a move has been judged, the game may be played on, and nothing more is judged."""

    def __init__(self, judges: Sequence[Judge]) -> None:
        super().__init__("puzzles", judges[0].new_match())
        self._judges, self._keys = judges, [*map(_progress_key, judges)]
        self._index = 0
        self._move: Move = ()  # The move that has been judged.
        self._judgement: Judgement | None = None
        self._shows_answer = False

    @property
    def _judge(self) -> Judge:
        return self._judges[self._index]

    @property
    def forbidden(self) -> Collection[str]:
        return (*BYPASSING_COMMANDS, "hint", *(["undo"] if self._move else []))

    def solved(self) -> list[bool]:
        progress = self.progress.read()
        return [key in progress for key in self._keys]

    def resume(self) -> None:
        self.go_to(next((index for index, done in enumerate(self.solved()) if not done), 0))

    def go_to(self, index: int) -> None:
        self.show(self._judges[index].new_match())
        self._index, self._move, self._judgement, self._shows_answer = index, (), None, False

    def act(self, action: Action, play: Callable[[], None]) -> None:
        judge = self._judge
        move = (*self.match.engine.snapshot().answers[len(judge.start.answers) :], action)
        if self._move or not judge.is_complete(move):
            return play()
        judgement = judge.judge(move)  # Before the dice, so that an interrupt loses nothing.
        play()
        self._move, self._judgement = move, judgement
        if judgement:
            self.progress.update({self._keys[self._index]: True})
        return None

    def press(self, key: str) -> Page | None:
        if key == "tree":
            return self._judge.tree(self._move)
        following = self._following() if key == "next" else None
        self.go_to(self._index if following is None else following)
        self._shows_answer = key == "answer"
        return None

    def panel(self) -> GuidePanel:
        judge, judgement, solved = self._judge, self._judgement, self.solved()
        puzzle, count = judge.puzzle, len(solved)
        is_explained = bool(judgement) or self._shows_answer
        if judgement is not None:
            task, verdict = "", str(judgement)
        else:
            task, verdict = judge.answer_in_words() if self._shows_answer else judge.task, ""
        return {
            "label": f"{sum(solved)} of {count} solved",
            "title": _title(judge, self._index),
            "text": (is_explained and puzzle.explanation) or puzzle.brief,
            "task": task,
            "verdict": verdict,
            "tone": "" if judgement is None else "right" if judgement else "wrong",
            "buttons": self._buttons(),
            "steps": [
                {"title": _title(each, index), "done": solved[index]}
                for index, each in enumerate(self._judges)
            ],
            "current": self._index,
            "hexes": [],
        }

    def _buttons(self) -> list[GuideButton]:
        if self._judgement is None:
            keys = ["again", "tree" if self._shows_answer else "answer"]
        else:
            keys = ["again", "tree"] if self._judgement else ["again", "tree", "answer"]
        if self._following() is not None:
            keys.append("next")
        primary = "" if self._judgement is None else "next" if self._judgement else "again"
        return [{"key": key, "label": _LABELS[key], "primary": key == primary} for key in keys]

    def _following(self) -> int | None:
        """The next puzzle; or after the last, the first that is still to be solved."""
        if self._index + 1 < len(self._judges):
            return self._index + 1
        return next((index for index, done in enumerate(self.solved()[:-1]) if not done), None)


def _title(judge: Judge, index: int) -> str:
    return judge.puzzle.title or f"Puzzle {index + 1}"


def _progress_key(judge: Judge) -> str:
    """Names the problem and not its wording, so that a corrected title keeps its tick."""
    puzzle = judge.puzzle
    position = scenario_data(puzzle.scenario) | {
        "name": "",
        "briefing": "",
        "modules": [(module.name, options_of(module)) for module in puzzle.scenario.modules],
    }
    problem = [position, puzzle.goal, puzzle.turns, puzzle.so_far]
    text = json.dumps(problem, sort_keys=True, default=str)
    return blake2b(text.encode(), digest_size=8).hexdigest()
