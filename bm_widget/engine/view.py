"""A battle as a player or a bot sees it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from bm_widget.core.actions import Action, Hint
from bm_widget.core.checks import whole_number
from bm_widget.core.events import Event
from bm_widget.core.log import Events
from bm_widget.core.units import Piece
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import newest_first
from bm_widget.engine.rng import number_at
from bm_widget.engine.sampling import sample_of
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.cannon import CannonOdds
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.hook_types import HandCard
from bm_widget.rules.position import Position, hand_of
from bm_widget.rules.secrets import seen_by
from bm_widget.rules.units.cannon import Placement

if TYPE_CHECKING:
    from bm_widget.probability.luck import Luck

Option = TypeVar("Option")
_NO_LOCK = nullcontext()


class LivePosition(Position):
    """The position of a battle as it goes on, with its current decision and its log."""

    def __init__(self, engine: Engine, lock: AbstractContextManager[object]) -> None:
        self._engine = engine
        self._lock = lock

    @property
    def _context(self) -> RuleContext:  # type: ignore[override]
        with self._lock:
            return self._engine.context

    @property
    def to_act(self) -> str | None:
        """The side that decides now, or None once the battle is over."""
        with self._lock:
            decision = self._engine.decision
        return decision.side if decision else None

    @property
    def actions(self) -> list[Action]:
        """Every legal action, in a fixed order with "end turn" last."""
        with self._lock:
            decision = self._engine.decision
            return decision.listed() if decision else []

    @property
    def hand(self) -> list[HandCard]:
        """The cards of the side to act, where a module deals any."""
        with self._lock:
            return hand_of(self._context, self.to_act) if self.to_act else []

    @property
    def log(self) -> Events:
        """Every event so far."""
        with self._lock:
            return self._engine.events_from(0)

    def luck(self) -> "Luck":
        """The hits that each side has rolled against those expected, and how unusual that is."""
        from bm_widget.probability.luck import luck_in

        return luck_in(self.log, self._context.ruleset)

    def _odds(self, attacker: Piece, defender: Piece, path: object) -> AttackOdds | CannonOdds:
        with self._lock:
            shot = self._engine.decision
            if isinstance(shot, Placement) and (shot.cannon, shot.target) == (attacker, defender):
                return shot.odds(self._context, path)
            return super()._odds(attacker, defender, path)


class View(LivePosition):
    """What a bot is shown. It reads like a game, without the seed, script or enemy's secrets."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine, _NO_LOCK)  # A bot is called with the game's lock already held.
        self._side = engine.require_decision().side
        self._draws = 0

    @property
    def _context(self) -> RuleContext:  # type: ignore[override]
        return seen_by(self._engine.context, self._side)

    @property
    def actions(self) -> list[Action]:
        # A bot may keep its view, and must not read the other side's choices through it.
        return super().actions if self.to_act == self._side else []

    def choice(self, options: Iterable[Option]) -> Option:
        """One of `options` at random. The game's seed repeats it, and no dice are disturbed."""
        # The order of a set differs from one process to the next.
        is_set = isinstance(options, set | frozenset)
        listed = sorted(options, key=repr) if is_set else tuple(options)
        if not listed:
            raise ValueError("There is nothing to choose from.")
        return listed[self._random_bits() * len(listed) >> 128]

    def hint(self, bot: "str | Bot" = "expert") -> Hint:
        """What another bot would do now. Return it to leave the decision to that bot."""
        if self.to_act != self._side:
            raise ValueError("This view is of an earlier decision, so it gives no hint.")
        advice: Hint = self._engine.config.factories.hint(self, bot)
        return advice

    def _random_bits(self) -> int:
        """128 random bits, which differ at each call."""
        self._draws += 1
        return number_at(f"{self._engine.rng_key()} bot {self._draws}")

    def sample(self, seed: int | None = None) -> Any:
        """A `Game` to play on from here, with the coming chance and the enemy's secrets redrawn.

        Both its seats are human, so `play` has greedy stand in. Its log starts with this turn.
        """
        seed = self._random_bits() if seed is None else whole_number(seed, "the seed", None)
        return self._engine.config.factories.game_from_engine(
            sample_of(self._engine, self._side, seed)
        )


def engine_of(view: View) -> Engine:
    """For the built-in bots, which pass it to the solver and read where units have been."""
    return view._engine


def recent_turns(view: View, most: int) -> Iterator[Sequence[Event]]:
    """For the built-in bots: the events of this turn, and then of up to `most` before it."""
    yield view._engine.context.events
    for past in islice(newest_first(view._engine.past), most):
        yield past.events


def decision_of(view: View) -> Decision:
    """For the built-in bots: the decision that lies behind `view.actions`."""
    return view._engine.require_decision()


Bot = Callable[[View, list[Action]], str]
