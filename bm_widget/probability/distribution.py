"""`Distribution`: outcomes with exact chances."""

import operator
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import gcd, isfinite, lcm, sqrt
from numbers import Real
from typing import TYPE_CHECKING, Any, NoReturn

from bm_widget.core import checks
from bm_widget.core.optional import data_frame, optional
from bm_widget.core.words import find_name, suggest
from bm_widget.probability import arguments, summaries
from bm_widget.probability.arguments import MAX_PAIRS, MAX_ROLLS, count_of, is_several, of_outcome
from bm_widget.probability.exact import Exact
from bm_widget.reports.blocks import Block
from bm_widget.reports.page import Displayable, Page

if TYPE_CHECKING:
    from bm_widget.probability.sample import Sample

Derivation = Callable[[], Iterable[Block]]  # Gives the steps that `explain` shows.


class Distribution(Displayable):
    """Outcomes with exact chances, from a dict of weights or a list of equally likely outcomes.

    `pmf`, `cdf`, `sf`, `ppf` and `rvs` mean what they do in `scipy.stats`, and take lists too.
    """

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

    def _set(
        self, weights: Mapping[Any, int], name: str, derivation: Derivation | None = None
    ) -> None:
        self._weights = {outcome: weight for outcome, weight in weights.items() if weight}
        self._total = sum(self._weights.values())
        self._name = name
        self._derivation = derivation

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
        return Exact(self._weights.get(arguments.plain_outcome(outcome), 0), self._total)

    def cdf(self, limit: Any) -> Any:
        """The chance of at most `limit`."""
        return self._tail(operator.le, limit, "cdf")

    def at_most(self, limit: Any) -> Any:
        return self._tail(operator.le, limit, "at_most")

    def sf(self, limit: Any) -> Any:
        """The chance of more than `limit`."""
        return self._tail(operator.gt, limit, "sf")

    def at_least(self, limit: Any) -> Any:
        return self._tail(operator.ge, limit, "at_least")

    def probability(self, event: Callable[..., object]) -> Exact:
        """The chance that `event(outcome)` is true."""
        return Exact(sum(self._weights_where(event, "probability").values()), self._total)

    def ppf(self, q: Any) -> Any:
        """The lowest outcome whose `cdf` reaches `q`. As in SciPy, 0 gives one below them all."""
        if is_several(q):
            return [self.ppf(each) for each in q]
        outcomes = self._numeric_outcomes("ppf")
        if not isinstance(q, Real) or not 0 <= float(q) <= 1:
            hint = arguments.percent_hint(q)
            raise ValueError(f"ppf() takes a chance from 0 to 1, not {q!r}.{hint}")
        if q in (0, 1):
            return outcomes[-1] if q else outcomes[0] - 1
        # A float is compared with floats, so that ppf(float(cdf(k))) is k.
        share: Callable[[int, int], Any] = Fraction if isinstance(q, Fraction) else operator.truediv
        so_far = zip(outcomes, accumulate(self._weights.values()), strict=True)
        return next(outcome for outcome, weight in so_far if share(weight, self._total) >= q)

    def mean(self) -> Exact:
        return self._moment(1, "mean")

    def var(self) -> Exact:
        return Exact(self._moment(2, "var") - self.mean() ** 2)

    def std(self) -> float:
        return sqrt(self.var())

    def given(self, event: Callable[..., object]) -> "Distribution":
        """The distribution once `event(outcome)` is known to be true."""
        kept = self._weights_where(event, "given")
        if not kept:
            raise ValueError(
                "That condition is true of no outcome, and nothing can be conditioned on the "
                f"impossible. The outcomes are {summaries.describe_outcomes(self.outcomes)}."
            )
        name = f"{self._name.removesuffix(', given the condition')}, given the condition"
        return weighted(kept, name, lambda: summaries.conditioning(self._weights, kept, self._name))

    def map(self, function: Callable[..., Any], name: str = "outcome") -> "Distribution":
        """The distribution of `function(outcome)`."""
        function = of_outcome(function, self._weights, "map")
        weights: Counter[Any] = Counter()
        for outcome, weight in self._weights.items():
            weights[arguments.plain_outcome(function(outcome))] += weight
        return weighted({o: weights[o] for o in in_order(weights)}, name)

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
        from bm_widget.probability.sample import read_sample

        return read_sample(self, rolls)

    def explain(self, answers: bool = True) -> Page:
        """The working, or with `answers=False` a worksheet."""
        blocks = [*(self._derivation() if self._derivation else ()), *summaries.moments(self)]
        return Page(f"The distribution of the {self._name}", blocks, answers)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each outcome."""
        rows = [(outcome, p := self.pmf(outcome), float(p)) for outcome in self._weights]
        return data_frame(rows, columns=["outcome", "exact", "probability"])

    def to_scipy(self) -> Any:
        """The same distribution as a `scipy.stats.rv_discrete`."""
        outcomes = [
            value if isinstance(value, int) else float(value)
            for value in self._numeric_outcomes("to_scipy")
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

    def __mul__(self, other: object) -> NoReturn:
        raise TypeError(
            "Multiplying could mean two things. For several rolls added up, write x + x. "
            "For one roll scaled, write x.map(lambda k: 2 * k)."
        )

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Real):
            raise arguments.not_a_number("==", other, f"pmf({other})")
        return isinstance(other, Distribution) and self._lowest_terms() == other._lowest_terms()

    def __hash__(self) -> int:
        return hash(frozenset(self._lowest_terms().items()))

    def __gt__(self, other: object) -> NoReturn:
        raise arguments.not_comparable(">", other, "sf({})")

    def __ge__(self, other: object) -> NoReturn:
        raise arguments.not_comparable(">=", other, "at_least({})")

    def __lt__(self, other: object) -> NoReturn:
        raise arguments.not_comparable("<", other, "probability(lambda k: k < {})")

    def __le__(self, other: object) -> NoReturn:
        raise arguments.not_comparable("<=", other, "cdf({})")

    def __bool__(self) -> NoReturn:
        raise arguments.not_a_number("!=", 0, "probability(lambda k: k != 0)")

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
        return Page("", summaries.overview(self, self._weights))

    def _numeric_outcomes(self, method: str) -> tuple[Any, ...]:
        for outcome in self._weights:
            if not isinstance(outcome, Real):
                raise TypeError(
                    f"{method} needs outcomes that are numbers, and {outcome!r} is not one. "
                    "Turn them into numbers with map() first."
                )
        return self.outcomes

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

    def _tail(self, compare: Callable[[Any, Any], bool], limit: Any, method: str) -> Any:
        if is_several(limit):
            return [self._tail(compare, each, method) for each in limit]
        self._numeric_outcomes(method)
        if not isinstance(limit := arguments.plain_outcome(limit), Real):
            raise TypeError(f"{method}() takes a number, not {limit!r}.")
        return self.probability(lambda outcome: compare(outcome, limit))

    def _moment(self, power: int, method: str) -> Exact:
        outcomes = self._numeric_outcomes(method)
        terms = (arguments.as_typed(x) ** power * self._weights[x] for x in outcomes)
        return Exact(sum(terms), self._total)

    def _lowest_terms(self) -> dict[Any, int]:
        common = gcd(*self._weights.values())
        return {outcome: weight // common for outcome, weight in self._weights.items()}

    def _combine(self, other: Any, combine: Callable[[Any, Any], Any], word: str) -> "Distribution":
        self._numeric_outcomes(f"A {word}")
        if isinstance(other, Real):
            other = weighted({arguments.plain_outcome(other): 1}, word)
        if not isinstance(other, Distribution):
            raise TypeError(
                f"A {word} takes a number or another distribution, not {type(other).__name__}."
            )
        pairs = len(self._weights) * len(other._numeric_outcomes(f"A {word}"))
        digits = self._total.bit_length() * other._total.bit_length()
        if pairs * max(1, digits // 10**6) > MAX_PAIRS:
            raise ValueError(
                f"That {word} has too many pairs of outcomes. The limit is {MAX_PAIRS:,}, "
                "and fewer when the fractions are hundreds of digits long."
            )
        if any(isinstance(outcome, float) for outcome in (*self._weights, *other._weights)):
            combine = partial(_in_decimals, combine)
        weights: Counter[Any] = Counter()
        for mine, my_weight in self._weights.items():
            for theirs, their_weight in other._weights.items():
                weights[combine(mine, theirs)] += my_weight * their_weight
        return weighted(dict(sorted(weights.items())), word)


def weighted(
    weights: Mapping[Any, int], name: str, derivation: Derivation | None = None
) -> Distribution:
    """A distribution from the package's own whole-number weights, already in order."""
    distribution = Distribution.__new__(Distribution)
    distribution._set(weights, name, derivation)
    return distribution


def in_order(outcomes: Iterable[Any]) -> list[Any]:
    """Numbers and pairs go lowest first. Names keep the order that they were given in."""
    outcomes = list(outcomes)
    if not any(isinstance(outcome, str) for outcome in outcomes):
        with suppress(TypeError):
            return sorted(outcomes)
    return outcomes


def weights_of(distribution: Distribution) -> Mapping[Any, int]:
    return distribution._weights


def is_numeric(distribution: Distribution) -> bool:
    return summaries.all_numbers(distribution.outcomes)


def _in_decimals(combine: Callable[[Any, Any], Any], one: Any, other: Any) -> float:
    return float(combine(arguments.as_typed(one), arguments.as_typed(other)))
