"""`Distribution`: outcomes with exact chances."""

import operator
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import isfinite, lcm, sqrt
from numbers import Real
from typing import TYPE_CHECKING, Any

from bm_widget.core import checks
from bm_widget.core.optional import data_frame, optional
from bm_widget.core.words import find_name, sentence, suggest
from bm_widget.probability import arguments, derived, steps, summaries
from bm_widget.probability.arguments import MAX_ROLLS, count_of, is_several, of_outcome
from bm_widget.probability.derived import Derived, in_decimals, lowest_terms
from bm_widget.probability.exact import Exact, intended
from bm_widget.probability.explained import Event, Explained, explained
from bm_widget.probability.normal import beside_normal_curve
from bm_widget.probability.not_a_number import NotANumber, not_a_number
from bm_widget.probability.steps import Grid, Step
from bm_widget.probability.summaries import in_order as in_order
from bm_widget.reports.page import Displayable, Page

if TYPE_CHECKING:
    from bm_widget.probability.sample import Sample

# Gives the weights that each usual mistake would lead to. Only an exercise calls it.
SlipWeights = Callable[[], Mapping[str, Mapping[Any, int]]]

_RELATIONS = {"at most": operator.le, "more than": operator.gt, "at least": operator.ge}


class Distribution(NotANumber, Displayable):
    """Outcomes with exact chances, from a dict of weights or a list of equally likely outcomes.

    `pmf`, `cdf`, `sf`, `ppf` and `rvs` mean what they do in `scipy.stats`, and take lists too.
    """

    _has_normal_curve = False
    _slips: SlipWeights = dict

    def __init__(self, weights: Mapping[Any, Any] | Iterable[Any], name: str = "outcome") -> None:
        given = arguments.from_pandas(weights)
        if not isinstance(given, Mapping):
            given = Counter(checks.sequence(given, "the outcomes"))
        exact = {arguments.plain_outcome(o): arguments.read_weight(w, o) for o, w in given.items()}
        for outcome in exact:
            if isinstance(outcome, float) and not isfinite(outcome):
                raise ValueError(f"An outcome cannot be {outcome}. Is a value missing?")
        if not any(exact.values()):
            raise ValueError("A distribution needs at least one outcome with a weight above 0.")
        scale = lcm(*(weight.denominator for weight in exact.values()))
        self._set(
            {o: int(exact[o] * scale) for o in in_order(exact)}, checks.text(name, "the name")
        )

    def _set(self, weights: Mapping[Any, int], name: str, *made_by: Step | None) -> None:
        self._weights = {outcome: weight for outcome, weight in weights.items() if weight}
        self._total = sum(self._weights.values())
        self._name = name
        self._steps = steps.latest([step for step in made_by if step])

    @property
    def name(self) -> str:
        """What is counted. It labels charts and tables."""
        return self._name

    @property
    def outcomes(self) -> tuple[Any, ...]:
        """The outcomes that can happen; numbers go lowest first."""
        return tuple(self._weights)

    def pmf(self, outcome: Any) -> Any:
        """The chance of exactly `outcome`."""
        is_pair = isinstance(outcome, tuple) and isinstance(next(iter(self._weights)), tuple)
        if is_several(outcome) and not (is_pair and not any(map(is_several, outcome))):
            return [self.pmf(each) for each in outcome]
        if callable(outcome):
            raise TypeError(
                "pmf() takes an outcome. For the chance that a test is true, use probability()."
            )
        if isinstance(outcome, str):
            outcome = self._outcome_named(outcome)
        outcome = arguments.plain_outcome(outcome)
        found = outcome if outcome in self._weights else intended(outcome)
        kept = [found] if found in self._weights else []
        return self._chance(kept, Event(self, "exactly", outcome))

    def cdf(self, limit: Any) -> Any:
        """The chance of at most `limit`."""
        return self._tail("at most", limit, "cdf")

    def at_most(self, limit: Any) -> Any:
        return self._tail("at most", limit, "at_most")

    def sf(self, limit: Any) -> Any:
        """The chance of more than `limit`."""
        return self._tail("more than", limit, "sf")

    def at_least(self, limit: Any) -> Any:
        return self._tail("at least", limit, "at_least")

    def probability(self, event: Callable[..., object]) -> Explained:
        """The chance that `event(outcome)` is true."""
        return self._chance(self._weights_where(event, "probability"))

    def ppf(self, q: Any) -> Any:
        """The lowest outcome whose `cdf` reaches `q`. As in SciPy, 0 gives one below them all."""
        if is_several(q):
            return [self.ppf(each) for each in q]
        outcomes = list(self._numeric("ppf"))
        if not isinstance(q, Real) or not 0 <= float(q) <= 1:
            hint = arguments.percent_hint(q)
            raise ValueError(f"ppf() takes a chance from 0 to 1, not {q!r}.{hint}")
        if q in (0, 1):
            return outcomes[-1] if q else outcomes[0] - 1
        # A float is compared with floats, so that ppf(float(cdf(k))) is k.
        share: Callable[[int, int], Any] = Fraction if isinstance(q, Fraction) else operator.truediv
        so_far = zip(outcomes, accumulate(self._weights.values()), strict=True)
        return next(outcome for outcome, weight in so_far if share(weight, self._total) >= q)

    def mean(self) -> Explained:
        working = partial(self._moments_page, "mean")
        slips = partial(self._after_slips, Distribution.mean)
        return explained(self._moment(1, "mean"), 1, working, slips, is_chance=False)

    def var(self) -> Explained:
        working = partial(self._moments_page, "variance")
        slips = partial(self._after_slips, Distribution.var)
        variance = self._moment(2, "var") - self.mean() ** 2
        return explained(variance, 1, working, slips, is_chance=False)

    def std(self) -> float:
        return sqrt(self.var())

    def median(self) -> Any:
        """The middle outcome. If half of the chance lies each side of a gap, the gap's midpoint."""
        outcomes = list(self._numeric("median"))
        low = self.ppf(Fraction(1, 2))
        if self.cdf(low) > Fraction(1, 2):
            return low
        high = outcomes[outcomes.index(low) + 1]
        return Exact(arguments.as_typed(low) + arguments.as_typed(high), 2)

    def mode(self) -> Any:
        """The likeliest outcome. Of several that tie, the first in `outcomes`."""
        return self.modes()[0]

    def modes(self) -> list[Any]:
        """Every outcome that ties for the likeliest."""
        most = max(self._weights.values())
        return [outcome for outcome, weight in self._weights.items() if weight == most]

    def given(self, event: Callable[..., object]) -> "Distribution":
        """The distribution once `event(outcome)` is known to be true."""
        kept = self._weights_where(event, "given")
        if not kept:
            raise ValueError(
                "That condition is true of no outcome, and nothing can be conditioned on the "
                f"impossible. The outcomes are {summaries.describe_outcomes(self.outcomes)}."
            )
        name = f"{self._name.removesuffix(', given the condition')}, given the condition"
        step = partial(steps.conditioning, self._weights, kept, self._name)

        def slips() -> dict[str, Mapping[Any, int]]:
            earlier = {slip: {o: w.get(o, 0) for o in kept} for slip, w in self._slips().items()}
            return {**earlier, "condition": self._weights}

        return with_slips(self._then(Derived(kept, name, step)), slips)

    def map(self, function: Callable[..., Any], name: str = "outcome") -> "Distribution":
        """The distribution of `function(outcome)`."""
        function = of_outcome(function, self._weights, "map")
        last = self._steps[-1] if self._steps else None
        pairs = last if isinstance(last, Grid) and not last.result else None
        made = derived.mapped(self._weights, function, self._name, name, pairs)
        return weighted(made.weights, name, *self._steps[: -1 if pairs else None], made.step)

    def update(self, likelihood: Callable[..., Any] | Mapping[Any, Any]) -> "Distribution":
        """The posterior, by Bayes' rule. `likelihood` gives the evidence's chance in each case."""
        return self._then(derived.updated(self._weights, likelihood, self._name))

    def joint(self, *others: "Distribution") -> "Distribution":
        """Independent rolls of this and the others, with tuples as outcomes."""
        if not others or not all(isinstance(other, Distribution) for other in others):
            raise TypeError("joint() takes the other distributions, as in a.joint(b).")
        return self._then(derived.joint([roll._weights for roll in (self, *others)]), *others)

    def sum_of(self, rolls: int) -> "Distribution":
        """The sum of that many independent rolls."""
        return self._then(derived.sum_of(self._numeric("sum_of"), rolls))

    def highest_of(self, rolls: int, keep: int = 1) -> "Distribution":
        """The highest of that many rolls, or the sum of the `keep` highest."""
        return self._then(derived.best_of(self._numeric("highest_of"), rolls, keep, highest=True))

    def lowest_of(self, rolls: int, keep: int = 1) -> "Distribution":
        """The lowest of that many rolls, or the sum of the `keep` lowest."""
        return self._then(derived.best_of(self._numeric("lowest_of"), rolls, keep, highest=False))

    def difference_of(self, rolls: int = 2) -> "Distribution":
        """The highest of that many rolls less the lowest, which is never negative."""
        return self._then(derived.difference_of(self._numeric("difference_of"), rolls))

    def sample_mean(self, rolls: int) -> "Distribution":
        """The exact distribution of the mean of that many rolls, charted with the normal curve."""
        return self._then(derived.mean_of(self._numeric("sample_mean"), rolls)).with_normal_curve()

    def with_normal_curve(self, shown: bool = True) -> "Distribution":
        """The same, with the normal curve of the same mean and variance over its chart."""
        self._numeric("with_normal_curve")
        twin = renamed(self, self._name)
        twin._has_normal_curve = checks.flag(shown, "shown")
        return twin

    def rvs(
        self, size: int | None = None, seed: int | None = None, *, random_state: int | None = None
    ) -> Any:
        """One random outcome, or a list of `size`. A seed gives the same on every platform."""
        from random import Random

        rolls = 1 if size is None else count_of(size, "rolls", 0, MAX_ROLLS)
        seed = random_state if seed is None else seed
        if seed is not None:
            seed = checks.whole_number(seed, "the seed", None)
        # Random ignores the sign of a number, but not of text.
        random = Random(str(seed) if seed is not None and seed < 0 else seed).random
        outcomes = self.outcomes
        bounds = [weight / self._total for weight in accumulate(self._weights.values())]
        values = [outcomes[bisect_right(bounds, random())] for _ in range(rolls)]
        return values[0] if size is None else values

    def simulate(self, rolls: int, seed: int | None = None) -> "Sample":
        """Random rolls, set against the exact chances."""
        from bm_widget.probability.sample import Sample

        return Sample(self, self.rvs(count_of(rolls, "rolls", 1, MAX_ROLLS), seed), "simulated")

    def observe(self, rolls: Iterable[Any] | Mapping[Any, int] | str) -> "Sample":
        """Real rolls, set against the exact chances: a list, typed text, or a dict of counts."""
        from bm_widget.probability.observing import observe

        return observe(self, rolls)

    def read_csv(self, source: Any, layout: str | None = None, columns: Any = None) -> "Sample":
        """A class's rolls, from a spreadsheet's CSV file or a DataFrame.

        `layout` and `columns` are needed only if the table can be read in two ways.
        """
        from bm_widget.probability.observing import read_csv

        return read_csv(self, source, layout, columns)

    def explain(self, answers: bool = True) -> Page:
        """The working, or with `answers=False` a worksheet."""
        blocks = [*steps.blocks(self._steps), *summaries.moments(self)]
        return Page(f"The distribution of the {self._name}", blocks, answers)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each outcome."""
        rows = [(outcome, p := self.pmf(outcome), float(p)) for outcome in self._weights]
        return data_frame(rows, columns=["outcome", "exact", "probability"])

    def to_scipy(self) -> Any:
        """The same distribution as a `scipy.stats.rv_discrete`."""
        outcomes = [
            value if isinstance(value, int) else float(value) for value in self._numeric("to_scipy")
        ]
        shares = [weight / self._total for weight in self._weights.values()]
        return optional("scipy.stats", "to_scipy()").rv_discrete(values=(outcomes, shares))

    def __add__(self, other: Any) -> "Distribution":
        """The sum of two independent rolls, or of this and a number."""
        return self._combine(other, operator.add, "sum")

    __radd__ = __add__

    def __sub__(self, other: Any) -> "Distribution":
        return self._combine(other, operator.sub, "difference")

    def __rsub__(self, other: Any) -> "Distribution":
        return self._combine(other, lambda mine, theirs: theirs - mine, "difference")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Real):
            raise not_a_number("==", other, f"pmf({other})")
        return isinstance(other, Distribution) and lowest_terms(self._weights) == lowest_terms(
            other._weights
        )

    def __hash__(self) -> int:
        return hash(frozenset(lowest_terms(self._weights).items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return weighted, (self._weights, self._name)

    if not TYPE_CHECKING:  # Or the type checker would accept any attribute.

        def __getattr__(self, name):
            if name.startswith("_"):
                raise AttributeError(name)
            meant = arguments.OTHER_NAMES.get(name)
            methods = [method for method in dir(Distribution) if not method.startswith("_")]
            advice = f"Use {meant}." if meant else suggest(name, methods)
            raise AttributeError(f"A distribution has no {name!r}. {advice}")

    def _page(self) -> Page:
        if self._has_normal_curve and len(self._weights) > 1:
            return Page("", beside_normal_curve(self, self._weights))
        return Page("", summaries.overview(self, self._weights))

    def _numeric(self, method: str) -> Mapping[Any, int]:
        """The weights, for a method that needs the outcomes to be numbers."""
        for outcome in self._weights:
            if not isinstance(outcome, Real):
                raise TypeError(
                    f"{method} needs outcomes that are numbers, and {outcome!r} is not one. "
                    "Turn them into numbers with map() first."
                )
        return self._weights

    def _outcome_named(self, text: str) -> str:
        if text in self._weights:
            return text
        if is_numeric(self):
            raise TypeError(
                f"These outcomes are numbers, not text. Did you mean {text}, with no quotes?"
            )
        return find_name(text, (name for name in self._weights if isinstance(name, str))) or text

    def _weights_where(self, event: Callable[..., object], method: str) -> dict[Any, int]:
        event = of_outcome(event, self._weights, method)
        return {outcome: weight for outcome, weight in self._weights.items() if event(outcome)}

    def _tail(self, relation: str, limit: Any, method: str) -> Any:
        if is_several(limit):
            return [self._tail(relation, each, method) for each in limit]
        outcomes = self._numeric(method)
        if not isinstance(limit := arguments.plain_outcome(limit), Real):
            raise TypeError(f"{method}() takes a number, not {limit!r}.")
        compare, bound = _RELATIONS[relation], intended(limit)
        kept = [outcome for outcome in outcomes if compare(intended(outcome), bound)]
        return self._chance(kept, Event(self, relation, limit))

    def _chance(self, kept: Collection[Any], event: Event | None = None) -> Explained:
        def working(answers: bool) -> Page:
            words = f"{event.relation} {event.value}" if event else "the event"
            outcomes = dict.fromkeys(kept)
            blocks = [
                *steps.blocks(self._steps, outcomes),
                *steps.event_sum(self._weights, outcomes, words),
            ]
            return Page(f"{sentence(self._name)}: the chance of {words}", blocks, answers)

        def slips() -> dict[str, Fraction]:
            return self._after_slips(lambda wrong: wrong._chance(wrong._weights.keys() & kept))

        ways = sum(map(self._weights.__getitem__, kept))
        return explained(ways, self._total, working, event.slips if event else slips)

    def _after_slips(self, measure: Callable[["Distribution"], Fraction]) -> dict[str, Fraction]:
        possible = {slip: ways for slip, ways in self._slips().items() if any(ways.values())}
        return {slip: measure(weighted(ways, self._name)) for slip, ways in possible.items()}

    def _moments_page(self, word: str, answers: bool) -> Page:
        blocks = [*steps.blocks(self._steps), *summaries.moments(self, word == "variance")]
        return Page(f"The {word} of the {self._name}", blocks, answers)

    def _moment(self, power: int, method: str) -> Exact:
        outcomes = self._numeric(method)
        terms = (arguments.as_typed(x) ** power * self._weights[x] for x in outcomes)
        return Exact(sum(terms), self._total)

    def _combine(self, other: Any, combine: Callable[[Any, Any], Any], word: str) -> "Distribution":
        self._numeric(f"A {word}")
        if isinstance(other, Real):
            if other == 0 and combine is operator.add:  # As sum() begins.
                return renamed(self, word)
            return self.map(lambda k: in_decimals(combine, k, arguments.plain_outcome(other)), word)
        if not isinstance(other, Distribution):
            raise TypeError(
                f"A {word} takes a number or another distribution, not {type(other).__name__}."
            )
        made = derived.combined(self._weights, other._numeric(f"A {word}"), combine, word)
        return self._then(made, other)

    def _then(self, made: Derived, *others: "Distribution") -> "Distribution":
        """What one more step has `made` from this distribution and the `others`."""
        earlier = dict.fromkeys(step for source in (self, *others) for step in source._steps)
        return weighted(made.weights, made.name, *earlier, made.step)


def weighted(weights: Mapping[Any, int], name: str, *made_by: Step | None) -> Distribution:
    """A distribution from the package's own whole-number weights, already in order."""
    distribution = Distribution.__new__(Distribution)
    distribution._set(weights, name, *made_by)
    return distribution


def with_slips(distribution: Distribution, slips: SlipWeights) -> Distribution:
    distribution._slips = slips
    return distribution


def renamed(distribution: Distribution, name: str) -> Distribution:
    return weighted(distribution._weights, name, *distribution._steps)


def weights_of(distribution: Distribution) -> Mapping[Any, int]:
    return distribution._weights


def is_numeric(distribution: Distribution) -> bool:
    return summaries.all_numbers(distribution.outcomes)
