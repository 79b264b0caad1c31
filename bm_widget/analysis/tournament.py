"""`Tournament`: the results of a round robin between bots."""

import warnings
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import isinf
from typing import Any, NamedTuple

from bm_widget.analysis.elo import Points, Rating, lead_of
from bm_widget.analysis.study import StudyError, replay_of
from bm_widget.analysis.study_plan import Game, Row, play_games
from bm_widget.analysis.tournament_plan import TournamentPlan
from bm_widget.analysis.workers import ParallelOptions
from bm_widget.core import checks
from bm_widget.core.optional import data_frame
from bm_widget.core.words import counted, listing
from bm_widget.reports.blocks import Bars, Block, Estimated, Rows, Series, Table, Text
from bm_widget.reports.page import Displayable, Page


class Result(NamedTuple):
    """One game. `imperial`, `chaos` and `winner` name bots, and there may be no winner."""

    number: int
    scenario: str
    seed: int
    imperial: str
    chaos: str
    winner: str | None
    reason: str
    turns: int


class Record(NamedTuple):
    """One bot's games against another. An unfinished game counts as a draw."""

    wins: int
    draws: int
    losses: int


class Forfeit(NamedTuple):
    """A game that a bot lost by raising an exception, or by an illegal answer."""

    number: int
    bot: str
    cause: str
    traceback: str


def run_tournament(plan: TournamentPlan, seeds: int, parallel: ParallelOptions) -> "Tournament":
    """`seeds` is the number for each scenario."""
    games_per_round = len(plan.pairings) * len(plan.battles)
    done = play_games(plan, seeds * games_per_round, parallel)
    if done.failure:
        raise StudyError(plan, done.failure, None)
    # After an interrupt, keep only as many games of one pairing or scenario as of any other.
    rows = done.rows[: len(done.rows) - len(done.rows) % games_per_round]
    if not rows:
        raise KeyboardInterrupt
    table = Tournament(plan, rows, len(rows) < seeds * games_per_round)
    if table.interrupted:
        print(f"Interrupted. The tournament holds its first {len(rows):,} games.")
    for line in _forfeit_lines(table):
        warnings.warn(line, stacklevel=3)
    return table


