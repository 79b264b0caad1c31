"""The simulated and the real rolls of one experiment in the dice lab."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bm_widget.probability.sample import Sample, sample_of
from bm_widget.ui.lab.experiments import Experiment, OneRoll
from bm_widget.ui.lab.tally import Tally


@dataclass
class RollHistory:
    counts: Counter[Any] = field(default_factory=Counter)
    tally: Tally = field(default_factory=Tally)
    last: OneRoll | None = None
    batches: int = 0
    # By the event that was asked about, and then by pupil. In per cent.
    guesses: dict[str, dict[str, float]] = field(default_factory=dict)

    def roll(self, experiment: Experiment, rolls: int, seed: int | None) -> None:
        random = Random(None if seed is None else f"{seed} {self.batches}").random

        def seeds() -> int:
            return int(random() * 2**53)

        self.batches += 1
        self.last = experiment.roll_once(seeds) if rolls == 1 else None
        self.counts.update([self.last.outcome] if self.last else experiment.roll(rolls, seeds))

    def clear(self) -> None:
        self.counts, self.last = Counter(), None

    def simulated(self, experiment: Experiment) -> Sample | None:
        return Sample(experiment.exact, self.counts.copy(), "simulated") if self.counts else None

    def tallied(self, experiment: Experiment) -> Sample | None:
        return sample_of(experiment.exact, self.tally.rolls, "real") if self.tally.batches else None
