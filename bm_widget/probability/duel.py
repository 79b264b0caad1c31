"""Two units that attack in turn until one is destroyed, as a Markov chain. A blow is one attack."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from math import lcm
from typing import Any, NamedTuple

from bm_widget.core import checks
from bm_widget.core.chance import DiceRules, Die
from bm_widget.core.optional import data_frame
from bm_widget.core.ruleset import RulesData, Ruleset, read_rules
from bm_widget.core.scenario import Unit
from bm_widget.core.words import counted
from bm_widget.probability.arguments import count_of
from bm_widget.probability.attack import hit_distribution
from bm_widget.probability.distribution import Distribution, weighted, weights_of
from bm_widget.probability.exact import Exact
from bm_widget.probability.explained import explained
from bm_widget.probability.formatting import chance, chance_bars, fraction, number
from bm_widget.reports.blocks import Answer, Block, Heading, Math, Rows, Table, Text
from bm_widget.reports.page import Displayable, Page

FIRST_WINS, SECOND_WINS = "first wins", "second wins"
MAX_LIVES = 12
MAX_BLOWS = 500
MAX_STATES_IN_TABLE = 40


class DuelPosition(NamedTuple):
    """The lives of the `first` and `second` units, and the `striker` of the next blow."""

    first: int
    second: int
    striker: str

    def __str__(self) -> str:
        if self.striker == "first":
            return f"{self.first}* v {self.second}"
        return f"{self.first} v {self.second}*"

    def after(self, hits: int) -> "DuelState":
        """The state after the striker scores that many hits."""
        first, second, striker = self
        if striker == "first":
            return DuelPosition(first, second - hits, "second") if hits < second else FIRST_WINS
        return DuelPosition(first - hits, second, "first") if hits < first else SECOND_WINS


DuelState = DuelPosition | str


class Fighter(NamedTuple):
    name: str
    dice: int
    lives: int
    defence: int
    rerolls: int

    def hits_on(self, other: "Fighter", die: Die) -> Distribution:
        return hit_distribution(die, self.dice, other.defence, DiceRules(rerolls=self.rerolls))

    def __str__(self) -> str:
        rerolls = f", {counted(self.rerolls, 'reroll')}" if self.rerolls else ""
        defence = f", {self.defence} in defence" if self.defence != self.dice else ""
        return f"{self.name}, {counted(self.dice, 'die', 'dice')}{rerolls}{defence}"


class Matrix(list[list[Exact]]):
    """`matrix[i][j]` is the chance that one blow leads from `states[i]` to `states[j]`."""

    _names: list[str]

    def to_pandas(self) -> Any:
        return data_frame(list(self), index=self._names, columns=self._names)

    def _table(self) -> Table:
        rows: Rows = [
            [name, *(Answer(fraction(p)) if p else "·" for p in row)]
            for name, row in zip(self._names, self, strict=True)
        ]
        return Table(["from, to", *self._names], rows)

    def _repr_html_(self) -> str:
        return Page("", [self._table()]).to_html()

    def __repr__(self) -> str:
        return repr(Page("", [self._table()]))


class DuelOdds(Displayable):
    """The first unit strikes, then the second, and so on until one is destroyed."""

    def __init__(self, first: Fighter, second: Fighter, ruleset: Ruleset) -> None:
        if not ruleset.die.skull:
            raise ValueError("With no skull on the die no blow can land, so the duel never ends.")
        self._fighters = {"first": first, "second": second}
        self._hits = {
            "first": first.hits_on(second, ruleset.die),
            "second": second.hits_on(first, ruleset.die),
        }
        self._start = DuelPosition(first.lives, second.lives, "first")

    @property
    def states(self) -> list[DuelState]:
        """Each position, the starting one first; then "first wins" and "second wins"."""
        first, second = (range(fighter.lives, 0, -1) for fighter in self._fighters.values())
        positions = map(DuelPosition._make, product(first, second, self._fighters))
        return [*positions, FIRST_WINS, SECOND_WINS]

    @property
    def matrix(self) -> Matrix:
        states = self.states
        rows = map(self._transitions, states)
        matrix = Matrix([Exact(ways[state], ways.total()) for state in states] for ways in rows)
        matrix._names = [*map(str, states)]
        return matrix

    @property
    def first_wins(self) -> Exact:
        return explained(self._first_wins_from[self._start], 1, self.explain)

    @property
    def second_wins(self) -> Exact:
        return explained(1 - self.first_wins, 1, self.explain)

    @property
    def expected_blows(self) -> Exact:
        """The mean number of blows struck by both, misses included."""
        blows = self._solve(per_blow=1, on_winning=0)[self._start]
        return explained(blows, 1, self.explain, is_chance=False)

    def after(self, blows: int) -> Distribution:
        """The chance of each of the `states` after that many blows."""
        steps = {state: self._transitions(state) for state in self.states}
        scale = lcm(*(ways.total() for ways in steps.values()))
        weights: Counter[DuelState] = Counter({self._start: 1})
        for _ in range(count_of(blows, "blows", 0, MAX_BLOWS)):
            earlier, weights = weights, Counter()
            for state, weight in earlier.items():
                share = weight * (scale // steps[state].total())
                for onward, ways in steps[state].items():
                    weights[onward] += share * ways
        name = f"lives after {counted(int(blows), 'blow')} (* strikes next)"
        return weighted({state: weights[state] for state in steps}, name)

    def explain(self, answers: bool = True) -> Page:
        """The chain's matrix and its solution, or with `answers=False` a worksheet."""
        return Page(self._title(), self._working(), answers)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each state: who wins from it, and in how many blows."""
        blows = self._solve(per_blow=1, on_winning=0)
        rows = [
            (str(state), float(self._first_wins_from[state]), float(blows[state]))
            for state in self.states
        ]
        return data_frame(rows, columns=["state", "first_wins", "expected_blows"])

    def _transitions(self, state: DuelState) -> Counter[DuelState]:
        """The ways in which one blow leads to each state."""
        if isinstance(state, str):
            return Counter({state: 1})
        onward: Counter[DuelState] = Counter()
        for hits, ways in weights_of(self._hits[state.striker]).items():
            onward[state.after(hits)] += ways
        return onward

    @cached_property
    def _first_wins_from(self) -> dict[DuelState, Exact]:
        return self._solve(per_blow=0, on_winning=1)

    def _solve(self, per_blow: int, on_winning: int) -> dict[DuelState, Exact]:
        """Solve value = per_blow + matrix × value.

        Lives only fall, so working up from the fewest leaves two unknowns at a time: the same
        lives with either unit to strike, joined by a miss.
        """
        values: dict[DuelState, Exact] = {FIRST_WINS: Exact(on_winning), SECOND_WINS: Exact(0)}
        positions = self.states[:-2]
        for pair in reversed([*zip(positions[::2], positions[1::2], strict=True)]):
            known, miss = [], []
            for state, other in (pair, pair[::-1]):
                ways = self._transitions(state)
                miss.append(Exact(ways[other], ways.total()))
                landed = sum(
                    count * values[onward] for onward, count in ways.items() if onward != other
                )
                known.append(per_blow + Exact(landed) / ways.total())
            for side, state in enumerate(pair):
                values[state] = Exact(
                    (known[side] + miss[side] * known[1 - side]) / (1 - miss[0] * miss[1])
                )
        return values

    def _title(self) -> str:
        first, second = self._names()
        return f"A duel of the {first} (first) and the {second} (second)"

    def _names(self) -> list[str]:
        return [fighter.name for fighter in self._fighters.values()]

    def _results(self) -> Iterator[Block]:
        first, _ = self._names()
        yield Text(f"P(the first, the {first}, wins) = ", Answer(chance(self.first_wins)))
        yield Text("Mean number of blows = ", Answer(number(self.expected_blows)))

    def _page(self) -> Page:
        first, second = self._names()
        chances = {f"first: {first}": self.first_wins, f"second: {second}": self.second_wins}
        chart = chance_bars("The exact chance to win the duel", chances)
        return Page(self._title(), [chart, *self._results()])

    def _working(self) -> Iterator[Block]:
        yield Heading("One blow")
        most = max(hits.outcomes[-1] for hits in self._hits.values())
        rows = [
            [
                f"{who}: {fighter}",
                *(fraction(self._hits[who].pmf(k)) for k in range(most + 1)),
            ]
            for who, fighter in self._fighters.items()
        ]
        yield Table(["P(exactly this many hits)", *map(str, range(most + 1))], rows)
        yield Heading("The matrix")
        yield Text(
            "A state gives the first unit's lives, then the second's, "
            "and * marks who strikes next. "
            "Each entry is the chance that one blow leads from its row to its column."
        )
        states = self.states
        small = len(states) <= MAX_STATES_IN_TABLE
        if small:
            yield self.matrix._table()
        else:
            yield Text(f"Its {len(states)} states are too many to print.")
        yield Heading("Who wins")
        yield Text(
            "Let W(s) be the chance that the first wins from state s. Then ",
            Math("W(s) = Σ P(s → t) × W(t)"),
            ", with W = 1 where the first has won and 0 where it has lost. "
            "Start from the fewest lives.",
        )
        if small:
            yield Table(
                ["state s", "W(s)"],
                [
                    [str(state), Answer(chance(self._first_wins_from[state]))]
                    for state in states[-3::-1]
                ],
            )
        yield from self._results()


def duel_odds(first: str | Unit, second: str | Unit, *, rules: RulesData | None = None) -> DuelOdds:
    """Two units on open ground strike in turn, `first` first, until one is destroyed."""
    ruleset = read_rules(rules)
    return DuelOdds(_fighter(first, ruleset), _fighter(second, ruleset), ruleset)


def _fighter(given: str | Unit, ruleset: Ruleset) -> Fighter:
    unit = given if isinstance(given, Unit) else Unit(given)
    kind = ruleset.kind(unit.kind)
    if kind.traits.artillery:
        raise ValueError("A cannon never attacks with dice, so it cannot duel. Try cannon_odds().")
    checks.whole_number(unit.wounds, f"the wounds of the {kind.name}", 0, kind.lives - 1)
    lives = count_of(kind.lives - unit.wounds, "lives in a duel", 1, MAX_LIVES)
    name, bonus = (f"elite {kind.name}", 1) if unit.elite else (kind.name, 0)
    return Fighter(name, kind.combat + bonus, lives, kind.defence + bonus, kind.rerolls)
