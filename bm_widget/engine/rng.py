"""Where a chance gets its outcome: the seed, unless someone has forced it."""

from collections.abc import Mapping
from typing import Any

from bm_widget.core import checks
from bm_widget.core.chance import LATER, OGRE_CARDS, TILES, Chance
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.typed import at, read_as
from bm_widget.core.words import listing
from bm_widget.modules import registry
from bm_widget.rules.context import GameConfig

try:  # The very function that hashlib gives, without the wait for OpenSSL to load.
    from _blake2 import blake2b
except ImportError:
    from hashlib import blake2b

Forced = Mapping[str, tuple[Any, ...]]

_NAMED_OUTCOMES = {"tiles": (TILES, "tile"), "ogre": (OGRE_CARDS, "Ogre card")}
_OUT_OF = 1 << 128
_BLANK = blake2b(digest_size=16)
SOURCES = ("skulls", "shields", "card", *_NAMED_OUTCOMES)


def rng_key(seed: int, turns: int, answers: int) -> str:
    return f"{seed} {turns} {answers}"


def number_at(place: str) -> int:
    """128 random bits for a `place` in a game, named by its seed, turn and step.

    A hash has no state to copy or save, and gives the same on every platform and Python version.
    """
    hashed = _BLANK.copy()  # Far cheaper than a new one.
    hashed.update(place.encode())
    return int.from_bytes(hashed.digest())


def draw(chance: Chance, place: str) -> Any:
    outcomes = chance.outcomes
    return outcomes[0] if len(outcomes) == 1 else chance.pick(number_at(place), _OUT_OF)


class ImpossibleOutcomeError(IllegalActionError):
    """A queued outcome that cannot happen, with `behind` more queued after it."""

    source = ""
    behind = 0

    def dropped_from(self, forced: Forced) -> Forced:
        queue = forced[self.source]
        index = len(queue) - self.behind - 1
        return {**forced, self.source: queue[:index] + queue[index + 1 :]}


def impossible(chance: Chance, outcome: object) -> str:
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
    guests = {name: kind for m in config.modules for name, kind in m.chance_sources.items()}

    def read(source: str, outcome: object) -> Any:
        if source in guests:
            with at(source):
                return read_as(guests[source], outcome, config.scenario.map)
        if source == "card":
            return config.ruleset.card(checks.text(outcome, "a card")).text
        if source in _NAMED_OUTCOMES:
            return checks.one_of(outcome, *_NAMED_OUTCOMES[source])
        return checks.whole_number(outcome, source)

    for source in given.keys() - {*SOURCES, *guests} if isinstance(given, Mapping) else ():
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
                given, [*SOURCES, *guests], "source of chance"
            ).items()
            if outcomes is not None
        }
    except ValueError as error:
        raise IllegalActionError("impossible_outcome", str(error)) from None
