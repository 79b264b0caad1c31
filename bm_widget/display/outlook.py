"""Whose eyes a board has: one side's for good, or on a shared screen whoever lifted the curtain."""

from bm_widget.match.match import Match
from bm_widget.match.seats import HUMAN
from bm_widget.model import checks
from bm_widget.model.units import SIDES
from bm_widget.rules.secrets import has_secrets


class Outlook:
    def __init__(self, side: str | None) -> None:
        self.side = None if side is None else checks.one_of(side, SIDES, "side")
        self._lifted_for: str | None = None

    @property
    def sides(self) -> tuple[str, ...]:
        """Those that may be played from this board."""
        return (self.side,) if self.side else SIDES

    def viewer(self, match: Match) -> str | None:
        """The side whose secrets are on show."""
        return self.owner(match) or self._lifted_for

    def owner(self, match: Match) -> str | None:
        """The same for a picture that stays in the notebook, where a curtain cannot fall."""
        return self.side or match.sole_human

    def curtain(self, match: Match) -> str | None:
        """The side that the screen must be passed to before it can decide."""
        decision = match.battle.decision
        if decision and has_secrets(match.battle.table) and not self.viewer(match):
            return decision.side if match.seats[decision.side] == HUMAN else None
        return None

    def sees_decision(self, match: Match) -> bool:
        """Whether the choices of the side to act are this board's to see."""
        side = match.battle.awaited().side
        if has_secrets(match.battle.table):
            return side == self.viewer(match)
        return side in self.sides

    def lift(self, match: Match) -> None:
        self._lifted_for = self.curtain(match) or self._lifted_for

    def follow(self, match: Match) -> None:
        """The curtain falls when the decision passes to someone else."""
        decision = match.battle.decision
        same = (
            decision and decision.side == self._lifted_for and match.seats[decision.side] == HUMAN
        )
        if not (same and has_secrets(match.battle.table)):
            self._lifted_for = None
