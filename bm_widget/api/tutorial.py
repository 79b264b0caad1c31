"""`tutorial`: a board that teaches the game, step by step."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from bm_widget.api.game import FACTORIES, Game
from bm_widget.storage.writer import PathLike
from bm_widget.ui.tutorial.guide import TutorialGuide
from bm_widget.ui.tutorial.reading import SHIPPED, load_tutorial, read_tutorial
from bm_widget.ui.widgets.board import Board


def tutorial(steps: PathLike | Iterable[Mapping[str, Any]] = SHIPPED) -> Board:
    """A board that teaches the game in about ten minutes, and remembers the learner's place.

    For a tutorial of your own, give a TOML file, or a list with a dict for each step.
    """
    if isinstance(steps, str | os.PathLike):
        found = load_tutorial(steps, FACTORIES)
    else:
        found = read_tutorial({"steps": steps}, FACTORIES)
    afterwards = Game("quick", chaos="greedy")
    return Board(afterwards._match, guide=TutorialGuide(found, FACTORIES))
