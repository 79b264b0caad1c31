"""The topics of a worksheet, each with its kinds of problem, the easier first."""

from collections.abc import Callable

from bm_widget.exercises.exercise import Exercise
from bm_widget.exercises.kinds import decisions, drawing, duels, ordinary_dice, skull_dice
from bm_widget.exercises.random_choices import RandomChoices

ProblemKind = Callable[[RandomChoices], Exercise]

TOPICS: dict[str, list[ProblemKind]] = {
    "dice": [ordinary_dice.total, ordinary_dice.highest],
    "attack": [skull_dice.exact_skulls, skull_dice.enough_skulls, skull_dice.kill],
    "deck": [drawing.any_card, drawing.first_card, drawing.exact_cards],
    "cannon": [drawing.cannon_hit, drawing.friend_in_the_way],
    "expectation": [skull_dice.mean_points, skull_dice.mean_hits],
    "conditioning": [ordinary_dice.face_given_total, skull_dice.skulls_given_some],
    "duel": [duels.quick_duel, duels.duel_winner],
    "bayes": [skull_dice.trick_die, skull_dice.hidden_unit],
    "decision": [decisions.best_shot, decisions.best_attack],
}
