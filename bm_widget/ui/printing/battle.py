"""What every part of a print-and-play file is made from: the battle before anyone has chosen."""

from collections import Counter
from collections.abc import Iterator, Mapping
from inspect import cleandoc

from bm_widget.core import checks
from bm_widget.core.state import State
from bm_widget.core.units import SIDES, Piece, UnitKind
from bm_widget.core.words import sentence, title
from bm_widget.modules.registry import TITLES
from bm_widget.rules.context import GameConfig, RuleContext
from bm_widget.rules.hook_types import Printout
from bm_widget.rules.hooks import Module
from bm_widget.rules.position import Position
from bm_widget.rules.referee import Referee
from bm_widget.rules.setup.space import buyers, for_sale
from bm_widget.rules.setup.steps import set_up
from bm_widget.rules.setup.terrain import box_of
from bm_widget.ui.scene.sheet import sheet_of

# The most counters of one kind for an army that is bought; and the most if each has its own cards.
MOST_BOUGHT, MOST_BOUGHT_WITH_CARDS = 20, 4
SPRITE_COPIES = 6  # Of each sprite of a module that does not say what it needs.
_NOT_COUNTERS = ("terrain ", "die ", "tool ")


class PrintedBattle:
    def __init__(self, config: GameConfig, state: State) -> None:
        self.context = context = RuleContext(config, state)
        self.scenario, self.ruleset, self.state = config.scenario, config.ruleset, state
        self.sides, self.buyers = config.ruleset.sides, buyers(context)
        self.picks_edge = bool(
            self.scenario.deployment and not state.zones and (state.off_board or self.buyers)
        )
        # Modules settle their places and zones while setting up, which runs to its first question.
        context.make_referee = Referee
        next(set_up(context), None)
        if not (self.buyers or self.picks_edge or self.scenario.lays_terrain):
            state.step = ""
        self.box = box_of(config)
        self.to_lay = [tile for tile, *_ in self.box.pieces() if self.scenario.lays_terrain]
        """One of each different tile that the players may lay."""
        self.sheet = sheet_of(config)
        self.printouts = {heading_of(module): self._printout(module) for module in config.modules}
        self.cards_per_unit = sum(each.cards_per_unit for each in self.printouts.values())
        self.most_bought = MOST_BOUGHT_WITH_CARDS if self.cards_per_unit else MOST_BOUGHT
        order = {name: number for number, name in enumerate(self.ruleset.kinds)}
        self.units = sorted(
            [*state.living(), *self._for_sale()],
            key=lambda unit: (SIDES.index(unit.side), order[unit.kind]),
        )
        """Each unit that needs a counter."""
        self.kinds = Counter(unit.figures for unit in self.units)
        self.labels = dict(self._labels())
        """By a unit's id: what its counter says."""

    @property
    def has_cannon(self) -> bool:
        return any(kind.traits.artillery for kind in self.kinds)

    @property
    def deck(self) -> Counter[str]:
        """The Battle cards, less those that would only be put away as they command nobody here."""
        cards = () if self.context.hooks.take_turn else self.ruleset.deck
        return Counter(t for t in cards if any(map(self.ruleset.card(t).applies_to, self.kinds)))

    @property
    def faces(self) -> Mapping[str, int]:
        """How many of each face the die has."""
        die = self.ruleset.die
        own = (each.faces for each in self.printouts.values() if any(each.faces.values()))
        return next(own, {"blank": die.blank, "shield": die.shield, "skull": die.skull})

    @property
    def module_counters(self) -> Counter[str]:
        return sum((Counter(each.counters) for each in self.printouts.values()), Counter())

    @property
    def towers(self) -> list[int]:
        """The explosions that bring down each tower that is on the map, or may be laid."""
        laid = (tile for tile in self.to_lay for _ in range(self.box.left(tile, [])))
        kinds = (tile.terrain_kind for tile in (*self.state.grid.tiles.values(), *laid))
        return [kind.falls_after for kind in kinds if kind.falls_after]

    def about(self, kind: UnitKind) -> str:
        about = self.sheet["notes"][f"unit {kind.label}"]["text"]
        if kind.acts_with and not self.context.hooks.take_turn:
            about += f" Acts on the cards of the {kind.acts_with}."
        return about

    def affordable(self, kind: UnitKind) -> int:
        """How many of a kind an army could have, if it bought nothing else."""
        return (self.scenario.max_points or 0) // kind.points

    def _for_sale(self) -> Iterator[Piece]:
        kinds = [
            kind
            for side in self.buyers
            for kind in for_sale(self.context, side)
            for _ in range(min(self.affordable(kind), self.most_bought))
        ]
        for id, kind in enumerate(kinds, 1):
            yield Piece(-id, kind, kind.side, "", 0, False)

    def _labels(self) -> Iterator[tuple[int, str]]:
        seen = Counter[UnitKind]()
        for unit in self.units:
            seen[unit.figures] += 1
            numbered = self.cards_per_unit and self.kinds[unit.figures] > 1
            yield unit.id, title(unit.kind) + (f" {seen[unit.figures]}" if numbered else "")

    def _printout(self, module: Module) -> Printout:
        given = module.printout(Position(self.context))
        if given is None:
            return _default_printout(module)
        try:
            if not isinstance(given, Printout):
                raise ValueError(f"Expected a kit.Printout, but got {given!r:.60}.")
            for name, copies in checks.mapping(given.counters, "counters").items():
                if name != "wound" and name not in self.sheet["sprites"]:
                    raise ValueError(f"There is no sprite {name!r:.60} to print.")
                checks.whole_number(copies, f"the copies of {name!r}")
            for name, number in checks.mapping(given.faces, "faces").items():
                checks.whole_number(number, f"the number of {name} faces")
            checks.whole_number(given.cards_per_unit, "cards_per_unit")
            rules, steps = (
                [checks.text(rule, "a rule") for rule in checks.one_or_more(texts)]
                for texts in (given.rules, given.set_up)
            )
        except ValueError as error:
            raise ValueError(f"The module {module.name!r}, printout: {error}") from None
        return given._replace(rules=rules, set_up=steps)


def heading_of(module: Module) -> str:
    return TITLES.get(module.name, sentence(module.name))


def _default_printout(module: Module) -> Printout:
    text = cleandoc(type(module).__doc__ or "")
    if not text or text.startswith(f"{type(module).__name__}("):  # A dataclass makes one up.
        text = "This module is in force, but its rules are not written down. Ask its designer."
    sprites = (name for name in module.sprite_art() if not name.startswith(_NOT_COUNTERS))
    return Printout(text.split("\n\n"), dict.fromkeys(sprites, SPRITE_COPIES))
