"""A dice lab's settings and rolls as JSON."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, fields
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from bm_widget.core import checks
from bm_widget.core.typed import at
from bm_widget.io import json_text
from bm_widget.io.json_text import Json, each, read_count, read_keys, read_text, unchecked
from bm_widget.probability.attack import odds
from bm_widget.probability.distribution import Distribution, weights_of
from bm_widget.probability.exact import Exact
from bm_widget.probability.outcome_reader import OutcomeReader
from bm_widget.storage.kinds import Kind
from bm_widget.ui.lab.experiments import (
    Attack,
    Experiment,
    OwnDistribution,
    ordinary_dice,
    own_experiment,
)
from bm_widget.ui.lab.history import RollHistory
from bm_widget.ui.lab.tally import Removal, Roll, Tally
from bm_widget.ui.lab.view import MODES

VERSION = 1


class SavedLab(NamedTuple):
    """Whether the answer is hidden is not saved, so that resuming cannot reveal it."""

    experiment: Experiment
    lives: int
    mode: str
    outcome: Any
    histories: Mapping[Experiment, RollHistory]


def lab_text(lab: SavedLab) -> str:
    parts = {
        "dice": _dice_data(lab.experiment),
        "lives": lab.lives,
        "mode": lab.mode,
        "outcome": _label(lab.outcome),
        "rolls": [
            {
                "dice": _dice_data(experiment),
                "batches": _batches_data(history.tally.batches),
                "removals": [
                    {"position": position, "batches": _batches_data(batches)}
                    for position, batches in history.tally.removals
                ],
                "simulated": [[_label(outcome), n] for outcome, n in history.counts.items()],
                "simulations": history.batches,
                **({"guesses": history.guesses} if history.guesses else {}),
            }
            for experiment, history in lab.histories.items()
            if history != RollHistory()
        ],
    }
    return json_text.to_text(Kind.LAB, VERSION, parts)


def read_lab(content: bytes, source: str) -> SavedLab:
    data = json_text.parse(content, source, [Kind.LAB], VERSION)
    with json_text.naming_damage(source), at("the top"):
        parts = read_keys(
            data,
            format=unchecked,
            version=lambda value: checks.whole_number(value, "the version", 1, VERSION),
            dice=_read_dice,
            lives=lambda value: odds(1, 1, read_count(value)).lives,
            mode=lambda value: checks.one_of(value, MODES, "mode"),
            outcome=unchecked,
            rolls=each(_read_history),
        )
        with at("outcome"):
            if isinstance(dice := parts["dice"], Attack):
                outcome = checks.whole_number(parts["outcome"], "the hits", 0, dice.attack)
            else:
                outcome = _read_outcome(OutcomeReader(dice.exact.outcomes), parts["outcome"])
    return SavedLab(dice, parts["lives"], parts["mode"], outcome, dict(parts["rolls"]))


def _label(outcome: Any) -> Json:
    return outcome if type(outcome) is int else str(outcome)


def _batches_data(batches: list[list[Roll]]) -> Json:
    return [
        [[pupil, _label(outcome)] if pupil else _label(outcome) for pupil, outcome in batch]
        for batch in batches
    ]


def _dice_data(experiment: Experiment) -> Json:
    if not isinstance(experiment, OwnDistribution):
        return asdict(experiment)
    # A weight may have more digits than Python will convert to or from decimal.
    weights = [
        [[each.numerator, each.denominator] if isinstance(each, Fraction) else each, hex(weight)]
        for each, weight in weights_of(experiment.exact).items()
    ]
    return {"name": experiment.exact.name, "weights": weights}


def _read_dice(data: Json) -> Experiment:
    if "weights" in checks.mapping(data, "the dice"):
        own = read_keys(data, name=read_text, weights=each(_read_weight))
        return own_experiment(Distribution(dict(own["weights"]), own["name"]))
    if "sides" in data:
        return ordinary_dice(
            **read_keys(data, dice=read_count, sides=read_count, combine=read_text)
        )
    dice = Attack(**read_keys(data, **{field.name: read_count for field in fields(Attack)}))
    dice.odds()  # It refuses impossible dice.
    return dice


def _read_weight(data: Json) -> tuple[Any, int]:
    match data:
        case [[int(top), int(bottom)], str(weight)] if bottom:
            return Exact(top, bottom), int(weight, 16)
        case [int() | float() | str() as outcome, str(weight)]:
            return outcome, int(weight, 16)
    raise ValueError("Expected an outcome and its weight.")


def _read_outcome(reader: OutcomeReader, value: Json) -> Any:
    if type(value) not in (int, str):
        raise ValueError("An outcome is a whole number or text.")
    return reader.read(value, "The outcome")


def _read_history(data: Json) -> tuple[Experiment, RollHistory]:
    with at("dice"):
        dice = _read_dice(checks.mapping(data, "a set of rolls").get("dice"))
    read_outcome = partial(_read_outcome, OutcomeReader(dice.exact.outcomes))

    def read_roll(value: Json) -> Roll:
        pupil, outcome = value if isinstance(value, list) and len(value) == 2 else ("", value)
        return read_text(pupil), read_outcome(outcome)

    def read_batches(value: Json) -> list[list[Roll]]:
        batches = [list(batch) for batch in each(each(read_roll))(value)]
        if not all(batches):
            raise ValueError("A batch has at least one roll.")
        return batches

    def read_simulated(pair: Json) -> tuple[Any, int]:
        outcome, count = checks.sequence(pair, "an outcome and its count")
        return read_outcome(outcome), checks.whole_number(count, "a count", 1)

    parts = read_keys(
        {"guesses": {}, **data},
        guesses=_read_guesses,
        dice=lambda value: dice,
        batches=read_batches,
        removals=each(partial(read_keys, position=read_count, batches=read_batches)),
        simulated=each(read_simulated),
        simulations=read_count,
    )
    tally = Tally(parts["batches"], [Removal(**removal) for removal in parts["removals"]])
    counts = Counter(dict(parts["simulated"]))
    return dice, RollHistory(counts, tally, batches=parts["simulations"], guesses=parts["guesses"])


def _read_guesses(data: Json) -> dict[str, dict[str, float]]:
    guesses = {
        event: dict(checks.mapping(by_pupil, "the guesses"))
        for event, by_pupil in checks.mapping(data, "the guesses").items()
    }
    for guess in (guess for by_pupil in guesses.values() for guess in by_pupil.values()):
        if type(guess) not in (int, float) or not 0 <= guess <= 100:
            raise ValueError("A guess is a number from 0 to 100.")
    return guesses
