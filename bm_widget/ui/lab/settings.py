"""A dice lab's settings, as traits: which dice it rolls, and what it asks about them."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

import traitlets

from bm_widget.core.chance import FACES, Die
from bm_widget.core.words import counted
from bm_widget.probability.arguments import MAX_DICE, count_of
from bm_widget.probability.attack import AttackOdds, odds
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.outcome_reader import OutcomeReader
from bm_widget.ui.lab.experiments import (
    COMBINATIONS,
    MAX_ORDINARY_DICE,
    MAX_SIDES,
    Attack,
    Experiment,
    OrdinaryDice,
    OwnDistribution,
    ordinary_dice,
)
from bm_widget.ui.lab.file import SavedLab
from bm_widget.ui.lab.view import MODES

# For each trait: what it counts, and its least and greatest values.
_COUNTS = {
    "attack": ("dice", 0, MAX_DICE),
    "defence": ("dice", 0, MAX_DICE),
    "lives": ("lives", 1, MAX_DICE),
    "hits": ("hits", 0, MAX_DICE),
    "dice": ("dice", 1, MAX_ORDINARY_DICE),
    "sides": ("sides", 2, MAX_SIDES),
    **dict.fromkeys(FACES, ("faces", 0, 100)),
}
SETTINGS = (*_COUNTS, "kind", "combine", "mode", "outcome", "guessing")
_KINDS = {Attack: "attack", OrdinaryDice: "ordinary", OwnDistribution: "own"}


class _Count(traitlets.Int):  # type: ignore[type-arg]
    """A whole number, refused in the same words as by `odds`."""

    def validate(self, obj: Any, value: Any) -> int:
        try:
            return count_of(value, *_COUNTS[self.name or ""])
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None


class LabSettings(traitlets.HasTraits):
    _own: OwnDistribution | None = None
    _own_name = traitlets.Unicode().tag(sync=True)  # Of the user's distribution, if there is one.

    kind = traitlets.Enum([*_KINDS.values()], "attack").tag(sync=True)
    dice = _Count(2).tag(sync=True)
    sides = _Count(6).tag(sync=True)
    combine = traitlets.Enum([*COMBINATIONS], "sum").tag(sync=True)
    outcome = traitlets.CUnicode().tag(sync=True)
    attack = _Count(3).tag(sync=True)
    defence = _Count(3).tag(sync=True)
    lives = _Count(3).tag(sync=True)
    skull = _Count(3).tag(sync=True)
    shield = _Count(1).tag(sync=True)
    blank = _Count(2).tag(sync=True)
    mode = traitlets.Enum([*MODES], "at least").tag(sync=True)
    hits = _Count(2).tag(sync=True)
    guessing = traitlets.Bool(False).tag(sync=True)

    @property
    def defense(self) -> int:
        return int(self.defence)

    @defense.setter
    def defense(self, dice: int) -> None:
        self.defence = dice

    @property
    def die(self) -> Die:
        return Die(self.skull, self.shield, self.blank)

    @die.setter
    def die(self, die: Die) -> None:
        with self.hold_trait_notifications():
            self.skull, self.shield, self.blank = die.skull, die.shield, die.blank

    @property
    def odds(self) -> AttackOdds:
        """The exact odds of the attack as it is set."""
        return odds(self.attack, self.defence, self.lives, die=self.die)

    @property
    def distribution(self) -> Distribution:
        """The exact chances that the lab is showing."""
        return self._dice().exact

    @traitlets.validate("hits")
    def _keep_hits_possible(self, proposal: Mapping[str, Any]) -> int:
        try:
            return possible_hits(proposal["value"], self.attack)
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None

    @traitlets.validate("kind")
    def _keep_kind_possible(self, proposal: Mapping[str, Any]) -> str:
        if proposal["value"] == "own" and not self._own:
            raise traitlets.TraitError("For your own distribution, use bm.DiceLab(distribution).")
        return str(proposal["value"])

    @traitlets.validate("outcome")
    def _keep_outcome_possible(self, proposal: Mapping[str, Any]) -> str:
        try:
            return (
                self._outcome_named(proposal["value"])
                if self.kind != "attack"
                else str(proposal["value"])
            )
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None

    @traitlets.validate(*FACES)
    def _keep_a_face(self, proposal: Mapping[str, Any]) -> int:
        faces = {face: getattr(self, face) for face in FACES} | {
            proposal["trait"].name: proposal["value"]
        }
        if not any(faces.values()):
            raise traitlets.TraitError("A die needs at least one face.")
        return int(proposal["value"])

    def _settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in SETTINGS}

    def _dice(self) -> Experiment:
        return self._experiment(self._settings())

    def _experiment(self, settings: Mapping[str, Any]) -> Experiment:
        if settings["kind"] == "own" and self._own:
            return self._own
        if settings["kind"] == "ordinary":
            return ordinary_dice(*(settings[field.name] for field in fields(OrdinaryDice)))
        return Attack(*(settings[field.name] for field in fields(Attack)))

    def _asked(self) -> Any:
        """The outcome that the question is about."""
        if self.kind == "attack":
            return self.hits
        outcomes = self.distribution.outcomes
        return next((o for o in outcomes if str(o) == self.outcome), outcomes[len(outcomes) // 2])

    def _event(self) -> str:
        """What the question asks for the chance of, in words."""
        return self._dice().event(self.mode, self._asked())

    def _outcome_named(self, given: Any) -> str:
        return str(OutcomeReader(self.distribution.outcomes).read(given, "The outcome"))

    def _keep_question_possible(self) -> None:
        self.hits = min(self.hits, self.attack)
        if self.kind != "attack":
            self.outcome = str(self._asked())

    def _restore_settings(self, saved: SavedLab) -> None:
        dice = saved.experiment
        # The file's own distribution stays on offer, even if other dice were showing.
        owns = [each for each in (*saved.histories, dice) if isinstance(each, OwnDistribution)]
        self._own = owns[-1] if owns else self._own
        settings = {} if isinstance(dice, OwnDistribution) else asdict(dice)
        settings |= {"kind": _KINDS[type(dice)], "lives": saved.lives, "mode": saved.mode}
        settings["hits" if isinstance(dice, Attack) else "outcome"] = saved.outcome
        settings["_own_name"] = self._own.exact.name if self._own else ""
        with self.hold_trait_notifications():
            for name, value in settings.items():
                setattr(self, name, value)


def possible_hits(hits: int, attack: int) -> int:
    hits = count_of(hits, "hits", 0, MAX_DICE)
    if hits > attack:
        raise ValueError(
            f"{counted(attack, 'die', 'dice')} cannot score {counted(hits, 'hit')}. "
            "Ask about fewer hits, or add attack dice first."
        )
    return hits
