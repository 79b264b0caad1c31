"""Plans as the decision tree that a pupil would draw."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from bm_widget.core.side_names import SideName
from bm_widget.core.words import listing
from bm_widget.probability.exact import decimal, percent
from bm_widget.reports.blocks import Answer, Branch, Inline, Math
from bm_widget.search.goals import Number
from bm_widget.search.plans import Plan, Way

MOST_ROWS = 45  # One side of paper. A larger tree is cut short, and shows the values at the cuts.
_MOST_ALTERNATIVES = 3
_LONGEST_FRACTION = 10**20


class DecisionTree:
    """Draws the plans that `side` has for one goal."""

    def __init__(self, goal: str, side: str, names: Mapping[str, SideName]) -> None:
        self._goal, self._side, self._names = goal, side, names
        self._merged: dict[Plan, Plan] = {}
        self._by_shape: dict[Hashable, int] = {}
        self._shapes: dict[Plan, int] = {}

    def branches(self, plans: Sequence[Plan]) -> list[Branch]:
        """One branch for each plan, as deep as fits."""
        depth, drawn = 1, [self._choice(plan, 1) for plan in plans]
        while True:
            deeper = [self._choice(plan, depth + 1) for plan in plans]
            if not _rows(drawn) < _rows(deeper) <= MOST_ROWS:
                return drawn
            depth, drawn = depth + 1, deeper

    def worth(self, value: Number) -> Inline:
        """A value as a fraction, with its percentage or decimal."""
        exact = Fraction(value)
        if exact.denominator == 1:
            return Math(str(exact))
        rounded = percent(exact, 1) if self._goal == "win" else decimal(exact, 3)
        if exact.denominator > _LONGEST_FRACTION:
            return f"about {rounded}"
        return Math(str(exact)), f" ({rounded})"

    def _choice(self, plan: Plan, depth: int) -> Branch:
        """The actions up to the next chance, and `depth` levels of chances under them."""
        actions, ways = [self._action(plan)], self._ways(plan)
        while len(ways) == 1 and (plan := self._simplified(ways[0].then)).ways:
            actions.append(self._action(plan))
            ways = plan.ways
        chances = [self._chance(way, depth) for way in ways] if len(ways) > 1 else []
        words = ", then ".join(filter(None, actions)) or "the next turn begins"
        return Branch("", words, Answer(self.worth(plan.value)), chances)

    def _chance(self, way: Way, depth: int) -> Branch:
        chance, then = Answer(Math(str(way.chance))), way.then
        if not then.ways:
            return Branch(chance, way.words, self._ending(then.value))
        if depth == 1:
            return Branch(chance, way.words, (self.worth(then.value), " with the best play"))
        return Branch(chance, way.words, "", [self._choice(then, depth - 1)])

    def _ending(self, value: Number) -> Inline:
        if self._goal == "win":
            return "a win, worth 1" if value else "no win, worth 0"
        return "worth ", self.worth(value)

    def _action(self, plan: Plan) -> str:
        if plan.action is None or plan.side == self._side:
            return plan.action or ""
        return f"{plan.action} (by {self._names[plan.side]})"

    def _simplified(self, plan: Plan) -> Plan:
        """The plan with its equal branches merged. If its result is certain, it is an ending."""
        if plan not in self._merged:
            ways = self._ways(plan)
            is_certain = len(ways) == 1 and not ways[0].then.ways
            simple = (
                Plan(plan.value) if is_certain else Plan(plan.value, plan.side, plan.action, ways)
            )
            outline = frozenset((way.chance, self._shapes[way.then]) for way in simple.ways)
            shape = simple.value, simple.action, outline
            self._shapes[simple] = self._by_shape.setdefault(shape, len(self._by_shape))
            self._merged[plan] = self._merged[simple] = simple
        return self._merged[plan]

    def _ways(self, plan: Plan) -> Sequence[Way]:
        """Its ways, best first, with those that go on alike made one."""
        alike: dict[int, list[Way]] = {}
        for chance, words, then in plan.ways:
            simple = self._simplified(then)
            alike.setdefault(self._shapes[simple], []).append(Way(chance, words, simple))
        merged = [
            Way(sum((way.chance for way in ways), Fraction(0)), _either(ways), ways[0].then)
            for ways in alike.values()
        ]
        return sorted(merged, key=lambda way: -way.then.value)


def _either(ways: Sequence[Way]) -> str:
    words = [*dict.fromkeys(way.words or "nothing happens" for way in ways)]
    if (more := len(words) - _MOST_ALTERNATIVES) > 1:
        words[_MOST_ALTERNATIVES:] = [f"one of {more} more"]
    return "; or ".join(words) if any("," in each for each in words) else listing(words, "or")


def _rows(branches: Sequence[Branch]) -> int:
    return sum(1 + _rows(branch.branches) for branch in branches)
