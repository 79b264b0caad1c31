"""The campaign's battles, one after another: points, elites and the current battle."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from bm_widget.authoring.edits import replace_parts
from bm_widget.core.armies import Army
from bm_widget.core.campaign import Progress, Result, Standing, Standings
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.ruleset import Ruleset, kind_name, rules_of
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.side_names import SideNames
from bm_widget.core.state import Outcome
from bm_widget.core.units import SIDES, Piece
from bm_widget.engine.engine import Engine, first_snapshot
from bm_widget.engine.rng import number_at
from bm_widget.io.builtin import campaign_points, scenario
from bm_widget.modules.registry import prepare
from bm_widget.rules.context import Factories
from bm_widget.rules.hooks import Module
from bm_widget.rules.initial_state import armies_of, initial_state
from bm_widget.session.match import Match
from bm_widget.session.seats import Seat


class CampaignState:
    def __init__(self, progress: Progress, match: Match) -> None:
        self.match = match
        match.progress = progress

    @property
    def progress(self) -> Progress:
        assert self.match.progress
        return self.match.progress

    @property
    def sides(self) -> SideNames:
        return self.match.engine.config.ruleset.sides

    @property
    def number(self) -> int:
        """The number of the current battle, counting from 1."""
        return len(self.progress.results) + 1

    @property
    def results(self) -> tuple[Result, ...]:
        """The results of the finished battles, including the current one if it is over."""
        state = self.match.engine.context.state
        current = [Result(state.outcome, state.turn)] if state.outcome else []
        return (*self.progress.results, *current)

    @property
    def standings(self) -> Standings:
        results = [*self.results, *[(None, None)] * len(campaign_points())]
        return Standings(
            Standing(index + 1, scenario(key).name, points, *results[index])
            for index, (key, points) in enumerate(campaign_points().items())
        )

    @property
    def points(self) -> dict[str, int]:
        return {side: sum(s.points for s in self.standings if s.winner == side) for side in SIDES}

    @property
    def score(self) -> str:
        return ", ".join(f"{self.sides[side]} {points}" for side, points in self.points.items())

    @property
    def elites(self) -> dict[str, dict[str, int]]:
        engine = self.match.engine
        if engine.context.state.outcome:
            return _count_by_kind(engine.context.state.living())
        return _count_by_kind(
            [unit for unit in initial_state(engine.config, ()).living() if unit.elite]
        )

    @property
    def outcome(self) -> Outcome | None:
        if len(self.results) < len(campaign_points()):
            return None
        (most, leader), (fewest, _) = sorted(
            ((n, side) for side, n in self.points.items()), reverse=True
        )
        if most == fewest:
            return Outcome(None, f"the campaign ends at {most} all", names=self.sides)
        return Outcome(leader, f"the campaign ends {most} to {fewest}", names=self.sides)

    def next_battle(self) -> None:
        old = self.match
        with old.lock:
            if self.outcome:
                raise IllegalActionError("campaign_over", f"No battle is left. {self.outcome}")
            if not old.engine.context.state.outcome:
                raise IllegalActionError(
                    "battle_unfinished",
                    f"Battle {self.number} is not over. Play it to its end, or resign it.",
                )
            progress, config = self.progress._replace(results=self.results), old.engine.config
            new = start_battle(
                progress, config.ruleset, config.modules, old.seats, self.elites, config.factories
            )
            # The revision carries on, so that a click meant for the last battle is refused.
            new.lock, new.revision, new.epoch = old.lock, old.revision, old.epoch
            new.called_seats, new.last_file, new.remote = (
                old.called_seats,
                old.last_file,
                old.remote,
            )
            new.autosave, old.autosave = old.autosave, None
            new.progress, self.match, old.progress = progress, new, None
            try:
                new.notify(jumps=True)
            finally:
                old.notify(jumps=False)  # The campaign's boards hear this, and move on.


def start_battle(
    progress: Progress,
    ruleset: Ruleset,
    modules: Iterable[Module | str],
    seats: Mapping[str, Seat],
    elites: Mapping[str, Mapping[str, int]],
    factories: Factories,
) -> Match:
    """The next battle, waiting for its first decision."""
    key = [*campaign_points()][len(progress.results)]
    seed = number_at(f"{progress.seed} {key}") % (1 << 48)
    config = prepare(_with_elites(scenario(key), ruleset, elites), ruleset, modules, factories)
    match = Match(Engine(first_snapshot(config, seed)), seats)
    match.open()
    return match


def _with_elites(
    battle: ScenarioData, ruleset: Ruleset, elites: Mapping[str, Mapping[str, int]]
) -> ScenarioData:
    """The battle with that many elites of each kind: first on the map, then in its armies."""
    left = Counter(
        {kind_name(kind): count for kinds in elites.values() for kind, count in kinds.items()}
    )
    units = {}
    for hex, unit in battle.units.items():
        units[hex] = replace(unit, elite=left[unit.kind] > 0)
        left[unit.kind] -= 1
    armies = [
        Army(army.side, army.units, elites=left & Counter(army.units), rules=rules_of(ruleset))
        for army in armies_of(battle, ruleset)
    ]
    return replace_parts(battle, units=units, armies=armies)


def _count_by_kind(units: list[Piece]) -> dict[str, dict[str, int]]:
    ordered = sorted(units, key=lambda unit: unit.kind)
    return {side: dict(Counter(u.kind for u in ordered if u.side == side)) for side in SIDES}
