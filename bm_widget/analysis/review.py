"""`Review`: how each side's chance of winning changed in a game, and in which turns."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from bm_widget.analysis.chance_curve import ChanceCurve
from bm_widget.analysis.swings import Swing, SwingSearch
from bm_widget.core import checks
from bm_widget.core.optional import data_frame
from bm_widget.core.units import SIDES
from bm_widget.probability.intervals import Rate, rate_of
from bm_widget.reports.blocks import Block, Estimated, Rows, Table, Text, WinRateChart
from bm_widget.reports.page import Displayable, Page

# A turn with this many games of its own needs no help from its neighbours.
ENOUGH_GAMES = 400
NO_SWING = "No one turn swung the battle by more than these games can tell from chance."
METHOD = (
    "Each chance is for greedy playing both sides from there. It is estimated from the games "
    "played on from that turn and those near it: {:,} games in all."
)
SWING_KEY = (
    "An orange line marks a swing. Each swing is measured on {} fresh games from each end of its "
    "turn, so its size can differ from the step in the chart."
)


class Review(Displayable):
    """Each side's chance at the start of each turn, if greedy played both sides from there."""

    def __init__(self, search: SwingSearch, show: Callable[[int], Any] | None = None) -> None:
        self._search, self._show = search, show

    @property
    def turns(self) -> list[int]:
        """The last is the turn after the battle's end, if it has ended."""
        return [*self._search.turns]

    def chance(self, side: str, turn: int) -> Rate:
        """With its 95% interval, which has no width once the battle is over."""
        side, turns = checks.one_of(side, SIDES, "side"), self._search.turns
        turn = checks.whole_number(turn, "the turn", turns[0], turns[-1])
        if outcome := self._search.rollouts.turns[turn][0].outcome:
            won = float(outcome.winner == side)
            return Rate(won, won, won, 0.95)
        if (own := self._search.from_start_of(turn)).games >= ENOUGH_GAMES:
            return rate_of(own.won(side), 0.95)
        return self._curves[side].chance(turns.index(turn))

    @cached_property
    def _curves(self) -> dict[str, ChanceCurve]:
        return {side: self._search.curve(side) for side in SIDES}

    @property
    def swings(self) -> list[Swing]:
        """The few turns with the largest changes that are statistically significant, in order."""
        return [*self._search.swings]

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


def chart_of(review: Review) -> WinRateChart:
    turns = review.turns
    rates = {side: [review.chance(side, turn) for turn in turns] for side in SIDES}
    return WinRateChart(
        "The chance of winning as each turn opened, with 95% intervals",
        "turn",
        [*map(str, turns)],
        {side: [(each.low, each.value, each.high) for each in rates[side]] for side in SIDES},
        review._search.rollouts.names,
        [at / max(1, len(turns) - 1) for at in range(len(turns))],
        [turns.index(swing.turn) for swing in review.swings],
    )


def text_of(swing: Swing, review: Review) -> str:
    """What happened in the turn, and any action that would have been better."""
    if not (better := swing.better):
        return swing.text
    name = review._search.rollouts.names[better.side]
    return (
        f'{swing.text} "{better.action}" was better than "{better.played}": with greedy playing '
        f"on, it changes {name.possessive} chance by about {better.gain}."
    ).strip()


def method_of(review: Review) -> str:
    search = review._search
    return METHOD.format(sum(search.from_start_of(turn).games for turn in search.turns))


def _blocks(review: Review) -> Iterator[Block]:
    yield chart_of(review)
    names = review._search.rollouts.names
    rows: Rows = [
        [str(each.turn), names[each.side], Estimated(str(each.change)), each.cause]
        for each in review.swings
    ]
    yield Table(["turn", "to", "swing", "by"], rows) if rows else Text(NO_SWING)
    yield from (Text(f"Turn {each.turn}: {text_of(each, review)}") for each in review.swings)
    yield Text(method_of(review))
    if rows:
        yield Text(SWING_KEY.format(review._search.fresh_games))
