"""The search for a game's swings, which spends its games where the chances move."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple

from bm_widget.analysis.chance_curve import ChanceCurve
from bm_widget.analysis.rollouts import Point, Results, Rollouts, Task
from bm_widget.core.actions import Action
from bm_widget.core.events import CardTurned, Event
from bm_widget.core.units import SIDES, enemy_of
from bm_widget.probability.intervals import Difference, difference_of

MAX_SWINGS = 3
# What may have been spent by the end of each stage, in multiples of `n` whole battles.
SURVEY_BUDGET, SEARCH_BUDGET, SWINGS_BUDGET, CAUSES_BUDGET, BUDGET = 3.0, 7.0, 15.0, 16.5, 18.0
SEARCH_ROUNDS, TURNS_PER_ROUND = 8, 2
# A turn is measured only if it is this likely to be a large change.
LEAST_LIKELIHOOD = 0.04
GAMES_PER_TASK = 4

Rounds = Iterator[list[Task]]


class BetterAction(NamedTuple):
    """`action` in place of `played` would have raised that side's chance by `gain`."""

    side: str
    action: Action
    played: Action
    gain: Difference


class Swing(NamedTuple):
    """A turn that raised a side's chance by `change`, mostly by "dice", "cards" or a "decision"."""

    turn: int
    side: str
    change: Difference
    cause: str
    text: str
    better: BetterAction | None = None


