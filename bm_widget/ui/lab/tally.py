"""The real rolls of one set of dice in the dice lab."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from bm_widget.probability.roll_table import NamedRolls

Roll = tuple[str, Any]  # The pupil, or "", and the outcome.


def batch_of(rolls: NamedRolls) -> list[Roll]:
    return [*(rolls.elements() if isinstance(rolls, Counter) else rolls)]


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Names that differ only in capitals or spaces are one pupil's, as in a `Sample`."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


class Removal(NamedTuple):
    """Batches taken out of a tally, and the index at which they stood."""

    position: int
    batches: list[list[Roll]]


@dataclass
class Tally:
    """The rolls, in the batches that they were entered in."""

    batches: list[list[Roll]] = field(default_factory=list)
    removals: list[Removal] = field(default_factory=list)

    @property
    def rolls(self) -> list[Roll]:
        return [roll for batch in self.batches for roll in batch]

    def rolls_of(self, pupil: str) -> list[Any]:
        key = name_key(pupil)
        return [outcome for name, outcome in self.rolls if name_key(name) == key]

    def add(self, batch: list[Roll]) -> None:
        self.batches.append(batch)

    def take_back_roll(self) -> None:
        self._require_rolls()
        *kept, last = self.batches[-1]
        self.batches[-1:] = [kept, [last]] if kept else [[last]]
        self.take_back_batch()

    def take_back_batch(self) -> None:
        self._require_rolls()
        self._remove_from(len(self.batches) - 1)

    def empty(self) -> None:
        if self.batches:
            self._remove_from(0)

    def remove_pupil(self, pupil: str) -> None:
        """Their rolls become one batch, which `put_back` returns to the end."""
        key = name_key(pupil)
        if not (theirs := [roll for roll in self.rolls if name_key(roll[0]) == key]):
            raise ValueError(f"The tally of these dice has no rolls by {pupil!r}.")
        kept = ([roll for roll in batch if name_key(roll[0]) != key] for batch in self.batches)
        self.batches = [*filter(None, kept)]
        self.removals.append(Removal(len(self.batches), [theirs]))

    def drop_last_of(self, pupil: str) -> None:
        """For a pupil's own slip, which the teacher's Undo should not bring back."""
        for batch in reversed(self.batches):
            for index in reversed(range(len(batch))):
                if name_key(batch[index][0]) == name_key(pupil):
                    del batch[index]
                    self.batches = [*filter(None, self.batches)]
                    return
        raise ValueError("There is no roll of yours to take back.")

    def put_back(self) -> None:
        """Undo the latest removal. Rolls added since then are kept."""
        if not self.removals:
            raise ValueError("No rolls have been taken out of the tally of these dice.")
        position, batches = self.removals.pop()
        self.batches[position:position] = batches

    def _remove_from(self, position: int) -> None:
        self.removals.append(Removal(position, self.batches[position:]))
        del self.batches[position:]

    def _require_rolls(self) -> None:
        if not self.batches:
            raise ValueError("The tally of these dice is empty, so there is nothing to take back.")
