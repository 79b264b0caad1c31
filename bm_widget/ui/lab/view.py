"""What the dice lab shows of an experiment and its rolls."""

import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any, NamedTuple

from bm_widget.core.words import counted
from bm_widget.probability.distribution import is_numeric, weights_of
from bm_widget.probability.formatting import Shares, bars, chance
from bm_widget.probability.intervals import labels_of
from bm_widget.probability.sample import Sample, pupil_table, shares_of
from bm_widget.reports.blocks import Block, Text
from bm_widget.reports.charts import chart_shape
from bm_widget.reports.html import page_shape
from bm_widget.ui.lab.experiments import Attack, Experiment
from bm_widget.ui.lab.history import RollHistory
from bm_widget.ui.lab.tally import Tally
from bm_widget.ui.protocol.lab_scenes import LabView

MODES = {"exactly": operator.eq, "at least": operator.ge, "at most": operator.le}
MAX_TALLY_BUTTONS = 20
MAX_ROLLS_SHOWN = 12


class Question(NamedTuple):
    """What the lab asks. While the answer is `hidden`, no exact chance may reach the browser."""

    mode: str
    outcome: Any
    lives: int
    hidden: bool
    guess: float | None  # In per cent.

    def counts(self, outcome: Any) -> bool:
        return bool(MODES[self.mode](outcome, self.outcome))


def lab_view(experiment: Experiment, history: RollHistory, question: Question) -> LabView:
    exact, tally = experiment.exact, history.tallied(experiment)
    if not is_numeric(exact):
        question = question._replace(mode="exactly")
    samples = [sample for sample in (history.simulated(experiment), tally) if sample]
    event = experiment.event(question.mode, question.outcome)
    # An attack's chart has a place even for hits that its die cannot score.
    outcomes = range(experiment.attack + 1) if isinstance(experiment, Attack) else exact.outcomes
    shares = [] if question.hidden else [Shares("exact", weights_of(exact))]
    title = (
        "The share of the rolls with each outcome"
        if question.hidden
        else f"The chance of each outcome (red bars are {event})"
    )
    series, marked = [*shares, *map(shares_of, samples)], [*filter(question.counts, outcomes)]
    real, last = Counter(outcome for _, outcome in history.tally.rolls), history.last
    answer = [*_answer(experiment, question, event, samples)]
    answer += _class_guesses([*history.guesses.get(event, {}).values()], question.hidden)
    return {
        "question": question_text(experiment, event),
        "hidden": question.hidden,
        "outcomes": [*map(str, exact.outcomes)],
        "ordered": is_numeric(exact),
        "chart": chart_shape(bars(title, exact.name, outcomes, series, marked)),
        "answer": page_shape("", answer, True),
        "last": {"id": history.batches, "dice": last.faces, "result": last.words} if last else None,
        "simulated": history.counts.total(),
        "tally": [(str(each), real[each]) for each in exact.outcomes[:MAX_TALLY_BUTTONS]],
        "tallied": real.total(),
        "pupils": page_shape("", pupil_table(tally), True) if tally and tally.groups else None,
        "names": sorted(filter(None, tally.groups), key=str.casefold) if tally else [],
        "lastBatch": _last_batch(history.tally),
        "removed": _last_removed(history.tally),
    }


def question_text(experiment: Experiment, event: str) -> str:
    return f"What is the chance of {event}{experiment.setting}?"


def _class_guesses(guesses: list[float], hidden: bool) -> Iterator[Block]:
    """They have no names, for a projector; and are hidden with the answer, lest they be copied."""
    if guesses and hidden:
        yield Text(f"{counted(len(guesses), 'guess', 'guesses')} from the class so far.")
    elif guesses:
        listed = ", ".join(f"{round(guess, 2):g}%" for guess in sorted(guesses))
        yield Text(
            f"The class's guesses have a median of {round(median(guesses), 2):g}%: {listed}."
        )


def _answer(
    experiment: Experiment, question: Question, event: str, samples: Sequence[Sample]
) -> Iterator[Block]:
    answer, guess = experiment.exact.probability(question.counts), question.guess
    if not question.hidden:
        yield Text(f"Exact chance of {event}: ", chance(answer))
    if guess is not None:
        gap = guess - 100 * float(answer)
        miss = f"{abs(gap):.1f} points too {'high' if gap > 0 else 'low'}"
        verdict = miss if abs(gap) >= 0.05 else "spot on"
        yield Text(f"Your guess of {round(guess, 2):g}% is {verdict}.")
    for sample in samples:
        found = sample.proportion(question.counts)
        share, ends = labels_of(found)
        rolls = f"{found.successes:,} of {shares_of(sample).name}: "
        yield Text(rolls, share, f" (95% interval {ends})")
    if isinstance(experiment, Attack) and not question.hidden:
        lives, kill = counted(question.lives, "life", "lives"), experiment.odds(question.lives).kill
        yield Text(f"Exact chance to destroy a unit with {lives}: ", chance(kill))


def _last_batch(tally: Tally) -> str:
    if not tally.batches:
        return ""
    batch = tally.batches[-1]
    if len(batch) > MAX_ROLLS_SHOWN:
        return counted(len(batch), "roll")
    return " ".join(str(outcome) for _, outcome in batch)


def _last_removed(tally: Tally) -> str:
    return counted(sum(map(len, tally.removals[-1].batches)), "roll") if tally.removals else ""
