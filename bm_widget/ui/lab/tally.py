"""The real rolls of one set of dice in the dice lab."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Roll = tuple[str, Any]  # The pupil, or "", and the outcome.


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
