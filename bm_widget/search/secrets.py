"""Every secret that the enemy could have, from what one side can see."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from bm_widget.core.errors import SolveError
from bm_widget.core.words import listing
from bm_widget.engine.engine import Redraw
from bm_widget.rules.context import Notes
from bm_widget.rules.hooks import Hooks
from bm_widget.search.keys import Keys

MOST_DEALS = 2000


class PossibleSecrets:
    def __init__(self, hooks: Hooks, keys: Keys) -> None:
        self._hooks, self._keys = hooks, keys
        self._found: dict[int, list[Redraw]] = {}
        self.any_in_doubt = False
        if any(module not in hooks.redraw_notes for module in hooks.conceal_notes):
            raise self.refusal("and with no redraw_notes hook there is no way to try them all")

    def given(self, concealed: Notes) -> list[Redraw]:
        """Each set of whole notes that would look like these."""
        number = self._keys.number_of(concealed)
        if number not in self._found:
            deals = [*islice(self._deals(concealed), MOST_DEALS + 1)]
            if len(deals) > MOST_DEALS:
                raise self.refusal("and there are too many possible ones to try them all")
            self._found[number] = [*{self._keys.number_of(d): Redraw(d) for d in deals}.values()]
            self.any_in_doubt |= len(self._found[number]) > 1
        return self._found[number]

    def refusal(self, why: str) -> SolveError:
        names = listing(repr(module.name) for module in self._hooks.conceal_notes)
        return SolveError(
            "secrets",
            f"The enemy has secrets (from the module {names}), {why}. "
            "The best play is worked out only where they make no difference.",
        )

    def _deals(self, concealed: Notes) -> Iterator[Notes]:
        waiting: list[tuple[Any, ...]] = [()]
        while waiting:
            yield self._deal(concealed, waiting)

    def _deal(self, concealed: Notes, waiting: list[tuple[Any, ...]]) -> Notes:
        """Redraw with the last picks that are `waiting`, and add those that could follow them."""
        given, picks = waiting.pop(), list[Any]()

        def choose(options: Sequence[Any]) -> Any:
            if len(picks) < len(given):
                pick = given[len(picks)]
            else:
                pick, *others = {self._keys.number_of(each): each for each in options}.values()
                waiting.extend((*picks, other) for other in others)
            picks.append(pick)
            return pick

        notes = dict(concealed)
        for module in self._hooks.redraw_notes:
            notes[module.name] = module.redraw_notes(notes[module.name], choose)
        return notes
