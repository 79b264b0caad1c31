"""A dice lab's settings and rolls as JSON."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from bm_widget.core import checks
from bm_widget.core.typed import at
from bm_widget.io import json_text
from bm_widget.io.json_text import Json, each, read_count, read_keys, unchecked
from bm_widget.probability.attack import odds
from bm_widget.storage.kinds import Kind
from bm_widget.ui.lab.tally import Removal, Tally
from bm_widget.ui.lab.view import MODES, DiceSet, RollHistory

VERSION = 1


class SavedLab(NamedTuple):
    settings: dict[str, Any]
    histories: dict[DiceSet, RollHistory]


def lab_text(settings: Mapping[str, Any], histories: Mapping[DiceSet, RollHistory]) -> str:
    """Whether the answer is hidden is not saved, so that resuming cannot reveal it."""
    parts = {
        "dice": DiceSet.of(settings)._asdict(),
        **{name: settings[name] for name in ("lives", "mode", "hits")},
        "rolls": [
            {
                "dice": dice._asdict(),
                "batches": history.tally.batches,
                "removals": [removal._asdict() for removal in history.tally.removals],
                "simulated": sorted(history.counts.items()),
                "simulations": history.batches,
            }
            for dice, history in histories.items()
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
            hits=read_count,
            rolls=each(_read_history),
        )
        checks.whole_number(parts["hits"], "the hits", 0, parts["dice"].attack)
    question = {name: parts[name] for name in ("lives", "mode", "hits")}
    return SavedLab(parts["dice"]._asdict() | question, dict(parts["rolls"]))


def _read_dice(data: Json) -> DiceSet:
    dice = DiceSet(**read_keys(data, **dict.fromkeys(DiceSet._fields, read_count)))
    _ = dice.odds  # It refuses impossible dice.
    return dice


def _read_history(data: Json) -> tuple[DiceSet, RollHistory]:
    with at("dice"):
        dice = _read_dice(checks.mapping(data, "a set of rolls").get("dice"))
    possible = set(dice.odds.hits.outcomes)

    def read_hits(value: Json) -> int:
        if read_count(value) not in possible:
            raise ValueError(f"These dice cannot score {value} hits.")
        return int(value)

    def read_batches(value: Json) -> list[list[int]]:
        batches = [list(batch) for batch in each(each(read_hits))(value)]
        if not all(batches):
            raise ValueError("A batch has at least one roll.")
        return batches

    def read_simulated(pair: Json) -> tuple[int, int]:
        hits, count = checks.sequence(pair, "hits and their count")
        return read_hits(hits), checks.whole_number(count, "a count", 1)

    parts = read_keys(
        data,
        dice=lambda value: dice,
        batches=read_batches,
        removals=each(partial(read_keys, position=read_count, batches=read_batches)),
        simulated=each(read_simulated),
        simulations=read_count,
    )
    tally = Tally(parts["batches"], [Removal(**removal) for removal in parts["removals"]])
    return dice, RollHistory(Counter(dict(parts["simulated"])), tally, batches=parts["simulations"])
