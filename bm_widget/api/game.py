"""`Game`: one battle, and everything that a user can do with it."""

from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, overload

from bm_widget.analysis import REVIEW_N
from bm_widget.api.display import DisplaysBoard
from bm_widget.api.rules import Rules, public_rules
from bm_widget.api.scenario import Scenario, find_scenario, public_scenario
from bm_widget.bots import hint
from bm_widget.bots.greedy.policy import greedy
from bm_widget.core import checks
from bm_widget.core.actions import END_TURN, Hint
from bm_widget.core.errors import FileFormatError
from bm_widget.core.log import Events
from bm_widget.core.ruleset import standard_ruleset, warn_of_kinds_without_cards
from bm_widget.core.scenario import ruleset_for
from bm_widget.core.units import SIDES
from bm_widget.core.words import turn_name
from bm_widget.engine.engine import Engine, Given, first_snapshot
from bm_widget.engine.history import Snapshot
from bm_widget.engine.rng import read_forced
from bm_widget.engine.view import LivePosition, View
from bm_widget.modules.registry import listed, prepare
from bm_widget.rules.context import Factories
from bm_widget.rules.hooks import Module
from bm_widget.rules.units import cannon_paths
from bm_widget.rules.units.cannon import Placement
from bm_widget.session.match import MAX_TURNS, Match, read_seed
from bm_widget.session.resume import open_autosave, read_path, resume_message, unpickle
from bm_widget.session.seats import HUMAN, Seat
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import PathLike, write_file

if TYPE_CHECKING:
    from bm_widget.analysis.review import Review
    from bm_widget.search.goals import GoalGiven
    from bm_widget.search.solution import Solution
    from bm_widget.session.campaign_state import CampaignState
    from bm_widget.ui.widgets.board import Board


