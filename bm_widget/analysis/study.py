"""`Study`: the results of many games, as `simulate` gives them."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from math import inf
from numbers import Real
from types import MappingProxyType
from typing import Any

from bm_widget.analysis.by_kind import ByKind
from bm_widget.analysis.falls import Falls
from bm_widget.analysis.study_plan import (
    Batch,
    Failure,
    Game,
    Metrics,
    Row,
    StudyPlan,
    play_games,
)
from bm_widget.analysis.workers import ParallelOptions
from bm_widget.core import checks
from bm_widget.core.log import rows_of
from bm_widget.core.optional import data_frame
from bm_widget.core.ruleset import changes_of, rules_of, standard_ruleset
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.side_names import BOXED_NAMES, SideNames
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted
from bm_widget.modules.registry import changed_options, options_of, signature_of
from bm_widget.probability.formatting import Shares, bars
from bm_widget.probability.intervals import Rate, rate_of
from bm_widget.reports.blocks import Block, Estimated, Rows, Table, Text, WinRateChart
from bm_widget.reports.page import Displayable, Page
from bm_widget.rules.context import GameConfig
from bm_widget.rules.hooks import Module
from bm_widget.session.seats import seat_name

MAX_CHANGES_SHOWN = 8
LOOKS = ("icon", "singular", "colour", "letter", "about")  # These change no game.
RESULTS = (*SIDES, "draw", "unfinished")
COLUMNS = ("seed", *Row._fields[:-1])
_ENDED_DIFFERENTLY = (
    "Game {} has ended differently this time. A bot or module has changed, "
    "keeps state on itself, or has chance of its own: use view.choice for that."
)


def run_study(plan: StudyPlan, games: int, parallel: ParallelOptions) -> "Study":
    done = play_games(plan, games, parallel)
    study = Study(plan, done, games, parallel)
    if done.failure:
        raise StudyError(plan, done.failure, study if done.rows else None)
    if study.interrupted:
        print(f"Interrupted. The study holds the first {study.n:,} of its {games:,} games.")
    return study


def read_metrics(given: object) -> Metrics:
    for name, metric in checks.mapping(given, "metrics").items():
        if name in COLUMNS or not callable(metric):
            raise ValueError(
                f"A metric is a function of the finished game, under a new name; {name!r} is not."
            )
    return dict(checks.mapping(given, "metrics"))


class Study(Displayable):
    """The results of `simulate`. It keeps a row for each game, and plays one again when asked."""

    def __init__(
        self, plan: StudyPlan, done: Batch, wanted: int, parallel: ParallelOptions
    ) -> None:
        self._plan, self._rows, self._tally = plan, done.rows, done.tally
        self._wanted, self._parallel = wanted, parallel

    @property
    def n(self) -> int:
        """The games played."""
        return len(self._rows)

    def __len__(self) -> int:
        return self.n

    @property
    def seed(self) -> int:
        return self._plan.seed

    @property
    def interrupted(self) -> bool:
        """Whether it holds fewer games than were asked for."""
        return self.n < self._wanted

    @property
    def wins(self) -> dict[str, int]:
        counts = Counter(row.winner for row in self._rows)
        return {result: counts[result] for result in RESULTS}

    def win_rate(self, side: str, level: float = 0.95) -> Rate:
        """The share of all the games that a side won, with its Wilson interval."""
        return rate_of(won_by(self, side), level)

    @property
    def by_kind(self) -> ByKind:
        return ByKind(self._tally, self.n, self._plan.opening.config.ruleset)

    @property
    def falls(self) -> Falls:
        return Falls(self._tally.falls, self.n, self._plan.opening.config, self._plan.draw_heat_map)

    @property
    def log(self) -> "StudyLog":
        return StudyLog(self)

    def to_pandas(self, metrics: Metrics = MappingProxyType({})) -> Any:
        """A row for each game. New `metrics` add columns, by playing every game again."""
        plan, added = self._plan, read_metrics(metrics)
        values = self._measure(added) if added else [()] * self.n
        records = [
            dict(zip(COLUMNS, (plan.seed_of(at), *row[:-1]), strict=True))
            | dict(zip([*plan.metrics, *added], row.metrics + more, strict=True))
            for at, (row, more) in enumerate(zip(self._rows, values, strict=False))
        ]
        return data_frame(records).rename_axis("game")

    def _measure(self, metrics: Metrics) -> list[tuple[Any, ...]]:
        """Each game's values, from playing it again. An interrupt gives those of the first few."""
        rows = run_study(replace(self._plan, metrics=metrics), self.n, self._parallel)._rows
        for number, row in enumerate(rows):
            if row[:-1] != self._rows[number][:-1]:
                raise RuntimeError(
                    f"{_ENDED_DIFFERENTLY.format(number)} "
                    "To measure such games as they are played, give simulate the metrics."
                )
        return [row.metrics for row in rows]

    def replay(self, number: int) -> Game:
        """That game, counting from 0, finished and with its timeline."""
        return replay_of(self._plan, self._rows, number)

    def _page(self) -> Page:
        return Page(self._title(), self._blocks())

    def _title(self) -> str:
        variant = _describe_variant(self._plan.opening.config)
        return f"{variant}: {self.n:,} games, {describe_players(self._plan)}"

    def _blocks(self) -> Iterable[Block]:
        names = side_names([self])
        rows: Rows = [
            [names.get(result, result), f"{count:,}", Estimated(str(self.win_rate(result)))]
            for result, count in self.wins.items()
            if count or result in SIDES
        ]
        yield Table(["winner", "games", "share (95% interval)"], rows)
        turns = sorted(row.turns for row in self._rows)
        cut = (
            f" It was interrupted before all {self._wanted:,} games were played."
            if self.interrupted
            else ""
        )
        yield Text(
            f"The median game took {turns[self.n // 2]} turns, and the longest {turns[-1]}. "
            f"The seed is {self.seed}.{cut}"
        )
        yield win_rate_chart({"": self}, "")
        lengths, span = [Shares("games", Counter(turns), True)], range(turns[0], turns[-1] + 1)
        yield bars("How long the games took", "turns", span, lengths, most=16)


