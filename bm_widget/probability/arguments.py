"""Reading a learner's arguments, with errors that guess what was meant."""

from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

from bm_widget.core import checks
from bm_widget.probability.exact import intended

MAX_DICE = 1_000
MAX_ROLLS = 10_000_000
MAX_PAIRS = 2_000_000
MAX_JOINT = 100_000

OTHER_NAMES = {
    "pdf": "pmf(k): a density is for a continuous quantity, and these outcomes are separate",
    "prob": "pmf(k) for one outcome, or probability(test) for an event",
    "expectation": "mean()",
    "expected_value": "mean()",
    "average": "mean()",
    "variance": "var()",
    "sd": "std()",
    "stdev": "std()",
    "sum": "sum_of(n) for n rolls added up",
    "highest": "highest_of(n) for the highest of n rolls",
    "max": "highest_of(n) for the highest of n rolls",
    "lowest": "lowest_of(n) for the lowest of n rolls",
    "min": "lowest_of(n) for the lowest of n rolls",
    "posterior": "update(likelihood)",
    "quantile": "ppf(q)",
    "sample": "rvs(n) for a list of rolls, or simulate(n) to compare them with the exact chances",
    "roll": "rvs(n) for a list of rolls, or simulate(n) to compare them with the exact chances",
}


def count_of(value: Any, things: str, low: int, high: int) -> int:
    """A whole number of `things`, from `low` to `high`."""
    value = plain_outcome(value)
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool) and value >= 0:
        if value > high:
            raise ValueError(f"The limit is {high:,} {things}, and {value} is past it.")
        if value != (whole := int(value)):
            guess = f"Did you mean {whole} or {whole + 1}?"
            raise ValueError(f"There cannot be {value} {things}: the number must be whole. {guess}")
        value = whole  # 1e6 is a natural way to write a million.
    return checks.whole_number(value, f"the number of {things}", low, high)


def percent_hint(value: object) -> str:
    """Advice for a percentage given where a chance from 0 to 1 belongs."""
    if isinstance(value, Real) and 1 < float(value) <= 100:
        return f" Did you mean {float(value) / 100:g}?"
    return ""


def read_weight(value: Any, outcome: object) -> Fraction:
    value = plain_outcome(value)
    if not isinstance(value, int | float | Fraction) or not 0 <= value < float("inf"):
        raise ValueError(f"The weight of {outcome!r} should be a number from 0 up, not {value!r}.")
    return Fraction(intended(value))


def read_likelihoods(likelihood: Any, cases: Collection[Any]) -> dict[Any, Fraction]:
    """The chance of the evidence in each case, from a function of the case or a dict."""
    if isinstance(likelihood, Mapping):
        if missing := [case for case in cases if case not in likelihood]:
            raise ValueError(f"update() needs the chance of the evidence for {missing[0]!r} too.")
        likelihood = likelihood.__getitem__
    elif not callable(likelihood):
        raise TypeError(
            "update() takes the chance of the evidence in each case, as a dict or a function, "
            f"not {type(likelihood).__name__}."
        )
    chance_in, found = of_outcome(likelihood, cases, "update"), {}
    for case in cases:
        value = plain_outcome(chance_in(case))
        if hasattr(value, "pmf"):
            raise TypeError(
                f"The likelihood of {case!r} is a whole distribution. "
                "Give the chance of what was seen, as in .pmf(2)."
            )
        if not isinstance(value, int | float | Fraction) or not 0 <= value <= 1:
            raise ValueError(
                f"The likelihood of {case!r} should be a chance from 0 to 1, not {value!r}."
                + percent_hint(value)
            )
        found[case] = Fraction(intended(value))
    if not any(found.values()):
        raise ValueError("That evidence is impossible in every case, so nothing can be updated.")
    return found


def plain_outcome(value: Any) -> Any:
    """A NumPy number as the Python number that it stands for."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def from_pandas(given: Any, is_outcome: Callable[[Any], bool] = lambda value: True) -> Any:
    """A Series as a dict of counts or a list of values. Anything else as it stands."""
    if hasattr(given, "columns"):
        raise ValueError('That is a whole table. Pick one column, as in table["hits"].')
    if not hasattr(given, "value_counts") or not hasattr(given, "to_dict"):
        return given
    may_be_row_numbers = given.index.name is None and given.index.dtype.kind == "i"
    if given.name in ("count", "proportion"):  # The names that value_counts() gives.
        if may_be_row_numbers and not _is_ordered_as_value_counts(given):
            raise ValueError(
                f"That {given.name!r} column may have row numbers in place of outcomes. Give the "
                f'outcomes too, as in table.set_index("hits")["{given.name}"]. If its index does '
                "hold the outcomes, add .to_dict(); if its values are the outcomes, add .tolist()."
            )
        return given.to_dict()
    if may_be_row_numbers and (_is_column(given) or not all(map(is_outcome, given.index))):
        return given.tolist()
    raise ValueError(
        "That Series has an index of its own, so it could be read two ways. If it holds a count "
        "for each outcome, add .to_dict(); if it holds the outcomes themselves, add .tolist()."
    )


def _has_default_index(series: Any) -> bool:
    """A RangeIndex from 0. value_counts() gives a plain Index, even of the same numbers."""
    return hasattr(series.index, "step") and (series.index.start, series.index.step) == (0, 1)


def _is_ordered_as_value_counts(series: Any) -> bool:
    """A table's column keeps its row numbers, which sorting by another column shuffles."""
    in_order = series.is_monotonic_decreasing or series.is_monotonic_increasing
    return not _has_default_index(series) and (in_order or series.index.is_monotonic_increasing)


def _is_column(series: Any) -> bool:
    """Whether it holds values, perhaps with rows dropped, and not a dict's weights."""
    if series.name is not None or _has_default_index(series) or not series.index.is_unique:
        return True
    # Whole numbers that had gaps among them are left as floats, or as pandas' own "Int64".
    if series.dtype.kind == "f":
        return bool((series.dropna() % 1 == 0).all())
    return series.dtype.kind == "O" or hasattr(series.dtype, "na_value")


def as_typed(number: Any) -> Any:
    """A float as the decimal that it prints as, so that 0.1 + 0.2 is 0.3."""
    return Fraction(str(number)) if isinstance(number, float) else number


def is_several(value: object) -> bool:
    return (
        isinstance(value, Iterable)
        and not isinstance(value, str | Mapping)
        and getattr(value, "ndim", 1) > 0
    )


def of_outcome(function: Any, outcomes: Iterable[Any], method: str) -> Callable[[Any], Any]:
    """`function` of one outcome. It may take the parts of a pair as separate arguments."""
    if not callable(function):
        raise TypeError(
            f"{method}() takes a function of the outcome, not {function!r}. "
            f"Try {method}(lambda x: x == {function!r})."
        )
    code = getattr(function, "__code__", None)
    needed = (
        code.co_argcount - len(function.__defaults__ or ()) - hasattr(function, "__self__")
        if code
        else 1
    )
    if needed > 1 and all(isinstance(outcome, tuple) for outcome in outcomes):
        return lambda outcome: function(*outcome)
    of_one: Callable[[Any], Any] = function
    return of_one