class Game(LivePosition, DisplaysBoard):
    """A battle, waiting for its first decision. Display it to get the live board.

    A seat (`imperial`, `chaos`) is "human", "random", "easy", "greedy", "expert" or a function
    `(view, actions) -> action`. A bot that faces a human replies by itself; two bots wait for
    `step()` or `play()`. `cards` are played in order before the shuffled deck. They and `rules`
    replace the scenario's. `force` queues outcomes as `force()` does. With `autosave`, the game is
    kept in that file and resumed from it.
    """

    _campaign_state: "CampaignState | None" = None  # Of the campaign that it is a battle of.

    def __init__(
        self,
        scenario: PathLike | Scenario = "borderlands",
        *,
        modules: Iterable[Module | str] = (),
        rules: Rules | None = None,
        imperial: Seat = HUMAN,
        chaos: Seat = HUMAN,
        seed: int | None = None,
        cards: Iterable[str] | None = None,
        force: Mapping[str, Any] | None = None,
        autosave: PathLike | None = None,
    ) -> None:
        seats = {"imperial": imperial, "chaos": chaos}
        modules = listed(modules)
        path = None if autosave is None else read_path(autosave).absolute()
        if path and path.exists():
            match, _, content = open_autosave(path, modules, seats, FACTORIES, campaign=False)
            self._adopt(match)
            match.start_autosave(path, content)
            differs = rules not in (None, self.rules)
            with suppress(OSError, FileFormatError):  # The save needs no scenario file.
                differs |= find_scenario(scenario, modules) != self.scenario
            warning = " It keeps its own scenario and rules, which differ from this call's."
            print(resume_message(autosave, self._summary(), match, warning if differs else ""))
            return
        found = find_scenario(scenario, modules)
        config = prepare(found, ruleset_for(found, rules), modules, FACTORIES)
        snapshot = first_snapshot(config, read_seed(seed), cards)._replace(
            forced=read_forced(force or {}, config)
        )
        warn_of_units_without_cards(snapshot)
        self._adopt(match := Match(Engine(snapshot), seats))
        match.open()
        if path:
            match.start_autosave(path, None)

    def _adopt(self, match: Match) -> None:
        super().__init__(match.engine, match.lock)
        self._match = match

    @property
    def scenario(self) -> Scenario:
        """The scenario that the game began from."""
        return public_scenario(self._engine.config.scenario)

    @property
    def rules(self) -> Rules:
        return public_rules(self._engine.config.ruleset)

    @property
    def seed(self) -> int:
        """The seed given, or the one drawn for this game."""
        return self._engine.seed

    @property
    def seats(self) -> "Seats":
        """Who plays each side. `game.seats["chaos"] = "greedy"` hands a side over."""
        return Seats(self._match)

    @property
    def position(self) -> Scenario:
        """The board as it stands, with the modules and their state, as a scenario."""
        from bm_widget.authoring.from_position import as_scenario

        with self._lock:
            return public_scenario(as_scenario(self._engine.context))

    def act(self, action: str) -> Events:
        """Take one of `actions`, or its text."""
        return self._match.transaction(self._engine.decide, action)

    def move(self, origin: str, target: str) -> Events:
        return self.act(f"move {origin} {target}")

    def attack(
        self,
        origin: str,
        target: str,
        *,
        skulls: int | None = None,
        shields: int | None = None,
        **outcomes: Any,
    ) -> Events:
        """Attack with dice. `skulls`, `shields` and a module's sources force the rolls."""
        given = self._given(skulls=skulls, shields=shields, **outcomes)
        return self._match.transaction(
            lambda: self._engine.decide(f"attack {origin} {target}", given)
        )

    def fire(
        self,
        origin: str,
        target: str,
        *,
        path: Iterable[str] | None = None,
        tiles: Iterable[str] | None = None,
    ) -> Events:
        """Fire a cannon and lay every tile, along `path` or else where each does the most good.

        `path` lists the hexes between cannon and target. `tiles` forces the draws in order, a
        misfire's included; those that the shot does not need are ignored.
        """
        engine, given = self._engine, self._given(tiles=tiles)

        def shoot() -> None:
            shot = engine.legal(f"fire {origin} {target}")
            hexes: list[str] = []
            if path is not None:
                hexes = cannon_paths.read_path(self.scenario.map, shot.origin, shot.target, path)
            engine.decide(shot, given)
            while isinstance(placement := engine.decision, Placement):
                choice = (
                    f"place {hexes.pop(0)}" if hexes else greedy(View(engine), placement.actions)
                )
                engine.decide(choice, given)

        return self._match.transaction(shoot)

    def deploy(self, kind: str, hex: str) -> Events:
        """Place a unit in its zone, while setting up or as its card brings it on."""
        return self.act(f"deploy {kind} {hex}")

    def end_turn(self) -> Events:
        return self.act(END_TURN)

    def step(self) -> Events:
        """Play out this turn, or the setting up. Greedy plays for any human."""
        return self.play(turns=1)

    def play(self, turns: int | None = None, *, max_turns: int = MAX_TURNS) -> Events:
        """Play `turns` turns, this one included, or to the end; but no more than `max_turns`."""
        limit = checks.whole_number(max_turns, "max_turns")
        return self._match.play(
            limit if turns is None else min(limit, checks.whole_number(turns, "turns"))
        )

    def hint(self, bot: Seat = "expert") -> Hint:
        """What "expert", "greedy" or a function would do, with its `reason`. `act` takes it."""
        return self._match.hint(bot)

    def solve(
        self,
        goal: "GoalGiven" = "points",
        turns: int = 1,
        *,
        limit: int | None = None,
        progress: bool = True,
    ) -> "Solution":
        """The exact value of every legal action, under the best play for `turns` turns.

        The goal is "points", "win", or a function that makes a number from the last position.
        `limit` is the most steps to take. The game does not change.
        """
        from bm_widget.search.solve import solve

        with self._lock:
            engine = Engine(self._engine.snapshot())
        return solve(engine, goal, turns, limit, progress)

    def review(
        self, n: int = REVIEW_N, *, n_jobs: int | None = None, progress: bool = True
    ) -> "Review":
        """Each side's chance turn by turn, and its largest swings. `n` scales the games played."""
        from bm_widget.analysis.parallel_review import review

        game = self.copy()
        return review(game._engine, game._board_at, n, n_jobs, progress)

    def resign(self, side: str | None = None) -> Events:
        """Give up the battle for `side`, by default the side to act."""
        return self._match.resign(side)

    def force(self, **outcomes: Any) -> None:
        """Queue the next outcomes of `skulls`, `shields`, `tiles`, `ogre`, `card` or a module's."""
        queued = read_forced(outcomes, self._engine.config)
        self._match.transaction(lambda: self._engine.force(queued))

    def undo(self) -> None:
        """Take back one call or click, with the bots' replies and the dice."""
        self._match.undo()

    def redo(self) -> None:
        self._match.redo()

    def copy(self) -> "Game":
        """A separate game that goes on as this one would. It has its own board and no autosave."""
        return game_of(self._match.copy())

    def save(self, path: PathLike) -> None:
        """Write the game for `bm.load`. If that fails, a file already there is left whole."""
        self._match.save(read_path(path))

    def to_svg(self, side: str | None = None) -> str:
        """The board as a static picture. It shows no secrets, except those of `side`."""
        from bm_widget.ui.scene.svg import to_svg

        with self._lock:
            return to_svg(self._engine, _read_viewer(side))

    @overload
    def to_html(self, path: None = None, side: str | None = None) -> str: ...
    @overload
    def to_html(self, path: PathLike, side: str | None = None) -> None: ...
    def to_html(self, path: PathLike | None = None, side: str | None = None) -> str | None:
        """Write one page that replays the battle offline; or with no `path`, give its text.

        It shows no secrets, except those of `side`.
        """
        from bm_widget.ui.replay import to_html

        with self._lock:
            page = to_html(self._match, _read_viewer(side))
        if path is None:
            return page
        write_file(path, page, Kind.REPLAY)
        return None

    def to_python(self, test: bool | str = False) -> str:
        """A cell that plays this game again; or with `test`, which may be a name, a pytest test."""
        from bm_widget.io.python_scripts import game_script

        with self._lock:
            return game_script(self._engine, self._match.saved().seats, test)

    def board(self, side: str | None = None) -> "Board":
        """Another live board. With a `side`, it plays only that side and shows only its secrets."""
        from bm_widget.ui.widgets.board import Board

        return Board(self._match, side)

    def _shared(self) -> "Match | CampaignState":
        campaign = self._campaign_state
        if campaign and campaign.match is not self._match:
            raise ValueError("The campaign has gone on from this battle. Use campaign.invite().")
        return campaign or self._match

    def __str__(self) -> str:
        from bm_widget.ui.scene.text import to_text

        with self._lock:
            return to_text(self._engine, self._match.sole_human)

    def __repr__(self) -> str:
        return f"<Game: {self._summary()}>"

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            match = self._match
            return _unpickle, (match.to_text(), self._engine.config.modules, match.seats)

    def _board_at(self, turn: int) -> "Board":
        board = self.board()
        board.timeline = turn
        return board

    def _given(self, **outcomes: object) -> Given:
        """Outcomes that are forced for one call only."""
        forced = read_forced(outcomes, self._engine.config)
        return {source: list(values) for source, values in forced.items()}

    def _summary(self) -> str:
        status = (
            str(self.outcome).rstrip(".")
            if self.outcome
            else f"{self.side_name(str(self.to_act))} to play"
        )
        return f"{self.scenario.name or 'a battle'}, {turn_name(self.turn)}, {status}"


