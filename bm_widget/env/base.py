"""What the two environments share: a game that is played by numbers."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from bm_widget.api.game import Game
from bm_widget.api.rules import Rules
from bm_widget.api.scenario import Scenario, find_scenario
from bm_widget.core import checks
from bm_widget.engine.view import Bot
from bm_widget.env.actions import DONE, Selection
from bm_widget.env.encoding import Encoding, Mask, Observation
from bm_widget.modules.registry import listed
from bm_widget.rules.hooks import Module
from bm_widget.session.seats import Seat, bot_in, read_seat
from bm_widget.storage.writer import PathLike

RENDER_MODES = ["ansi"]


class GameByNumbers:
    """`game` is the battle being played, and `encoding` says what the numbers mean."""

    def __init__(
        self,
        scenario: PathLike | Scenario,
        modules: Iterable[Module | str],
        rules: Rules | None,
        max_turns: int,
        render_mode: str | None,
    ) -> None:
        self._modules, self._rules = listed(modules), rules
        self._scenario = find_scenario(scenario, self._modules)
        self._max_turns = checks.whole_number(max_turns, "max_turns", 1)
        self.render_mode = render_mode and checks.one_of(render_mode, RENDER_MODES, "render mode")
        self._new_game(0)
        self.encoding = Encoding(self.game._engine)

    def hint(self, bot: Seat = "expert") -> int:
        """The number that a bot would pick now, for an agent to imitate."""
        if self._is_over:
            return self.encoding.vocabulary.numbers[DONE]
        return self._selection.number_for(self.game.hint(read_bot(bot)))

    def render(self) -> Any:
        """The board as text, with no secrets."""
        return str(self.game) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _new_game(self, seed: int) -> None:
        self.game = Game(self._scenario, modules=self._modules, rules=self._rules, seed=seed)
        self._last_turn = self.game.turn + self._max_turns - 1
        self._selected: tuple[int, Selection] | None = None

    @property
    def _selection(self) -> Selection:
        """It starts afresh whenever the game changes, even by a click on its board."""
        revision = self.game._match.revision
        if not self._selected or self._selected[0] != revision:
            self._selected = revision, Selection(self.encoding.vocabulary, self.game.actions)
        return self._selected[1]

    @property
    def _is_over(self) -> bool:
        return bool(self.game.outcome) or self.game.turn > self._last_turn

    def _observe(self, side: str) -> Observation:
        decides = not self._is_over and self.game.to_act == side
        return self.encoding.observe(self.game._engine, side, self._selection if decides else None)

    def _mask(self, side: str) -> Mask:
        if self._is_over:  # It may be over before a side's first decision, so allow one step.
            return self.encoding.mask([self.encoding.vocabulary.numbers[DONE]])
        return self.encoding.mask(self._selection.offered if self.game.to_act == side else ())

    def _pick(self, action: SupportsIndex) -> dict[str, Any]:
        """Gives the step's info. Both libraries' tests ignore the mask, so that cannot raise."""
        number = checks.whole_number(action, "the action", 0, len(self.encoding.actions) - 1)
        if self._is_over:
            return {}
        if number not in self._selection.offered:
            self.game.resign()
            return {"forfeit": f"The mask forbids {number}, {self.encoding.actions[number]!r}."}
        if whole := self._selection.pick(number):
            self._selected = None
            self.game.act(whole)
        return {}

    def _reward(self, side: str) -> float:
        winner = self.game.outcome and self.game.outcome.winner
        return 0.0 if not winner else 1.0 if winner == side else -1.0


def read_bot(seat: Seat) -> Bot:
    if bot := bot_in(read_seat(seat)):
        return bot
    raise ValueError("An environment needs a bot here, and cannot wait for a human.")
