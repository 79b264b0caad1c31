"""Gathering every fault in what a user gave, so that one error can list them all."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from bm_widget.core import checks
from bm_widget.core.errors import FaultsError, ScenarioError
from bm_widget.core.typed import BadValueError


class Faults(list[str]):
    """Messages of the form "place: what is wrong"."""

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Note a ValueError from the block as a fault at `place`, instead of raising it."""
        try:
            yield
        except FaultsError as error:
            self.extend(f"{place}, {fault}" for fault in error.faults)
        except BadValueError as error:
            self.append(f"{place}, {error.place}: {error.cause}")
        except ValueError as error:
            self.append(f"{place}: {error}")

    def entries(self, value: object, part: str) -> Iterable[tuple[Any, Any]]:
        """The items of a dict. Anything else is noted as a fault, and has no items."""
        with self.at(part):
            return checks.mapping(value, part).items()
        return ()

    def known_entries(
        self, given: object, names: Collection[str], what: str, place: str
    ) -> dict[str, Any]:
        """The entries whose keys are among `names`. With no `place`, each key is its own."""
        found: dict[str, Any] = {}
        for key, value in self.entries(given, place or "rules"):
            with self.at(place or f"{key!s:.60}"):
                if (name := checks.one_of(key, names, what)) in found:
                    raise ValueError(f"The {what} {name!r} is given twice.")
                found[name] = value
        return found

    def raise_any(self) -> None:
        if self:
            raise ScenarioError(self)