class Seats(MutableMapping[str, Seat]):
    """The player of each side."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def __getitem__(self, side: str) -> Seat:
        try:
            return self._match.seats[checks.one_of(side, SIDES, "side")]
        except ValueError as error:
            raise KeyError(str(error)) from None

    def __setitem__(self, side: str, seat: Seat) -> None:
        self._match.hand_over(side, seat)

    def __delitem__(self, side: str) -> None:
        raise TypeError(f"A side always has a player. Try game.seats[{side!r}] = 'human'.")

    def __iter__(self) -> Iterator[str]:
        return iter(SIDES)

    def __len__(self) -> int:
        return len(SIDES)

    def __repr__(self) -> str:
        return repr(self._match.seats)


def _read_viewer(side: str | None) -> str | None:
    return None if side is None else checks.one_of(side, SIDES, "side")


def warn_of_units_without_cards(opening: Snapshot) -> None:
    config, state = opening.config, opening.opening
    if not config.hooks.take_turn and config.ruleset is not standard_ruleset():
        new = {unit.kind for unit in state.living()} - standard_ruleset().kinds.keys()
        warn_of_kinds_without_cards(sorted(new), config.ruleset, state.script)


def _unpickle(text: str, modules: tuple[Module, ...], seats: Mapping[str, Seat]) -> Game:
    return game_of(unpickle(text, modules, seats, FACTORIES).match)


def game_of(match: Match) -> Game:
    game = Game.__new__(Game)
    game._adopt(match)
    return game


def _game_from_engine(engine: Engine, seats: Mapping[str, Seat] | None = None) -> Game:
    return game_of(Match(engine, seats or dict.fromkeys(SIDES, HUMAN)))


# How the layers below make the public objects that they hand to users.
FACTORIES = Factories(public_scenario, public_rules, Game, _game_from_engine, hint)
Scenario._factories = FACTORIES