class SwingSearch:
    """Play every task of one of the `rounds`, and `note` its results, before taking the next."""

    def __init__(self, rollouts: Rollouts, n: int) -> None:
        self.rollouts, self.n, self.fresh_games = rollouts, n, 2 * n
        self.turns = [*rollouts.turns]
        self.swings: list[Swing] = []
        self.stage = "survey"
        self.results: dict[Point, Results] = {}
        self._departures = {turn: rollouts.departures(turn) for turn in self.turns}
        self._leads = [*map(rollouts.lead, self.turns)]

    def note(self, task: Task, results: Results) -> None:
        self.results[task.point] = self._at(task.point) + results

    def rounds(self) -> Rounds:
        yield from self._survey()
        self.stage = "search"
        yield from self._search()
        self.stage = "measure"
        turns = self._candidates()
        yield self._tasks({Point(t + end): self.fresh_games for t in turns for end in (0, 1)})
        found = sorted(map(self._change, turns), key=lambda swing: -swing.change.value)
        found = sorted([swing for swing in found if swing.change.low > 0][:MAX_SWINGS])
        stages = {swing.turn: self._stages(swing.turn) for swing in found}
        budget = CAUSES_BUDGET if any(map(self._departures.get, stages)) else BUDGET
        within = [point for turn in stages for point in stages[turn] if point.turn == turn]
        yield self._measure(within, budget)
        self.swings = [self._explained(swing, stages[swing.turn]) for swing in found]
        yield from self._find_better()

    def from_start_of(self, turn: int) -> Results:
        return self._at(Point(turn)) + self._at(Point(turn, fresh=False))

    def curve(self, side: str, draws: float = 0.0) -> ChanceCurve:
        """`draws` is what a game that nobody won counts for."""
        played = [*map(self.from_start_of, self.turns)]
        won = [each.winners[side] + draws * each.winners[""] for each in played]
        leads = self._leads if side == "imperial" else [-lead for lead in self._leads]
        scores = [(w, each.games - w) for w, each in zip(won, played, strict=True)]
        departures = {
            at: 1 if found[0].side == side else -1
            for at, found in enumerate(self._departures.values())
            if found
        }
        return ChanceCurve(leads, scores, departures)

    @property
    def progress(self) -> float:
        """From 0 to nearly 1. The last stages may turn out to have nothing to do."""
        is_known = self.from_start_of(self.turns[0]).games
        return min(0.99, self._spent() / BUDGET) if is_known else 0.0

    # Finding the turns.

    def _survey(self) -> Rounds:
        """A few games from every turn, or from every few turns of a long game."""
        first, *middle, last = self.turns
        yield self._sample({first: ceil(self.n / 4), last: ceil(self.n / 4)})
        sparse = middle[:: ceil(len(middle) / self.n) or 1]
        for _ in range(4):
            room = self.n * (SURVEY_BUDGET - self._spent())
            if room > 0 and sparse:
                games = min(ceil(self.n / 8), ceil(room / 2 / sum(map(self._cost, sparse))))
                yield self._sample(dict.fromkeys(sparse, games))

    def _search(self) -> Rounds:
        """More games on each side of the turns that may or may not be large changes."""
        for rounds_left in range(SEARCH_ROUNDS, 0, -1):
            likely = self._large_changes()

            def doubt(turn: int, likely: Mapping[int, float] = likely) -> float:
                fewest = min(self.from_start_of(turn + end).games for end in (0, 1))
                return likely[turn] * (1 - likely[turn]) / (1 + fewest / self.n)

            picked = sorted(likely, key=doubt)[-TURNS_PER_ROUND:]
            turns = sorted({turn + end for turn in picked for end in (0, 1)})
            room = self.n * (SEARCH_BUDGET - self._spent()) / rounds_left
            games = min(ceil(self.n / 2), int(room / sum(map(self._cost, turns))))
            yield self._sample(dict.fromkeys(turns, games))

    def _candidates(self) -> list[int]:
        """The likeliest turns that there are games enough to measure."""
        likely, picked = self._large_changes(), list[int]()
        room = self.n * (SWINGS_BUDGET - self._spent()) / self.fresh_games
        for turn in sorted(likely, key=lambda turn: -likely[turn])[: MAX_SWINGS + 2]:
            ends = {each + end for each in (*picked, turn) for end in (0, 1)}
            if likely[turn] > LEAST_LIKELIHOOD and sum(map(self._cost, ends)) <= room:
                picked.append(turn)
        return picked

    def _large_changes(self) -> dict[int, float]:
        return dict(zip(self.turns, self.curve("imperial", 0.5).large_changes(), strict=False))

    def _change(self, turn: int) -> Swing:
        before, after = self._at(Point(turn)), self._at(Point(turn + 1))
        side = max(SIDES, key=lambda side: after.share(side) - before.share(side))
        return Swing(turn, side, self._gain(side, Point(turn), Point(turn + 1)), "", "")

    # Explaining them.

    def _stages(self, turn: int) -> list[Point]:
        """The points after a turn's card, its decisions and its dice, which tell causes apart."""
        rollouts = self.rollouts
        card, dice = rollouts.after_card(turn), rollouts.after_dice(turn)
        if self._departures[turn]:
            return [card, rollouts.after_decisions(turn), dice]
        return [card, card, dice] if rollouts.rolled(turn) else [dice] * 3

    def _explained(self, swing: Swing, stages: list[Point]) -> Swing:
        turn, rollouts = swing.turn, self.rollouts
        points = Point(turn), *stages, Point(turn + 1)
        opening, card, decisions, dice, ending = (self._at(p).share(swing.side) for p in points)
        causes = {"cards": card - opening, "decision": decisions - card, "dice": 0.0}
        causes["dice" if rollouts.rolled(turn) else "cards"] += dice - decisions
        cause = max(causes, key=causes.__getitem__)
        if ending - dice > causes[cause]:  # Only a resignation comes after the dice.
            name = rollouts.names[enemy_of(swing.side)]
            return swing._replace(cause="decision", text=f"{name} resigned.")
        cards = rollouts.cards_in(turn) if cause == "cards" else []
        events = cards or rollouts.damage_in(turn) or rollouts.events[turn][-2:]
        return swing._replace(cause=cause, text=" ".join(map(_line, events[:3])))

    def _find_better(self) -> Rounds:
        """For the costliest decision, preferring one of the side that lost the battle."""
        outcome = self.rollouts.engine.context.state.outcome
        winner = outcome and outcome.winner
        decided = [swing for swing in self.swings if swing.cause == "decision"]
        for swing in sorted(decided, key=lambda s: (s.side == winner, s.change.value))[-1:]:
            side = enemy_of(swing.side)
            own = [each for each in self._departures[swing.turn] if each.side == side]
            if len(own) > 1:
                trials = {each: [p._replace(fresh=False) for p in each[1:]] for each in own}
                halfway = (self._spent() + BUDGET) / 2
                yield self._measure([p for pair in trials.values() for p in pair], halfway)
                own = [max(own, key=lambda each: self._gain(side, *trials[each]).value)]
            for _, played, greedy in own:
                yield self._measure([played, greedy], BUDGET)
                if (gain := self._gain(side, played, greedy)).low > 0:
                    better = BetterAction(side, greedy.actions[0], played.actions[0], gain)
                    self.swings[self.swings.index(swing)] = swing._replace(better=better)

    # Counting games.

    def _at(self, point: Point) -> Results:
        return self.results.get(point) or Results()

    def _gain(self, side: str, before: Point, after: Point) -> Difference:
        return difference_of(self._at(before).won(side), self._at(after).won(side), False, 0.95)

    def _sample(self, games: Mapping[int, int]) -> list[Task]:
        """That many more games from the start of each turn."""
        points = {Point(turn, fresh=False): more for turn, more in games.items()}
        return self._tasks({point: self._at(point).games + more for point, more in points.items()})

    def _measure(self, points: list[Point], budget: float) -> list[Task]:
        """As many games from each point as the budget allows, but at least a share of `n`."""
        distinct = dict.fromkeys(points)
        cost = sum(self._cost(point.turn) for point in distinct)
        affordable = int(self.n * (budget - self._spent()) / (cost or 1))
        games = min(self.fresh_games, max(affordable, ceil(self.n / max(2, len(distinct) / 3))))
        return self._tasks(dict.fromkeys(distinct, games))

    def _tasks(self, totals: Mapping[Point, int]) -> list[Task]:
        """The games that bring each point up to its total."""
        size = max(GAMES_PER_TASK, self.n // 16)
        return [
            Task(point, range(start, min(total, start + size)))
            for point, total in totals.items()
            for start in range(self._at(point).games, total, size)
        ]

    def _cost(self, turn: int) -> float:
        """The length of a game from near that turn, in whole battles."""
        near = [self.from_start_of(each) for each in range(turn - 2, turn + 3)]
        games = sum(each.games for each in near)
        return sum(each.turns for each in near) / games / self._battle_length() if games else 1.0

    def _spent(self) -> float:
        turns = sum(each.turns for each in self.results.values())
        return turns / self._battle_length() / self.n

    def _battle_length(self) -> float:
        """Mostly that of a game from the first turn, unless greedy would win that one early."""
        first, played = self.from_start_of(self.turns[0]), self.results.values()
        mean = sum(each.turns for each in played) / sum(each.games for each in played)
        return max(first.turns / first.games, mean)


def _line(event: Event) -> str:
    if isinstance(event, CardTurned):
        gets = event.names[event.side].does("get")
        return f'{gets} the card "{event.names.card(event.card)}".'
    return str(event)