class Tournament(Displayable):
    """The results of `tournament`. It keeps a row for each game, and plays one again when asked."""

    def __init__(self, plan: TournamentPlan, rows: list[Row], interrupted: bool) -> None:
        self._plan, self._rows, self.interrupted = plan, rows, interrupted

    @property
    def n(self) -> int:
        """The games that each pair of bots played in each scenario."""
        return 2 * len(self._rows) // (len(self._plan.pairings) * len(self._plan.battles))

    @property
    def seed(self) -> int:
        return self._plan.seed

    @property
    def games(self) -> list[Result]:
        return [*map(self._result, range(len(self._rows)))]

    def _result(self, number: int) -> Result:
        plan, row = self._plan, self._rows[number]
        names = plan.names_in(number)
        return Result(
            number,
            _name_of(plan, plan.battle_of(number)),
            plan.seed_of(number),
            names["imperial"],
            names["chaos"],
            names.get(row.winner),
            "forfeit" if row.metrics else row.reason or row.winner,
            row.turns,
        )

    @property
    def forfeits(self) -> list[Forfeit]:
        return [
            Forfeit(number, self._plan.names_in(number)[fault.side], fault.cause, fault.traceback)
            for number, row in enumerate(self._rows)
            for fault in row.metrics
        ]

    @cached_property
    def cross_table(self) -> dict[str, dict[str, Record]]:
        """`cross_table[bot][opponent]`, over all the scenarios."""
        counts = Counter((frozenset((g.imperial, g.chaos)), g.winner) for g in self.games)
        return {
            bot: {
                other: Record(*(counts[frozenset((bot, other)), w] for w in (bot, None, other)))
                for other in self._plan.bots
                if other != bot
            }
            for bot in self._plan.bots
        }

    @property
    def anchor(self) -> str:
        """The bot that is rated 0: `greedy` if it played, or else the one in the middle."""
        yardsticks = [name for name, seat in self._plan.bots.items() if seat == "greedy"]
        ranked = sorted(self._plan.bots, key=self._share, reverse=True)
        return yardsticks[0] if yardsticks else ranked[len(ranked) // 2]

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        """Each bot's lead over the `anchor` with its 95% interval, the strongest first."""
        ranked = sorted(self._plan.bots, key=self._share, reverse=True)
        return {bot: self.difference(bot, self.anchor) for bot in ranked}

    def difference(self, bot: str, other: str, level: float = 0.95) -> Rating:
        """How many Elo points `bot` is above `other`."""
        names = [*self._plan.bots]
        first, second = (
            names.index(each if each in names else checks.one_of(each, names, "bot"))
            for each in (bot, other)
        )
        return lead_of(first, second, len(names), self._points_by_seed, level)

    @cached_property
    def _points_by_seed(self) -> list[Points]:
        seeds: dict[int, dict[tuple[int, int], float]] = {}
        index = {name: at for at, name in enumerate(self._plan.bots)}
        for game in self.games:
            points = seeds.setdefault(game.seed, {})
            for bot, other in (game.imperial, game.chaos), (game.chaos, game.imperial):
                taken = 0.5 if game.winner is None else game.winner == bot
                points[index[bot], index[other]] = points.get((index[bot], index[other]), 0) + taken
        return [*seeds.values()]

    def _share(self, bot: str) -> float:
        records = self.cross_table[bot].values()
        return sum(r.wins + r.draws / 2 for r in records) / sum(map(sum, records))

    def replay(self, number: int) -> Game:
        """That game, counting from 0, finished and with its timeline."""
        return replay_of(self._plan, self._rows, number)

    def to_pandas(self) -> Any:
        """A row for each game."""
        return data_frame(self.games).set_index("number").rename_axis("game")

    def _page(self) -> Page:
        names = listing(_name_of(self._plan, at) for at in range(len(self._plan.battles)))
        return Page(f"{names}: a tournament of {len(self._rows):,} games", self._blocks())

    def _blocks(self) -> Iterator[Block]:
        ranked = [*self.ratings]
        shares = [*map(self._share, ranked)]
        labels = [f"{share:.1%}" for share in shares]
        rows: Rows = [
            [bot, "0" if bot == self.anchor else Estimated(str(self.ratings[bot])), label]
            for bot, label in zip(ranked, labels, strict=True)
        ]
        yield Table(["bot", "Elo (95% interval)", "points"], rows)
        yield Text(f"A rating is the lead over {self.anchor}. The seed is {self.seed}.")
        if any(isinf(rating.low) or isinf(rating.high) for rating in self.ratings.values()):
            yield Text("After a clean sweep, the games show only the least that the gap can be.")
        records: Rows = [
            [bot, *("-".join(map(str, self.cross_table[bot].get(other, ()))) for other in ranked)]
            for bot in ranked
        ]
        yield Table(["wins-draws-losses of", *(f"against {bot}" for bot in ranked)], records)
        if unfinished := sum(row.winner == "unfinished" for row in self._rows):
            yield Text(f"The draws include {counted(unfinished, 'unfinished game')}.")
        if self.interrupted:
            yield Text("It was interrupted before all its games were played.")
        yield from map(Text, _forfeit_lines(self))
        points = [Series("points", shares, labels, estimate=True)]
        yield Bars("Each bot's share of the points", "bot", ranked, points, horizontal=True)


def _name_of(plan: TournamentPlan, battle: int) -> str:
    return plan.battles[battle].opening.config.scenario.name or f"Scenario {battle + 1}"


def _forfeit_lines(table: Tournament) -> Iterator[str]:
    forfeits = table.forfeits
    for bot, count in Counter(each.bot for each in forfeits).items():
        first = next(each for each in forfeits if each.bot == bot)
        games = counted(count, "game")
        yield f"The bot {bot!r} forfeited {games}, first game {first.number}. {first.cause}"
