"""`Review`: how each side's chance of winning changed in a game, and in which turns."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from bm_widget.analysis.rollouts import STAGES, Point, RolloutAnalysis
from bm_widget.core import checks
from bm_widget.core.events import CardTurned, Event
from bm_widget.core.optional import data_frame
from bm_widget.core.units import SIDES
from bm_widget.probability.intervals import Difference, Rate, difference_of, rate_of
from bm_widget.reports.blocks import Block, Estimated, Rows, Table, Text, WinRateChart
from bm_widget.reports.page import Displayable, Page

MAX_SWINGS = 3
NO_SWING = "No one turn swung the battle by more than these games can tell from chance."
METHOD = "Each chance is the share of {} games that greedy won, playing both sides from there."
SWING_KEY = (
    "An orange line marks a swing. Each swing is measured again on {} fresh games, "
    "so its size can differ from the step in the chart."
)


class Swing(NamedTuple):
    """A turn that raised a side's chance by `change`, mostly by "dice", "cards" or a "decision"."""

    turn: int
    side: str
    change: Difference
    cause: str
    text: str


class Review(Displayable):
    """Each side's chance at the start of each turn, if greedy played both sides from there."""

    def __init__(self, rollouts: RolloutAnalysis, show: Callable[[int], Any] | None = None) -> None:
        self._rollouts, self._show = rollouts, show

    @property
    def turns(self) -> list[int]:
        """The last is the turn after the battle's end, if it has ended."""
        return [point.turn for point in self._rollouts.wins if not point.stage]

    def chance(self, side: str, turn: int) -> Rate:
        """With its 95% interval, which has no width once the battle is over."""
        side = checks.one_of(side, SIDES, "side")
        turn = checks.whole_number(turn, "the turn", self.turns[0], self.turns[-1])
        rate = rate_of(_won(self._rollouts.wins[Point(turn)], side), 0.95)
        is_over = self._rollouts.turns[turn][0].outcome
        return Rate(rate.value, rate.value, rate.value, rate.level) if is_over else rate

    @property
    def swings(self) -> list[Swing]:
        """The few turns with the largest changes that are statistically significant, in order."""
        wins = self._rollouts.wins
        turns = [point.turn for point in wins if point.stage == STAGES[-1]]
        found = [swing for swing in map(self._swing, turns) if swing.change.low > 0]
        return sorted(sorted(found, key=lambda swing: -swing.change.value)[:MAX_SWINGS])

    def _swing(self, turn: int) -> Swing:
        counts = [self._rollouts.wins[Point(turn, stage)] for stage in STAGES]
        shares = {side: [each[side] / each.total() for each in counts] for side in SIDES}
        side = max(SIDES, key=lambda side: shares[side][-1] - shares[side][0])
        opening, card, decisions, ending = shares[side]
        causes = {"cards": card - opening, "decision": decisions - card, "dice": 0.0}
        causes["dice" if self._rollouts.rolled(turn) else "cards"] += ending - decisions
        change = difference_of(_won(counts[0], side), _won(counts[-1], side), False, 0.95)
        cause = max(causes, key=causes.__getitem__)
        cards = self._rollouts.cards_in(turn) if cause == "cards" else []
        events = cards or self._rollouts.damage_in(turn) or self._rollouts.events[turn][-2:]
        return Swing(turn, side, change, cause, " ".join(map(_line, events[:3])))

    def board(self, turn: int | Swing) -> Any:
        """A board of the game, with its timeline at the start of that turn."""
        assert self._show
        return self._show(turn.turn if isinstance(turn, Swing) else turn)

    def to_pandas(self) -> Any:
        """A row for each turn, with each side's chance and its interval."""
        columns = {
            f"{side}{suffix}": [getattr(self.chance(side, turn), end) for turn in self.turns]
            for side in SIDES
            for suffix, end in {"": "value", "_low": "low", "_high": "high"}.items()
        }
        return data_frame(columns, index=self.turns).rename_axis("turn")

    def _page(self) -> Page:
        return Page("", _blocks(self))


def chart_of(review: Review, swings: list[Swing]) -> WinRateChart:
    turns = review.turns
    rates = {side: [review.chance(side, turn) for turn in turns] for side in SIDES}
    return WinRateChart(
        "The chance of winning as each turn opened, with 95% intervals",
        "turn",
        [*map(str, turns)],
        {side: [(each.low, each.value, each.high) for each in rates[side]] for side in SIDES},
        review._rollouts.names,
        [at / max(1, len(turns) - 1) for at in range(len(turns))],
        [turns.index(swing.turn) for swing in swings],
    )


def _blocks(review: Review) -> Iterator[Block]:
    yield chart_of(review, review.swings)
    rows: Rows = [
        [str(each.turn), review._rollouts.names[each.side], Estimated(str(each.change)), each.cause]
        for each in review.swings
    ]
    yield Table(["turn", "to", "swing", "by"], rows) if rows else Text(NO_SWING)
    yield from (Text(f"Turn {each.turn}: {each.text}") for each in review.swings)
    yield Text(METHOD.format(review._rollouts.games))
    if rows:
        yield Text(SWING_KEY.format(review._rollouts.fresh_games))


def _line(event: Event) -> str:
    if isinstance(event, CardTurned):
        gets = event.names[event.side].does("get")
        return f'{gets} the card "{event.names.card(event.card)}".'
    return str(event)


def _won(wins: Counter[str], side: str) -> list[bool]:
    return [winner == side for winner in wins.elements()]