def replay_of(plan: StudyPlan, rows: list[Row], number: int) -> Game:
    number = checks.whole_number(number, "the game's number", 0, len(rows) - 1)
    game = plan.game(number)
    if replace(plan, metrics={}).finish(game)[:-1] != rows[number][:-1]:
        warnings.warn(_ENDED_DIFFERENTLY.format(number), stacklevel=3)
    return game


class StudyLog:
    """The events of all a study's games."""

    def __init__(self, study: Study) -> None:
        self._study = study

    def to_pandas(self) -> Any:
        """The table of each game's `log`, with the number of its `game`. It plays them again."""
        games = self._study._measure({"log": _log_rows})
        records = [{"game": at, **row} for at, (rows,) in enumerate(games) for row in rows]
        return data_frame(records)

    def __repr__(self) -> str:
        return f"<The log of {counted(self._study.n, 'game')}: to_pandas() gives its table>"


def _log_rows(game: Game) -> list[dict[str, object]]:
    return rows_of(game.log)


def won_by(study: Study, side: str) -> list[bool]:
    result = checks.one_of(side, RESULTS, "side")
    return [row.winner == result for row in study._rows]


def stats_of_kinds(study: Study) -> Mapping[str, Mapping[str, Any]]:
    """Those of every kind in the study's rules, whether or not it was fielded."""
    return study._plan.opening.config.ruleset.parts["units"]


def side_names(studies: Iterable[Study]) -> SideNames:
    """The sides' names in these studies. Where they disagree, the boxed game's are used."""
    first, *others = (study._plan.opening.config.ruleset.sides for study in studies)
    return first if all(names == first for names in others) else BOXED_NAMES


def win_rate_chart(studies: Mapping[Any, Study], axis: str) -> WinRateChart:
    rates = {side: [study.win_rate(side) for study in studies.values()] for side in SIDES}
    series = {side: [(r.low, r.value, r.high) for r in rates[side]] for side in SIDES}
    values = [float(value) for value in studies if isinstance(value, Real)]
    span = max(values) - min(values) if len(values) == len(studies) > 1 else 0
    positions = [(value - min(values)) / span for value in values if 0 < span < inf]
    return WinRateChart(
        "Games won, with 95% intervals",
        axis,
        [*map(str, studies)],
        series,
        side_names(studies.values()),
        positions,
    )


class StudyError(RuntimeError):
    """A bot, module or metric raised in game `number`. `study` holds the games before it."""

    def __init__(self, plan: StudyPlan, failure: Failure, study: Study | None) -> None:
        self.number, self.seed, self.study = failure.number, plan.seed_of(failure.number), study
        self._plan, self._failure = plan, failure
        by_hand = (
            f" Or give seed={self.seed} to bm.Game, with the same arguments, and call play()."
            if type(plan) is StudyPlan and isinstance(plan.start, ScenarioData)
            else ""
        )
        super().__init__(
            f"Game {self.number} of the study failed: {failure.cause}\n"
            "To replay it up to the failure, call this error's replay(): in a notebook, "
            f"`import sys; sys.last_value.replay()`.{by_hand}"
        )
        self.add_note(f"\nIn that game:\n{failure.traceback}")

    def __reduce__(self) -> tuple[Any, ...]:
        return StudyError, (self._plan, self._failure, self.study), vars(self)

    def replay(self) -> Game:
        """The game at the start of the turn that failed, so that `step()` fails again."""
        game = self._plan.game(self.number)
        game._match.open()
        with suppress(Exception):
            for _ in range(self._plan.max_turns):
                game.step()
        return game


def describe_players(plan: StudyPlan) -> str:
    return " against ".join(seat_name(plan.seats[side]) for side in SIDES)


def _describe_variant(config: GameConfig) -> str:
    """Such as "Borderlands, siege (gate_hp=2), house rules (orcs: combat 4)"."""
    parts = [config.scenario.name or "A position", *map(_describe_module, config.modules)]
    if changes := [*_describe_changes(changes_of(rules_of(config.ruleset)))]:
        if more := changes[MAX_CHANGES_SHOWN:]:
            changes[MAX_CHANGES_SHOWN:] = [f"and {len(more)} more"]
        parts.append(f"house rules ({'; '.join(changes)})")
    return ", ".join(parts)


def _describe_module(module: Module) -> str:
    if options_of(module) is None:
        options = signature_of(module)
    else:
        options = ", ".join(f"{k}={v!r}" for k, v in (changed_options(module) or {}).items())
    return f"{module.name} ({options})" if options else module.name


def _describe_changes(changes: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    for part, entries in changes.items():
        if part == "sides":  # The names change no game, and the study shows them anyway.
            continue
        if part not in ("units", "terrain"):
            yield _describe_change(part.replace("_", " "), entries)
            continue
        boxed = standard_ruleset().parts[part]
        for kind, stats in entries.items():
            yield _describe_change(kind if kind in boxed else f"new {kind}", stats)


def _describe_change(subject: str, values: Mapping[str, Any]) -> str:
    shown = (
        f"{name} {' and '.join(value) if isinstance(value, tuple) else value}"
        for name, value in values.items()
        if name not in LOOKS
    )
    return ": ".join(filter(None, (subject, ", ".join(shown))))
