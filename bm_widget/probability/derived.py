"""Making new weights from old, each with its name and the step that explains it."""

import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from math import gcd, lcm, prod
from typing import Any, NamedTuple

from bm_widget.core.words import counted
from bm_widget.probability import several, steps
from bm_widget.probability.arguments import (
    MAX_DICE,
    MAX_JOINT,
    MAX_PAIRS,
    as_typed,
    count_of,
    plain_outcome,
    read_likelihoods,
)
from bm_widget.probability.exact import Average
from bm_widget.probability.several import Weights
from bm_widget.probability.steps import Grid, Step
from bm_widget.probability.summaries import in_order

Operation = Callable[[Any, Any], Any]


class Derived(NamedTuple):
    weights: Weights
    name: str
    step: Step | None


def lowest_terms(weights: Weights) -> dict[Any, int]:
    common = gcd(*weights.values())
    return {outcome: weight // common for outcome, weight in weights.items()}


def in_decimals(operation: Operation, one: Any, other: Any) -> Any:
    """Floats are taken as the decimals that they print as, so that 0.1 + 0.2 is 0.3."""
    result = operation(as_typed(one), as_typed(other))
    return float(result) if _has_floats((one, other)) else result


def mapped(
    weights: Weights, function: Callable[[Any], Any], old: str, name: str, pairs: Grid | None
) -> Derived:
    """If the outcomes are the `pairs` of a grid, the step is that grid with the results in it."""
    results = {outcome: plain_outcome(function(outcome)) for outcome in weights}
    found: Counter[Any] = Counter()
    for outcome, weight in weights.items():
        found[results[outcome]] += weight
    step: Step = partial(steps.mapping, weights, results, old, name)
    if pairs:
        step = Grid(pairs.first, pairs.second, name, lambda *pair: results[pair])
    return Derived(_sorted(found), name, step)


def updated(prior: Weights, likelihood: Any, name: str) -> Derived:
    chances = read_likelihoods(likelihood, prior)
    scale = lcm(*(chance.denominator for chance in chances.values()))
    posterior = {case: int(weight * chances[case] * scale) for case, weight in prior.items()}
    return Derived(lowest_terms(posterior), name, partial(steps.bayes, prior, chances, name))


def joint(rolls: Sequence[Weights]) -> Derived:
    if prod(map(len, rolls)) > MAX_JOINT:
        raise ValueError(f"These make more than {MAX_JOINT:,} outcomes, the limit for joint().")
    ways = map(prod, product(*(roll.values() for roll in rolls)))
    step: Step = partial(steps.independent, len(rolls))
    if len(rolls) == 2:
        step = Grid(rolls[0], rolls[1], "rolls")
    return Derived(dict(zip(product(*rolls), ways, strict=True)), "rolls", step)


def combined(first: Weights, second: Weights, operation: Operation, word: str) -> Derived:
    digits = sum(first.values()).bit_length() * sum(second.values()).bit_length()
    if len(first) * len(second) * max(1, digits // 10**6) > MAX_PAIRS:
        raise ValueError(
            f"That {word} has too many pairs of outcomes. The limit is {MAX_PAIRS:,}, "
            "and fewer when the fractions are hundreds of digits long."
        )
    if _has_floats((*first, *second)):
        operation = partial(in_decimals, operation)
    found: Counter[Any] = Counter()
    for one, one_weight in first.items():
        for other, other_weight in second.items():
            found[operation(one, other)] += one_weight * other_weight
    return Derived(_sorted(found), word, Grid(first, second, word, operation))


def sum_of(die: Weights, rolls: int) -> Derived:
    return _several(die, rolls, "sum", several.total, operator.add, steps.adding)


def difference_of(die: Weights, rolls: int) -> Derived:
    return _several(die, rolls, "difference", several.difference, _distance, steps.difference)


def best_of(die: Weights, rolls: int, keep: int, highest: bool) -> Derived:
    rolls, keep = _count(rolls), count_of(keep, "rolls to keep", 1, MAX_DICE)
    if keep > rolls:
        raise ValueError(f"You cannot keep {keep} of {counted(rolls, 'roll')}. The rolls go first.")
    if keep == rolls:
        return sum_of(die, rolls)
    word, of_two = ("highest", max) if highest else ("lowest", min)
    step = partial(steps.extreme, die, highest)
    if keep > 1:
        word = f"{word} {keep}"
        step = partial(steps.keeping, word)
    calculate = partial(several.best, keep=keep, highest=highest)
    return _several(die, rolls, word, calculate, of_two, step)


def mean_of(die: Weights, rolls: int) -> Derived:
    rolls = _count(rolls)
    totals = _sorted(several.total(_exact(die), rolls))
    means = {Average(total, rolls): weight for total, weight in totals.items()}
    grid = Grid(die, die, "mean", lambda a, b: Average(as_typed(a) + as_typed(b), 2))
    step = _step_for(rolls, grid, steps.averaging)
    return Derived(means, f"mean of {counted(rolls, 'roll')}", step)


def _several(
    die: Weights,
    rolls: int,
    word: str,
    calculate: Callable[[Weights, int], Weights],
    of_two: Operation,
    step: Callable[[int], Any],
) -> Derived:
    rolls = _count(rolls)
    found = calculate(_exact(die), rolls)
    if _has_floats(tuple(die)):
        found = {float(outcome): weight for outcome, weight in found.items()}
    grid = Grid(die, die, word, partial(in_decimals, of_two))
    name = f"{word} of {counted(rolls, 'roll')}"
    return Derived(_sorted(found), name, _step_for(rolls, grid, step))


def _step_for(rolls: int, grid: Grid, of_more: Callable[[int], Any]) -> Step | None:
    if rolls == 1:
        return None
    return grid if rolls == 2 else partial(of_more, rolls)


def _count(rolls: object) -> int:
    return count_of(rolls, "rolls", 1, MAX_DICE)


def _distance(one: Any, other: Any) -> Any:
    return abs(one - other)


def _exact(die: Weights) -> Weights:
    return {as_typed(outcome): weight for outcome, weight in lowest_terms(die).items()}


def _has_floats(outcomes: Sequence[Any]) -> bool:
    return any(isinstance(outcome, float) for outcome in outcomes)


def _sorted(weights: Mapping[Any, int]) -> dict[Any, int]:
    return {outcome: weights[outcome] for outcome in in_order(weights)}
