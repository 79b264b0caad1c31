"""`Perspective` decides which side's secrets a board may show, and whom it may play."""

from bm_widget.core.units import SIDES
from bm_widget.rules.secrets import has_secrets
from bm_widget.session.match import Match
from bm_widget.session.seats import HUMAN


class Perspective:
    """A board either has its `own` sides, of which there is one or none, or is shared.

    While there are secrets, a shared board hides behind a curtain until the next player lifts it.
    It stops being shared while a side is invited to play from another computer.
    """

    def __init__(self, side: str | None, is_guest: bool = False) -> None:
        self._given = (side,) if side else () if is_guest else None
        self.own: tuple[str, ...] | None = self._given
        self._at_the_screen: str | None = None
        self._seed: int | None = None

    @property
    def side(self) -> str | None:
        """The only side that the board plays."""
        return self.own[0] if self.own else None

    @property
    def viewer(self) -> str | None:
        """The side whose secrets are on show."""
        return self._at_the_screen if self.own is None else self.side

    def sides(self, match: Match) -> tuple[str, ...]:
        """The sides that may be played from this board now."""
        if self.own is not None:
            return self.own
        return (self.viewer,) if self.viewer and has_secrets(match.engine.context) else SIDES

    def curtain(self, match: Match) -> str | None:
        """The side that the screen must be passed to before it can decide."""
        decision = match.engine.decision
        if decision and has_secrets(match.engine.context) and not self.viewer and self.own is None:
            return decision.side if match.seats[decision.side] == HUMAN else None
        return None

    def sees_decision(self, match: Match) -> bool:
        """Whether the choices of the side to act are this board's to see."""
        side = match.engine.require_decision().side
        return (
            side == self.viewer if has_secrets(match.engine.context) else side in self.sides(match)
        )

    def may_undo(self, match: Match) -> bool:
        """A player may take back only their own choices, and only until dice or a card are seen."""
        outcome = match.engine.context.state.outcome
        # The loser may have resigned out of turn, which `deciders` would not show.
        has_won = outcome and self.side and outcome.winner == self.side
        if has_won or self.own == () or not match.can_undo_unseen:
            return False
        player = self._player_at_undo(match)
        return player is None or next(match.deciders(), None) == player

    def _player_at_undo(self, match: Match) -> str | None:
        """None if it may be whoever chose last, as on a shared screen just after that choice."""
        if self.side or match.sole_human:
            return self.side
        decision = match.engine.decision if match.can_redo else None
        return self.viewer or (decision.side if decision else None)

    def lift(self, match: Match) -> None:
        self._at_the_screen = self.curtain(match) or self._at_the_screen

    def follow(self, match: Match) -> None:
        """Lower the curtain if another person is now to decide, even by a change of seats."""
        engine, present = match.engine, self._at_the_screen
        at_home = tuple(side for side in SIDES if side not in match.remote.invited)
        if self._given is None:
            self.own = None if at_home == SIDES else at_home
        if self.own is not None:
            self._seed = self._at_the_screen = None
        elif engine.seed != self._seed or not has_secrets(engine.context):
            self._seed, self._at_the_screen = engine.seed, match.sole_human
        elif present and present != match.sole_human:
            decides = engine.decision and engine.decision.side == present
            self._at_the_screen = present if decides and match.seats[present] == HUMAN else None
