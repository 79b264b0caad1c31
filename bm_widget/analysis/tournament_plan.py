"""The games of a tournament: on each seed, every bot plays every other from both sides."""

import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from bm_widget.analysis.study_plan import Batch, Game, Row, StudyPlan, row_of, users_modules
from bm_widget.analysis.workers import WorkerError
from bm_widget.core.units import SIDES
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import Snapshot
from bm_widget.engine.view import Bot, View
from bm_widget.session.seats import Seat, bot_in


class Fault(NamedTuple):
    """Why a side's bot forfeited."""

    side: str
    cause: str
    traceback: str


@dataclass(frozen=True)
class TournamentPlan(StudyPlan):
    """The seeds go to each scenario in turn. A row's `metrics` hold the game's `Fault`, if any."""

    bots: Mapping[str, Seat]
    battles: tuple[StudyPlan, ...]  # One for each scenario.

    @cached_property
    def pairings(self) -> list[tuple[str, str]]:
        """The names of Imperial's bot and Chaos's, for each game on one seed."""
        return [*permutations(self.bots, 2)]

    def names_in(self, number: int) -> dict[str, str]:
        return dict(zip(SIDES, self.pairings[number % len(self.pairings)], strict=True))

    def battle_of(self, number: int) -> int:
        return number // len(self.pairings) % len(self.battles)

    def seed_of(self, number: int) -> int:
        return super().seed_of(number // len(self.pairings))

    def game(self, number: int) -> Game:
        seats = {side: self.bots[name] for side, name in self.names_in(number).items()}
        return self.factories.game_from_engine(Engine(self.snapshot_of(number)), seats)

    def snapshot_of(self, number: int) -> Snapshot:
        return self.battles[self.battle_of(number)].opening._replace(seed=self.seed_of(number))

    def finish(self, game: Game) -> Row:
        """A bot that forfeits resigns, so that the game can be seen as it stood."""
        game._match.open()
        bots = {side: bot for side, seat in game.seats.items() if (bot := bot_in(seat))}
        if fault := _play_until_fault(game._engine, bots, self.max_turns):
            game.resign(fault.side)
        return row_of(game, {})._replace(metrics=(fault,) if fault else ())

    def users_code(self) -> dict[str, object]:
        bots = {f"the bot {name!r}": bot for name, bot in self.bots.items() if callable(bot)}
        modules = (module for battle in self.battles for module in battle.opening.config.modules)
        return {**bots, **users_modules(modules)}

    def check_worker(self, numbers: range, batch: Batch) -> None:
        """Also replay one forfeit and each pairing's first game, as a bot may fail only there."""
        super().check_worker(numbers, batch)
        rows = dict(zip(numbers, batch.rows, strict=False))
        forfeits = [number for number, row in rows.items() if row.metrics]
        firsts = [number for number in rows if number < len(self.pairings) and self.users_code()]
        for number in {*forfeits[:1], *firsts}:
            if [row[:-1] for row in self.play([number]).rows] != [rows[number][:-1]]:
                raise WorkerError(f"game {number} went differently on a worker")


def _play_until_fault(engine: Engine, bots: Mapping[str, Bot], max_turns: int) -> Fault | None:
    """An error in the rules or in a module is no fault of a bot's, so it is raised."""
    last_turn = engine.context.state.turn + max_turns - 1
    while (decision := engine.decision) and engine.context.state.turn <= last_turn:
        actions, chose = decision.listed(), ""
        try:
            choice = bots[decision.side](View(engine), actions)
            chose = f"It chose {choice!r:.60}."
            action = engine.legal(choice)
        except (Exception, SystemExit) as error:
            if chose:
                return Fault(decision.side, f"{chose} {error}", "")
            cause = f"It raised {type(error).__name__}: {error}"
            return Fault(decision.side, cause, traceback.format_exc(limit=-3))
        engine.apply(action)
    return None
