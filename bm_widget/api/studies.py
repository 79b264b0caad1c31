"""`simulate`, `sweep`, `price` and `tournament`: many games between bots, which analysis/ plays."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from types import MappingProxyType
from typing import Any

from bm_widget.analysis.compare import Sweep
from bm_widget.analysis.price import MIN_ROUNDS, Price, run_price
from bm_widget.analysis.price_plan import VERSIONS, plan_price
from bm_widget.analysis.study import Study, read_metrics, run_study
from bm_widget.analysis.study_plan import StudyPlan
from bm_widget.analysis.tournament import Tournament, run_tournament
from bm_widget.analysis.tournament_plan import TournamentPlan
from bm_widget.analysis.workers import read_parallel_options
from bm_widget.api.game import FACTORIES, Game, warn_of_units_without_cards
from bm_widget.api.rules import Rules
from bm_widget.api.scenario import Scenario, find_scenario
from bm_widget.core import checks
from bm_widget.core.units import SIDES
from bm_widget.modules.registry import listed, read_modules
from bm_widget.probability.intervals import normal_quantile
from bm_widget.rules.context import GameConfig
from bm_widget.rules.hooks import Module
from bm_widget.session.match import MAX_TURNS, read_seed
from bm_widget.session.seats import HUMAN, Seat, read_seat, seat_name
from bm_widget.storage.writer import PathLike

MAX_GAMES = 10_000_000
MAX_VALUES = 1000
MAX_BOTS = 50


def simulate(
    scenario: PathLike | Scenario | Game = "borderlands",
    n: int = 1000,
    *,
    seed: int | None = None,
    modules: Iterable[Module | str] = (),
    rules: Rules | None = None,
    imperial: Seat | None = None,
    chaos: Seat | None = None,
    max_turns: int = MAX_TURNS,
    metrics: Mapping[str, Callable[[Game], Any]] = MappingProxyType({}),
    n_jobs: int | None = None,
    progress: bool = True,
) -> Study:
    """Play `n` games of a scenario, or `n` endings of a game, with a bot on each side.

    A side that is not given is played by the game's own bot, or else by greedy.
    Game i depends only on the `seed` and i. Each of the `metrics` is given every finished game,
    and adds a column to `to_pandas()`. All cores are used, unless `n_jobs` or
    `joblib.parallel_config` says otherwise. An interrupt gives the games that are finished.
    """
    games, parallel = (
        checks.whole_number(n, "n", 1, MAX_GAMES),
        read_parallel_options(n_jobs, progress),
    )
    plan = _read_plan(scenario, seed, modules, rules, (imperial, chaos), max_turns, metrics)
    if not isinstance(scenario, Game):
        warn_of_units_without_cards(plan.opening)
    return run_study(plan, games, parallel)


def price(
    kind: str,
    like: str | None = None,
    *,
    rules: Rules | None = None,
    scenario: PathLike | Scenario = "borderlands",
    n: int = 1000,
    seed: int | None = None,
    level: float = 0.95,
    modules: Iterable[Module | str] = (),
    imperial: Seat | None = None,
    chaos: Seat | None = None,
    max_turns: int = MAX_TURNS,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Price:
    """What one unit of `kind` is worth in points, if one of `like` is worth what it costs.

    Each of the `n` rounds plays the scenario three times with the same cards: with its units of
    `like`, with `kind` in their places, and with neither. Each kind acts on its own Battle cards.
    By default, `like` is the most similar kind in the scenario. The rest is as for `simulate`.
    """
    rounds = checks.whole_number(n, "n", MIN_ROUNDS, MAX_GAMES // VERSIONS)
    parallel = read_parallel_options(n_jobs, progress)
    normal_quantile(level)  # Refuse a bad level before playing any game.
    if isinstance(scenario, Game):
        raise TypeError("A price needs a scenario. For that of a game, pass game.position.")
    plan = _read_plan(scenario, seed, modules, rules, (imperial, chaos), max_turns, {})
    return run_price(plan_price(plan, kind, like), rounds, float(level), parallel)


def tournament(
    bots: Mapping[str, Seat] | Iterable[Seat],
    scenarios: Iterable[PathLike | Scenario] | PathLike | Scenario = "borderlands",
    n: int = 200,
    *,
    seed: int | None = None,
    modules: Iterable[Module | str] = (),
    rules: Rules | None = None,
    max_turns: int = MAX_TURNS,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Tournament:
    """A round robin between `bots`, in which each pair plays `n` games of each scenario.

    Each seed is played twice, with the sides swapped, so an odd `n` is rounded up. A bot that
    raises or answers illegally forfeits that game. The rest is as for `simulate`.
    """
    named, parallel = _read_bots(bots), read_parallel_options(n_jobs, progress)
    starts = [scenarios] if isinstance(scenarios, Game) else checks.one_or_more(scenarios)
    if not starts or any(isinstance(start, Game) for start in starts):
        raise ValueError("A tournament needs a scenario. For that of a game, pass game.position.")
    most = MAX_GAMES // (len(starts) * len(named) * (len(named) - 1) // 2)
    seeds = (checks.whole_number(n, "n", 1, most) + 1) // 2
    seed, modules = read_seed(seed), listed(modules)
    battles = tuple(
        _read_plan(start, seed, modules, rules, (None, None), max_turns, {}) for start in starts
    )
    for battle in battles:
        warn_of_units_without_cards(battle.opening)
    plan = TournamentPlan(**battles[0].arguments(), bots=named, battles=battles)
    return run_tournament(plan, seeds, parallel)


def _read_bots(given: Mapping[str, Seat] | Iterable[Seat]) -> dict[str, Seat]:
    if isinstance(given, Mapping):
        bots = {checks.text(name, "a bot's name"): read_seat(bot) for name, bot in given.items()}
    else:
        seats = [read_seat(bot) for bot in checks.sequence(given, "the bots")]
        names = [seat_name(seat).removeprefix("function ") for seat in seats]
        bots = dict(zip(names, seats, strict=True))
        if len(bots) < len(seats):
            twice = max(names, key=names.count)
            raise ValueError(f"Two bots are called {twice!r}. Give a dict, with a name for each.")
    if not 2 <= len(bots) <= MAX_BOTS:
        raise ValueError(f"A tournament takes from 2 to {MAX_BOTS} bots, and has {len(bots)}.")
    if HUMAN in bots.values():
        raise ValueError("A tournament is between bots, and cannot wait for a human.")
    return bots


def _read_plan(
    scenario: PathLike | Scenario | Game,
    seed: int | None,
    modules: Iterable[Module | str],
    rules: Rules | None,
    players: tuple[Seat | None, Seat | None],
    max_turns: int,
    metrics: Mapping[str, Callable[[Game], Any]],
) -> StudyPlan:
    seats = _read_seats(dict(zip(SIDES, players, strict=True)), scenario)
    given = listed(modules)
    if isinstance(scenario, Game) and (given or rules is not None):
        raise ValueError(
            "A game's modules and rules cannot change. To study its position under others, "
            "pass game.position."
        )
    start = scenario.copy() if isinstance(scenario, Game) else find_scenario(scenario, given)
    extra_modules = () if isinstance(start, Game) else read_modules(given, start.modules)
    limit = checks.whole_number(max_turns, "max_turns", 1)
    return StudyPlan(
        start,
        extra_modules,
        rules,
        seats,
        limit,
        read_seed(seed),
        read_metrics(metrics),
        FACTORIES,
        _draw_heat_map,
    )


def _read_seats(given: Mapping[str, Seat | None], start: object) -> dict[str, Seat]:
    seats: dict[str, Seat] = dict.fromkeys(SIDES, "greedy")
    if isinstance(start, Game):
        seats |= {side: seat for side, seat in start.seats.items() if seat != HUMAN}
    seats |= {side: read_seat(seat) for side, seat in given.items() if seat is not None}
    if HUMAN in seats.values():
        raise ValueError("A study needs a bot on each side, and cannot wait for a human.")
    return seats


def _draw_heat_map(
    config: GameConfig, amounts: Mapping[str, float], heading: str, legend: str
) -> str:
    from bm_widget.ui.scene.svg import heat_map  # Most studies, and all workers, draw nothing.

    return heat_map(config, amounts, heading, legend)


def sweep(
    settings: Callable[[Any], Mapping[str, Any]],
    values: Iterable[Any],
    n: int = 200,
    *,
    seed: int | None = None,
    **shared: Any,
) -> Sweep:
    """A study of `n` games at each value, where `settings(value)` gives arguments of `simulate`.

    Every study has the same seed, and any other arguments given here.
    """
    common = {"n": n, "seed": read_seed(seed), **shared}
    arguments = {
        value: {**common, **checks.mapping(settings(value), f"the settings at {value!r}")}
        for value in _read_values(values)
    }
    studies: dict[Any, Study] = {}
    for value, given in arguments.items():
        try:
            studies[value] = simulate(**given)
        except KeyboardInterrupt:
            if not studies:
                raise
            print(f"Interrupted. The sweep stops before {value!r}.")
            break
        except Exception as error:
            error.add_note(f"It was in the sweep's study at {value!r}.")
            raise
        if studies[value].interrupted:
            break
    return Sweep(studies)


def _read_values(values: Iterable[Any]) -> list[Any]:
    if isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping):
        values = islice(values, MAX_VALUES + 1)  # There may be no end to them.
    listed = checks.sequence(values, "the values")
    if not 0 < len(listed) <= MAX_VALUES:
        given = "more" if listed else "none"
        raise ValueError(f"A sweep takes from 1 to {MAX_VALUES:,} values, and was given {given}.")
    # A list cannot be a key.
    return [tuple(v) if isinstance(v, list) else v for v in listed]
