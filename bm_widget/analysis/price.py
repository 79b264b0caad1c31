"""`Price`: what a kind of unit is worth in points, as `price` gives it."""

from collections.abc import Iterator, Sequence
from math import inf, nan
from statistics import fmean

from bm_widget.analysis.margin import Margin
from bm_widget.analysis.price_plan import VERSIONS, PricePlan
from bm_widget.analysis.study import StudyError, describe_players
from bm_widget.analysis.study_plan import Row, play_games
from bm_widget.analysis.workers import ParallelOptions
from bm_widget.core.side_names import SideName
from bm_widget.core.words import counted
from bm_widget.probability.deck import cards_for
from bm_widget.probability.intervals import PointEstimate, mean_interval, rate_of, ratio_interval
from bm_widget.reports.blocks import Bars, Block, Estimated, Inline, Rows, Series, Table, Text
from bm_widget.reports.page import Displayable, Page

# With fewer rounds, a mean is too far from normal for its interval to be trusted.
MIN_ROUNDS = 20
# A side that wins more of its games than this has little left to gain from a better unit.
MAX_WIN_RATE = 0.95


def run_price(plan: PricePlan, rounds: int, level: float, parallel: ParallelOptions) -> "Price":
    done = play_games(plan, VERSIONS * rounds, parallel)
    if done.failure:
        raise StudyError(plan, done.failure, None)
    if (finished := len(done.rows) // VERSIONS) < MIN_ROUNDS:
        raise KeyboardInterrupt
    if finished < rounds:
        print(f"Interrupted. The price is from the first {finished:,} of its {rounds:,} rounds.")
    return Price(plan, done.rows[: VERSIONS * finished], rounds, level)


class Price(PointEstimate, Displayable):
    """What `kind` is worth, in points on the scale on which `like` costs what it costs.

    The true figure lies from `low` to `high`, with confidence `level`. If the games cannot tell,
    `value` is NaN, at least one end is infinite, and `doubt` says why.
    """

    def __init__(self, plan: PricePlan, rows: Sequence[Row], wanted: int, level: float) -> None:
        self.kind, self.like, self.seed, self.level = plan.kind, plan.like, plan.seed, level
        self.n = len(rows) // VERSIONS
        self.interrupted = self.n < wanted
        self._plan, self._rows = plan, rows
        units = plan.versions[0].rules.units
        self._side = SideName(plan.versions[0].rules.sides[plan.side])
        self._cost: int = units[self.like]["points"]
        versions = [rows[version::VERSIONS] for version in range(VERSIONS)]
        self._wins = [rate_of([r.winner == plan.side for r in each], level) for each in versions]
        self._margins: list[list[Margin]] = [[r.metrics[0] for r in each] for each in versions]
        self.value, self.low, self.high, self.doubt = self._estimate(units[self.kind]["points"])

    def _estimate(self, guess: int) -> tuple[float, float, float, str]:
        """Solve price / cost = what the kind adds to the margin / what `like` adds.

        The kind's own survivors are part of the margin, and are valued at the price being solved
        for. With `guess` as their points in the games, the equation is

            price / cost = (kind − none + (price − guess) × survivors) / (like − none)
        """
        cost = self._cost
        leads, scales = [], []  # Rearranged, it is: price − cost = mean lead / mean scale.
        for none, like, kind in zip(*self._margins, strict=True):
            survivors = kind.survivors - none.survivors
            leads.append(kind.points - like.points + (cost - guess) * survivors)
            # Rounded, so that where no unit does anything the scale is exactly 0.
            scales.append(round((like.points - none.points) / cost - survivors, 9))
        if self._wins[-1].value > MAX_WIN_RATE:
            doubt = (
                f"With the {self.kind}, {self._side.does('win')} nearly every game, so a better "
                "unit could do little better. Use a scenario in which that side is weaker."
            )
        elif (extra := ratio_interval(leads, scales, self.level)) is None:
            doubt = (
                f"The {self.like} made too little difference to measure the {self.kind} against. "
                "Raise n, or give like= a kind that matters more in this battle."
            )
        else:
            return cost + extra[0], cost + extra[1], cost + extra[2], ""
        low, high = mean_interval(leads, self.level)
        return nan, cost if low > 0 else -inf, cost if high < 0 else inf, doubt

    def __str__(self) -> str:
        if not self.doubt:
            return f"{self.value:.1f} points ({self.low:.1f} to {self.high:.1f})"
        if self.low == self._cost or self.high == self._cost:
            return f"{'more' if self.high == inf else 'less'} than {counted(self._cost, 'point')}"
        return "unknown"

    def _page(self) -> Page:
        return Page(f"The price of the {self.kind}", self._blocks())

    def _blocks(self) -> Iterator[Block]:
        plan, level = self._plan, f"{100 * self.level:g}%"
        scale = f"if one unit of {self.like} costs {self._cost}"
        if self.doubt:
            known = "" if str(self) == "unknown" else f", except that it is {self} {scale}"
            yield Text(f"These games cannot tell the price{known}. {self.doubt}")
        else:
            yield Text("One unit is worth ", Estimated(str(self)), f", {scale}.")
        names, won_by = ["no unit", self.like, self.kind], f"won by {self._side}"
        rows: Rows = [
            [name, cards, Estimated(str(wins)), Estimated(f"{fmean(m.points for m in each):+.1f}")]
            for name, cards, wins, each in zip(
                names, self._cards(), self._wins, self._margins, strict=True
            )
        ]
        header = [f"in {counted(plan.places, 'place')}", "Battle cards", won_by, "mean margin"]
        yield Table(header, rows)
        if plan.borrows_cards:
            yield Text(f"No card shows the {self.kind}, so those of the {self.like} were used.")
        yield Text(
            f"Each row is {self.n:,} games of {plan.versions[0].name or 'the scenario'}, "
            f"{describe_players(plan)}, with the seed {self.seed}. The intervals are at {level}. "
            "The price depends on the battle, on the players, and on how many cards each kind has."
        )
        shares = [wins.value for wins in self._wins]
        won = Series(won_by, shares, [f"{share:.0%}" for share in shares], estimate=True)
        yield Bars("Games won, with each in the same places", "", names, [won], (), True)

    def _cards(self) -> list[Inline]:
        if self._plan.openings[-1].config.hooks.take_turn:
            return [""] * VERSIONS
        cards: list[Inline] = [""]
        for name, opening in zip((self.like, self.kind), self._plan.openings[1:], strict=True):
            rules = opening.config.ruleset
            cards.append(str(cards_for([rules.kind(name, self._plan.side)], rules.deck, rules)))
        return cards
