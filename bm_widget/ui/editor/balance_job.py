"""The editor's Test: a small study, played in short slices so that the kernel stays responsive."""

from collections import Counter
from collections.abc import Iterator, Mapping
from time import monotonic

from bm_widget.analysis.study import RESULTS
from bm_widget.analysis.study_plan import StudyPlan, row_of
from bm_widget.core.ruleset import read_rules
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.side_names import SideNames
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted, sentence
from bm_widget.probability.intervals import Rate, interval
from bm_widget.rules.context import Factories
from bm_widget.session.match import MAX_TURNS
from bm_widget.ui.protocol.editor_scenes import Balance, BalanceRow
from bm_widget.ui.scene.svg import heat_map

GAMES = 200
LEVEL = 0.95
SLICE_SECONDS = 0.15
TURNS_AT_A_TIME = 5  # One game on a large map can take far longer than a slice.


class BalanceJob:
    """Plays the games of `bm.simulate(scenario, n=GAMES, seed=0)`."""

    def __init__(self, scenario: ScenarioData, factories: Factories, revision: int) -> None:
        seats = dict.fromkeys(SIDES, "greedy")
        plan = StudyPlan(scenario, (), None, seats, MAX_TURNS, 0, {}, factories, heat_map)
        self._revision = revision
        self._names = read_rules(scenario.rules).sides
        self._wins = Counter[str]()
        self._steps = self._play(plan)

    def advance(self) -> Balance:
        """Play for a moment, and return the results so far."""
        deadline = monotonic() + SLICE_SECONDS
        for _ in self._steps:
            if monotonic() >= deadline:
                break
        played = self._wins.total()
        shown = [result for result in RESULTS if self._wins[result] or result in SIDES]
        return {
            "revision": self._revision,
            "played": played,
            "games": GAMES,
            "rows": [*map(self._row, shown)] if played else [],
            "verdict": verdict(self._wins, self._names) if played == GAMES else "",
            "method": f"{counted(played, 'game')} between greedy bots, with {LEVEL:.0%} intervals.",
        }

    def _play(self, plan: StudyPlan) -> Iterator[None]:
        for number in range(GAMES):
            game = plan.game(number)
            game._match.open()
            end = game.turn + plan.max_turns
            while not game.outcome and game.turn < end:
                yield
                game.play(min(TURNS_AT_A_TIME, end - game.turn))
            self._wins[row_of(game, {}).winner] += 1

    def _row(self, result: str) -> BalanceRow:
        wins, played = self._wins[result], self._wins.total()
        rate = Rate(wins / played, *interval(wins, played, LEVEL), LEVEL)
        return {
            "result": result,
            "label": self._names.get(result) or sentence(result),
            "text": str(rate),
            "interval": (rate.low, rate.value, rate.high),
        }


def verdict(wins: Mapping[str, int], names: SideNames) -> str:
    """A side is favoured if the interval of its share of the decided games is above a half."""
    leader = max(SIDES, key=lambda side: wins[side])
    if not (decided := sum(wins[side] for side in SIDES)):
        return "Neither side won a game."
    low, _ = interval(wins[leader], decided, LEVEL)
    if low > 0.5:
        return f"{names[leader].does('be')} favoured."
    return "Neither side is clearly favoured."
