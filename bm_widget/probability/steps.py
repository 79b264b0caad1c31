"""The steps that made a distribution, which `explain` shows.

A step holds weights, never a distribution or a user's function. With only the latest steps kept,
a long loop of `d = d.map(...)` holds no more memory than a short one.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, product
from typing import Any

from bm_widget.core.words import listing, sentence
from bm_widget.probability.formatting import MOST_ROWS, chance, fraction
from bm_widget.probability.several import Weights
from bm_widget.probability.summaries import in_order, likeliest
from bm_widget.reports.blocks import (
    Answer,
    Block,
    Heading,
    Inline,
    Math,
    Rows,
    Table,
    Text,
    plain_text,
)

Step = Callable[[], Iterable[Block]]

MAX_STEPS = 12
MAX_GRID_SIDE = 20
MOST_TERMS = 6


def latest(steps: Sequence[Step]) -> tuple[Step, ...]:
    if len(steps) <= MAX_STEPS:
        return tuple(steps)
    return (_left_out, *steps[-MAX_STEPS:])


def _left_out() -> Iterator[Block]:
    yield Text(f"Only the last {MAX_STEPS} steps are shown.")


def blocks(steps: Sequence[Step], event: Collection[Any] = ()) -> Iterator[Block]:
    """If the last step is a grid, it marks the cells whose outcome is in `event`."""
    for step in steps:
        yield from step(event) if step is steps[-1] and isinstance(step, Grid) else step()


@dataclass(eq=False)
class Grid:
    """Two independent rolls, with the `result` of each pair. With none, it is the pair itself."""

    first: Weights
    second: Weights
    name: str
    result: Callable[[Any, Any], Any] | None = None

    def __call__(self, event: Collection[Any] = ()) -> Iterator[Block]:
        yield Heading("Two rolls")
        yield Text(
            "The rolls are independent, so a pair's chance is the product of its two chances."
        )
        if max(len(self.first), len(self.second)) > MAX_GRID_SIDE:
            yield Text(
                f"Add up the pairs that give the same {self.name}. They are too many to list."
            )
            return
        cells = {
            pair: self.result(*pair) if self.result else pair
            for pair in product(self.first, self.second)
        }
        is_even = all(len(set(roll.values())) == 1 for roll in (self.first, self.second))
        yield Text(
            "The first roll picks the row, and the second the column. ",
            f"All {len(cells)} cells are equally likely."
            if is_even
            else "The chance of each row and column is in brackets.",
        )
        rows: Rows = [
            [label, *(Answer(str(cells[one, other])) for other in self.second)]
            for one, label in zip(self.first, _labels(self.first, is_even), strict=True)
        ]
        width = len(self.second)
        marked = {(n // width, n % width + 1) for n, o in enumerate(cells.values()) if o in event}
        yield Table(
            [self.name, *_labels(self.second, is_even)], rows, marked, "The boxed cells count."
        )
        if marked and is_even:
            yield Text("Cells that count: ", Answer(str(len(marked))), f" of the {len(cells)}.")
        if self.result:
            yield from self._tally(cells)

    def _tally(self, cells: Mapping[tuple[Any, Any], Any]) -> Iterator[Block]:
        weights: Counter[Any] = Counter()
        for (one, other), outcome in cells.items():
            weights[outcome] += self.first[one] * self.second[other]
        counts, total = Counter(cells.values()), weights.total()
        shown, note = likeliest({outcome: weights[outcome] for outcome in in_order(weights)})
        yield Text(f"Add up the chances of the cells with the same {self.name}.")
        rows: Rows = [
            [str(k), Answer(str(counts[k])), Answer(chance(Fraction(weights[k], total)))]
            for k in shown
        ]
        yield Table([self.name, "cells", "chance"], rows)
        yield from note


def _labels(roll: Weights, is_even: bool) -> list[str]:
    total = sum(roll.values())
    return [
        str(outcome) if is_even else f"{outcome} ({plain_text(fraction(Fraction(weight, total)))})"
        for outcome, weight in roll.items()
    ]


def independent(rolls: int, advice: str = "") -> Iterator[Block]:
    yield Heading(f"{rolls:,} rolls")
    yield Text(f"The rolls are independent, so their chances multiply. {advice}".strip())


def adding(rolls: int) -> Iterator[Block]:
    yield from independent(rolls, "Add one roll at a time.")
    yield Text(
        "P(the new sum is t) = ", Math("Σ P(k) × "), "P(the sum so far is ", Math("t − k"), ")"
    )


def averaging(rolls: int) -> Iterator[Block]:
    yield from adding(rolls)
    yield Text(
        f"Divide each sum by {rolls:,}. The result has the mean of one roll, "
        f"and the variance of one roll divided by {rolls:,}."
    )


def difference(rolls: int) -> Iterator[Block]:
    return independent(rolls, "Add up the ways whose highest and lowest are equally far apart.")


def keeping(kept: str, rolls: int) -> Iterator[Block]:
    return independent(rolls, f"Add up the ways in which the {kept} have the same sum.")


def extreme(die: Weights, highest: bool, rolls: int) -> Iterator[Block]:
    word, bound, next_to = ("highest", "most", "below") if highest else ("lowest", "least", "above")
    yield from independent(
        rolls,
        f"The {word} is at {bound} k when every roll is. For exactly k, "
        f"take away that chance for the outcome {next_to} k.",
    )
    if len(die) > MOST_ROWS:
        return
    faces, total = sorted(die, reverse=not highest), sum(die.values())
    rows: Rows = []
    for face, so_far in zip(faces, accumulate(die[face] for face in faces), strict=True):
        one, before = Fraction(so_far, total), Fraction(so_far - die[face], total)
        results = (fraction(one), fraction(one**rolls), chance(one**rolls - before**rolls))
        rows.append([str(face), *map(Answer, results)])
    yield Table(["k", f"one roll is at {bound} k", f"all {rolls:,} are", f"the {word} is k"], rows)


def conditioning(before: Weights, kept: Weights, name: str) -> Iterator[Block]:
    total, part = sum(before.values()), sum(kept.values())
    yield Heading("Conditioning")
    allowed = listing(map(str, kept), "or") if len(kept) <= MOST_ROWS else f"one of {len(kept):,}"
    yield Text(f"The condition says that the outcome is {allowed}.")
    yield Text(
        "Keep the outcomes that meet the condition, and divide each chance by the condition's."
    )
    yield Text("P(condition) = ", Answer(chance(Fraction(part, total))))
    shown, note = likeliest(kept)
    rows: Rows = [
        [str(k), fraction(Fraction(kept[k], total)), Answer(chance(Fraction(kept[k], part)))]
        for k in shown
    ]
    yield Table([name, "before", "given the condition"], rows)
    yield from note


def mapping(before: Weights, results: Mapping[Any, Any], old: str, new: str) -> Iterator[Block]:
    total = sum(before.values())
    sources: dict[Any, list[Any]] = {
        result: [] for result in in_order(dict.fromkeys(results.values()))
    }
    for outcome, result in results.items():
        sources[result].append(outcome)
    after = {result: sum(before[o] for o in sources[result]) for result in sources}
    yield Heading("A function of the outcome")
    yield Text("Turn each outcome into its result, and add the chances of those that agree.")
    shown, note = likeliest(after)
    rows: Rows = []
    for result in shown:
        listed = ", ".join(map(str, sources[result][:MOST_TERMS]))
        if (more := len(sources[result]) - MOST_TERMS) > 0:
            listed += f" and {more:,} more"
        terms = _terms(sources[result], before, total) if 1 < len(sources[result]) <= 4 else ()
        sum_shown = (*terms, " = ") if terms else ()
        rows.append(
            [str(result), listed, Answer((*sum_shown, chance(Fraction(after[result], total))))]
        )
    yield Table([new, f"from {old}", "chance"], rows)
    yield from note


def bayes(prior: Weights, likelihoods: Mapping[Any, Fraction], name: str) -> Iterator[Block]:
    total = sum(prior.values())
    both = {k: Fraction(weight, total) * likelihoods[k] for k, weight in prior.items()}
    evidence = sum(both.values(), Fraction())
    yield Heading("Bayes' rule")
    yield Text(
        "The prior is each chance before the evidence. The likelihood is the chance of the "
        "evidence in each case. Multiply them, and divide by the total to get the posterior."
    )
    shown, note = likeliest(both)
    rows: Rows = [
        [
            str(k),
            fraction(Fraction(prior[k], total)),
            fraction(likelihoods[k]),
            Answer(fraction(both[k])),
            Answer(chance(both[k] / evidence)),
        ]
        for k in shown
    ]
    rows.append(["total", "1", "", Answer(fraction(evidence)), "100%"])
    yield Table([name, "prior", "likelihood", "prior × likelihood", "posterior"], rows)
    yield from note
    yield Text("P(the evidence) = ", Answer(chance(evidence)))


def event_sum(weights: Weights, kept: Collection[Any], words: str) -> Iterator[Block]:
    """Adds up the chance of the outcomes `kept`, or of the others if that is much shorter."""
    total = sum(weights.values())
    others = [outcome for outcome in weights if outcome not in kept]
    result = Answer(chance(Fraction(sum(weights[outcome] for outcome in kept), total)))
    start = f"P({words}) = "
    yield Heading(sentence(f"the chance of {words}"))
    if not kept or not others:
        yield Text(f"{'Every' if kept else 'No'} outcome counts, so {start}", result)
    elif len(kept) == 1:
        yield Text(start, "" if words.startswith("exactly") else f"{_named(kept)} = ", result)
    elif 2 * len(others) < len(kept) + 1 and len(others) <= MOST_TERMS:
        yield Text("It is quicker to take the other outcomes away from 1.")
        terms = Answer(_terms(others, weights, total, " − "))
        minus = Math(" − ")
        named = tuple((minus, _named([outcome])) for outcome in others)
        yield Text(start, "1", named, " = 1", minus, terms, " = ", result)
    elif len(kept) <= MOST_TERMS:
        yield Text(start, _named(kept), " = ", Answer(_terms(kept, weights, total)), " = ", result)
    else:
        yield Text(f"Add up the chances of the {len(kept):,} outcomes that count.")
        shown, note = likeliest({outcome: weights[outcome] for outcome in kept})
        rows: Rows = [[str(k), Answer(fraction(Fraction(weights[k], total)))] for k in shown]
        yield Table(["k", "P(k)"], rows)
        yield from note
        yield Text(start, result)


def _named(outcomes: Iterable[Any]) -> str:
    return " + ".join(f"P{k}" if isinstance(k, tuple) else f"P({k})" for k in outcomes)


def _terms(
    outcomes: Iterable[Any], weights: Weights, total: int, sign: str = " + "
) -> tuple[Inline, ...]:
    parts = [(Math(sign), fraction(Fraction(weights[k], total))) for k in outcomes]
    return (parts[0][1], *parts[1:])
