"""Where a chance gets its outcome: the seed, unless someone has forced it."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from bm_widget.core import checks
from bm_widget.core.chance import LATER, OGRE_CARDS, TILES, Chance
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.typed import at, read_as
from bm_widget.core.words import listing
from bm_widget.modules import registry
from bm_widget.rules.context import GameConfig

Forced = Mapping[str, tuple[Any, ...]]
"""The outcomes that a user has queued, by source."""

_NAMED_OUTCOMES = {"tiles": (TILES, "tile"), "ogre": (OGRE_CARDS, "Ogre card")}
_OUT_OF = 1 << 128
SOURCES = ("skulls", "shields", "card", *_NAMED_OUTCOMES)


def rng_key(seed: int, turns: int, answers: int) -> str:
    """Names a point in a game by its finished turns and the answers given in the current one."""
    return f"{seed} {turns} {answers}"


def number_at(key: str) -> int:
    """128 random bits that depend on `key` alone.

    A hash has no state to copy or save, and gives the same on every platform and Python version.
    """
    return int.from_bytes(blake2b(key.encode(), digest_size=16).digest())


def draw(chance: Chance, key: str) -> Any:
    outcomes = chance.outcomes
    return outcomes[0] if len(outcomes) == 1 else chance.pick(number_at(key), _OUT_OF)


class ImpossibleOutcomeError(IllegalActionError):
    """A queued outcome that cannot happen. `behind` counts those queued after it."""

    source = ""
    behind = 0

    def dropped_from(self, forced: Forced) -> Forced:
        """The queues without this outcome."""
        queue = forced[self.source]
        index = len(queue) - self.behind - 1
        return {**forced, self.source: queue[:index] + queue[index + 1 :]}


def impossible(chance: Chance, outcome: object) -> str:
    """The message for an outcome that this chance does not have."""
    if chance.reading or chance.parts:
        return f"The outcome of {chance.source!r} cannot be {outcome!r} here."
    possible = listing(map(repr, chance.tally()), "or")
    return f"The outcome of {chance.source!r} cannot be {outcome!r} here, only {possible}."


def take_forced(forced: Forced, chance: Chance) -> tuple[Any, Forced]:
    """The first outcome queued for this chance, or None; and the queues without it."""
    queue = forced.get(chance.source, ())
    for index, given in enumerate(queue):
        outcome = chance.reading(given) if chance.reading else given
        if outcome is LATER:
            continue
        if outcome not in chance.outcomes:
            message = f"{impossible(chance, given)} It has been dropped from the queue."
            error = ImpossibleOutcomeError("impossible_outcome", message)
            error.source, error.behind = chance.source, len(queue) - index - 1
            raise error
        return outcome, {**forced, chance.source: queue[:index] + queue[index + 1 :]}
    return None, forced


def read_forced(given: object, config: GameConfig) -> dict[str, tuple[Any, ...]]:
    """Outcomes by source, as a user gives them. One that could never happen is refused."""
    module_sources = {
        name: kind for module in config.modules for name, kind in module.chance_sources.items()
    }

    def read(source: str, outcome: object) -> Any:
        if source in module_sources:
            with at(source):
                return read_as(module_sources[source], outcome, config.scenario.map)
        if source == "card":
            return config.ruleset.card(checks.text(outcome, "a card")).text
        if source in _NAMED_OUTCOMES:
            return checks.one_of(outcome, *_NAMED_OUTCOMES[source])
        return checks.whole_number(outcome, source)

    for source in given.keys() - {*SOURCES, *module_sources} if isinstance(given, Mapping) else ():
        for name in registry.NAMES:
            if source in registry.shipped(name).chance_sources:
                message = (
                    f"The source of chance {source!r} needs the module {name!r}, which is off."
                )
                raise IllegalActionError("impossible_outcome", message)
    try:
        return {
            source: tuple(read(source, outcome) for outcome in checks.one_or_more(outcomes))
            for source, outcomes in checks.named(
                given, [*SOURCES, *module_sources], "source of chance"
            ).items()
            if outcomes is not None
        }
    except ValueError as error:
        raise IllegalActionError("impossible_outcome", str(error)) from None
