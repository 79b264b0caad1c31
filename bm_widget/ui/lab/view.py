"""The dice lab's rolls, and what the lab shows of them."""

import operator
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from bm_widget.core.chance import FACES, Die
from bm_widget.core.words import counted
from bm_widget.probability.attack import AttackOdds, hits_from
from bm_widget.probability.attack import odds as attack_odds
from bm_widget.probability.distribution import weighted, weights_of
from bm_widget.probability.formatting import Shares, bars, chance
from bm_widget.probability.intervals import labels_of
from bm_widget.probability.sample import Sample, shares_of
from bm_widget.reports.blocks import Block, Text
from bm_widget.reports.charts import chart_shape
from bm_widget.reports.html import page_shape
from bm_widget.ui.lab.tally import Tally
from bm_widget.ui.protocol.scenes import LabView, LastRoll

MODES = {"exactly": operator.eq, "at least": operator.ge, "at most": operator.le}
MAX_FACES_SHOWN = 24
MAX_TALLY_BUTTONS = 16
MAX_ROLLS_SHOWN = 12


class DiceSet(NamedTuple):
    """Everything that decides the chances of a roll's hits."""

    attack: int
    defence: int
    skull: int
    shield: int
    blank: int

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "DiceSet":
        return cls(*(settings[name] for name in cls._fields))

    @property
    def odds(self) -> AttackOdds:
        return attack_odds(self.attack, self.defence, die=Die(self.skull, self.shield, self.blank))


@dataclass
class RollHistory:
    """The rolls made with one set of dice."""

    counts: Counter[int] = field(default_factory=Counter)
    tally: Tally = field(default_factory=Tally)
    last: list[list[str]] | None = None
    batches: int = 0

    def roll(self, odds: AttackOdds, rolls: int, seed: int | None) -> None:
        """Roll both sides' dice, so that the simulation checks the exact odds of hits."""
        random = Random(None if seed is None else f"{seed} {self.batches}").random
        one, other = (int(random() * 2**53) for _ in range(2))
        self.batches += 1
        if rolls == 1 and odds.attack_dice + odds.defence_dice <= MAX_FACES_SHOWN:
            die = weighted({face: getattr(odds.die, face) for face in FACES}, "face")
            self.last = [die.rvs(odds.attack_dice, one), die.rvs(odds.defence_dice, other)]
            self.counts[_hits(*self.last)] += 1
        else:
            self.last = None
            self.counts.update(
                map(hits_from, odds.skulls.rvs(rolls, one), odds.shields.rvs(rolls, other))
            )

    def clear(self) -> None:
        self.counts, self.last = Counter(), None

    def simulated(self, odds: AttackOdds) -> Sample | None:
        return Sample(odds.hits, self.counts.copy(), "simulated") if self.counts else None

    def tallied(self, odds: AttackOdds) -> Sample | None:
        return Sample(odds.hits, self.tally.rolls, "real") if self.tally.batches else None


def lab_view(
    history: RollHistory, odds: AttackOdds, mode: str, hits: int, hidden: bool, guess: float | None
) -> LabView:
    """Plain JSON for the browser. While the answer is `hidden`, no exact chance is in it."""
    exact, outcomes = odds.hits, range(odds.attack_dice + 1)
    samples = [sample for sample in (history.simulated(odds), history.tallied(odds)) if sample]
    event = f"{mode} {counted(hits, 'hit')}"

    def asked(count: int) -> bool:
        return bool(MODES[mode](count, hits))

    answer = exact.probability(asked)
    lines: list[Block] = []
    if not hidden:
        lines.append(Text((f"Exact chance of {event}: ", chance(answer))))
    if guess is not None:
        gap = guess - 100 * float(answer)
        miss = f"{abs(gap):.1f} points too {'high' if gap > 0 else 'low'}"
        lines.append(
            Text(
                f"Your guess of {round(guess, 2):g}% is {miss if abs(gap) >= 0.05 else 'spot on'}."
            )
        )
    for sample in samples:
        found = sample.proportion(asked)
        share, ends = labels_of(found)
        rolls = f"{found.successes:,} of {shares_of(sample).name}: "
        lines.append(Text((rolls, share, f" (95% interval {ends})")))
    if not hidden:
        lives = counted(odds.lives, "life", "lives")
        lines.append(Text((f"Exact chance to destroy a unit with {lives}: ", chance(odds.kill))))

    series = [*([] if hidden else [Shares("exact", weights_of(exact))]), *map(shares_of, samples)]
    title = (
        "The share of the rolls with each number of hits"
        if hidden
        else f"The chance of each number of hits (red is {event})"
    )
    chart = bars(title, exact.name, outcomes, series, [*filter(asked, outcomes)])
    real, dice = Counter(history.tally.rolls), counted(odds.attack_dice, "die", "dice")
    return {
        "question": f"What is the chance of {event}, with {dice} against {odds.defence_dice}?",
        "hidden": hidden,
        "chart": chart_shape(chart),
        "answer": page_shape("", lines, True),
        "last": _last_roll(history),
        "simulated": history.counts.total(),
        "tally": [(count, real[count]) for count in exact.outcomes[:MAX_TALLY_BUTTONS]],
        "tallied": real.total(),
        "lastBatch": _last_batch(history.tally),
        "removed": _last_removed(history.tally),
    }


def _last_roll(history: RollHistory) -> LastRoll | None:
    if not history.last:
        return None
    attack, defence = history.last
    result = counted(_hits(attack, defence), "hit")
    return {"id": history.batches, "dice": (attack, defence), "result": result}


def _last_batch(tally: Tally) -> str:
    if not tally.batches:
        return ""
    batch = tally.batches[-1]
    return (
        counted(len(batch), "roll") if len(batch) > MAX_ROLLS_SHOWN else " ".join(map(str, batch))
    )


def _last_removed(tally: Tally) -> str:
    return counted(sum(map(len, tally.removals[-1].batches)), "roll") if tally.removals else ""


def _hits(attack: list[str], defence: list[str]) -> int:
    return hits_from(attack.count("skull"), defence.count("shield"))
