"""The hooks through which a module changes the rules. docs/hooks.md is their manual."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from inspect import isfunction, isgeneratorfunction
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakSet

from bm_widget.core import checks
from bm_widget.core.actions import Action
from bm_widget.core.cards import Card
from bm_widget.core.chance import Face
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.state import Outcome
from bm_widget.core.terrain import TerrainKind
from bm_widget.core.units import Piece, UnitKind
from bm_widget.core.words import fold, nearest
from bm_widget.probability.attack import AttackOdds, Modifier
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.prospects import Prospect
from bm_widget.rules.hook_calls import tracked, with_checked_items
from bm_widget.rules.hook_types import (
    Art,
    Blow,
    Fight,
    Goal,
    Marker,
    Option,
    Overlay,
    Printout,
    Roll,
    Status,
)

if TYPE_CHECKING:
    from bm_widget.rules.decisions import Procedure, Reaction
    from bm_widget.rules.position import Position
    from bm_widget.rules.referee import Referee

_AMERICAN = ("defense_bonus", "defense_faces")


class Module:
    """A house rule. Override the hooks that it needs, and pass it to `Game(modules=[...])`.

    Hooks are called again for odds, undo and replay, so a module keeps nothing on `self`. One that
    is given a `view` only answers a question. One that is given `play` may change the battle, and
    may be a generator that asks for decisions and chances.
    """

    name: str = "module"
    """Labels the module's dice and finds it in a save. By default, the class name in words."""
    hook_order: ClassVar[int] = 0
    """Modules are called lowest first, and then by name."""
    notes_type: ClassVar[Any] = None
    """The type of the module's state, by which a save is read."""
    opening_type: ClassVar[Any] = None
    """A NamedTuple of what a scenario's `opening` may say for this module."""
    opening_sprites: ClassVar[Mapping[str, str]] = {}
    """The keys of its opening that hold hexes, each with its sprite. "{}" is the hex's number."""
    opening_units: ClassVar[tuple[str, ...]] = ()
    """The keys of its opening that name units by hex. Moving a unit in an edit updates them."""
    terrain_kinds: ClassVar[Mapping[str, TerrainKind]] = {}
    chance_sources: ClassVar[Mapping[str, Any]] = {}
    """Its sources of chance that can be forced, each with the type of an outcome."""
    keeps_reserves: ClassVar[bool] = False
    """Whether units that do not fit their zone may wait off the board."""
    sets_stakes: ClassVar[bool] = True
    """Whether its `goals` may be to "take" or "hold". Overriding `goals` resets it to True."""
    reads_faces: ClassVar[bool] = True
    """Whether it reads a blow's `faces`. Overriding a hook that gets a blow resets it to True."""
    overlay_name: ClassVar[str] = ""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        own = vars(cls)
        # A variant of a shipped module keeps its name, so that it takes that module's place.
        variant = any(base.__module__.startswith("bm_widget.modules") for base in cls.__mro__[1:])
        if "name" not in own and not variant:
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", cls.__name__).lower()
        if "goals" in own and "sets_stakes" not in own:
            cls.sets_stakes = True
        if own.keys() & {"on_blow", "after_attack"} and "reads_faces" not in own:
            cls.reads_faces = True
        for spelling in own.keys() & _AMERICAN:
            setattr(cls, spelling.replace("defense", "defence"), own[spelling])
        if cls.__module__.partition(".")[0] != "bm_widget":
            _refuse_misspelt_hooks(cls)
            # A shipped module needs this check only once a user's class can call its methods.
            for base in cls.__mro__:
                if Module in base.__mro__[1:] and base not in _WATCHED:
                    _watch_generators(base)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(type(self))

    # Setting up.

    def excludes_kind(self, kind: UnitKind) -> bool:
        """Whether units of this kind are left out of the battle."""
        return False

    def scenario_faults(self, view: "Position") -> Iterable[str]:
        return ()

    def first_notes(self, view: "Position") -> Any:
        """The module's state before anything has been set up."""

    def current_opening(self, view: "Position") -> Any:
        """The `opening_type` with which a scenario would start as the battle now stands."""

    def before_deployment(self, play: "Referee") -> "Reaction":
        """The terrain and the zones are settled."""

    def after_deployment(self, play: "Referee") -> "Reaction":
        """The armies are on the board."""

    # Turns.

    def before_turn(self, play: "Referee") -> "Reaction":
        """Another turn is to come, and `play.turn` is still the last one."""

    def take_turn(self, play: "Referee") -> "Reaction":
        """Play a whole turn in place of the Battle deck. One module at most may do so."""

    def cancels_card(self, play: "Referee", card: Card) -> "bool | Procedure[bool]":
        """Whether the card just turned is lost. It still counts as a turn."""
        return False

    def cancels_turn(self, play: "Referee", side: str) -> "bool | Procedure[bool]":
        """The same, for a turn that a module has begun with no card."""
        return False

    def on_turn_start(self, play: "Referee", side: str) -> "Reaction":
        """The side is about to act."""

    def after_action(self, play: "Referee") -> "Reaction":
        """Units may have moved or fallen, and the battle goes on."""

    def after_turn(self, play: "Referee") -> "Reaction":
        """The turn's last action is over."""

    def victory(self, view: "Position") -> Outcome | None:
        """The outcome, if this module ends the battle now. Asked after each card and action."""

    def limit_outcome(self, view: "Position") -> Outcome | None:
        """The outcome at the scenario's turn limit, in place of a draw."""

    # Moves and other actions.

    def destinations(
        self, view: "Position", unit: Piece, hexes: list[str], steps: int
    ) -> Iterable[str] | None:
        """Where the unit may move, in place of the `hexes` that a move of `steps` can reach."""

    def stops_move(self, view: "Position", unit: Piece, hex: str) -> bool:
        """Whether a unit that enters the hex must end its move there. A flier passes over."""
        return False

    def on_arrival(self, play: "Referee", unit: Piece, cause: str) -> "Reaction":
        """The unit has ended a "move" or an "entry", or whatever a module has called its cause."""

    def extra_actions(self, view: "Position", unit: Piece) -> Iterable[Option]:
        """What a unit may do in place of its attack."""
        return ()

    def on_extra_action(self, play: "Referee", unit: Piece, option: Option) -> "Reaction":
        """One of this module's extra actions has been chosen."""

    def action_refusal(self, view: "Position", action: Action) -> IllegalActionError | None:
        """Why an action with one of this module's verbs is not on offer while units are to act."""

    # Attacks.

    def attack_bonus(self, fight: Fight) -> int:
        """Dice to add to the attacker's roll, or to take from it."""
        return 0

    def defence_bonus(self, fight: Fight) -> int:
        """Dice to add to the defender's roll, or to take from it."""
        return 0

    def dice_modifiers(self, fight: Fight) -> Iterable[Modifier]:
        """Dice for either side, under names other than the module's."""
        return ()

    def attack_faces(self, fight: Fight) -> tuple[Face, ...] | None:
        """The attacker's die, face by face."""

    def defence_faces(self, fight: Fight) -> tuple[Face, ...] | None:
        """The defender's die, face by face. A face with `hits=True` blocks a hit."""

    def change_hits(self, fight: Fight, roll: Roll) -> int | Distribution | None:
        """The hits that the roll deals, in place of `roll.hits`. It is asked about every roll."""

    def attack_refusal(self, fight: Fight) -> IllegalActionError | None:
        """Why an attack or a shot at a target in range is not allowed."""

    def attack_prospects(self, fight: Fight, odds: AttackOdds | CannonOdds) -> Iterable[Prospect]:
        """More chances for the odds to show."""
        return ()

    def extra_targets(self, view: "Position", side: str) -> Iterable[Piece]:
        """What the side may attack besides units, each made by `fixture`."""
        return ()

    def on_blow(self, play: "Referee", blow: Blow) -> "Procedure[Blow | None] | None":
        """A unit has its wounds, but is not yet removed. Returns any counter-attack."""

    def after_attack(self, play: "Referee", blow: Blow) -> "Reaction":
        """The dead have been removed. An attack on a fixture has no effect except this hook."""

    def on_cannon_tile(self, play: "Referee", tile: str, hex: str) -> "Reaction":
        """A tile has had its effect on any unit there. A hit on the target is an explosion."""

    # What players and bots are shown.

    def conceal_notes(self, notes: Any, viewer: str | None) -> Any:
        """The notes as that side may know them, or with None as anyone may."""
        return notes

    def redraw_notes(self, notes: Any, choose: Callable[[Sequence[Any]], Any]) -> Any:
        """For `view.sample`: concealed notes, with what they lack filled in at random."""
        return notes

    def hand_of(self, view: "Position", side: str) -> Sequence[Piece]:
        """The unit of each card that the side holds."""
        return ()

    def goals(self, view: "Position", side: str) -> Iterable[Goal | str]:
        """The hexes that matter to a bot of that side. A hex given as text is one to visit."""
        return ()

    def area_to_occupy(self, view: "Position") -> Iterable[str]:
        """The hexes in which a unit counts for `limit_outcome`. Bots go there in time."""
        return ()

    def describe_kind(self, kind: UnitKind) -> str:
        """A sentence to add to the description of that kind of unit."""
        return ""

    def sprite_art(self) -> Mapping[str, Art]:
        """By name. A kind of terrain is drawn as "terrain <kind>", a face as "die <name>"."""
        return {}

    def map_markers(self, view: "Position") -> Iterable[Marker]:
        return ()

    def map_overlay(self, view: "Position") -> Overlay | None:
        """Chances to lay over the map, when the player picks `overlay_name`."""

    def status_lines(self, view: "Position") -> Iterable[Status]:
        return ()

    def printout(self, view: "Position") -> Printout | None:
        """Its rules and pieces for `bm.print_and_play`. By default, its docstring and sprites."""


HOOKS = tuple(name for name, value in vars(Module).items() if callable(value) and name[0] != "_")
_HOOKS_GIVEN_PLAY = {hook for hook in HOOKS if "play" in getattr(Module, hook).__annotations__}
_WATCHED: WeakSet[type] = WeakSet()


class Hooks:
    """Under each hook's name, the modules that override it. The others are never called."""

    def __init__(self, modules: Sequence[Module]) -> None:
        for hook in HOOKS:
            setattr(self, hook, [module for module in modules if _overrides(module, hook)])
        self.modules = modules
        self.dice: list[Callable[[Fight], Iterable[Modifier]]] = []
        for module in modules:
            if _overrides(module, "attack_bonus") or _overrides(module, "defence_bonus"):
                self.dice.append(partial(_bonuses, module))
            if _overrides(module, "dice_modifiers"):
                self.dice.append(module.dice_modifiers)
        self.changes_dice = bool(
            self.dice or self.attack_faces or self.defence_faces or self.change_hits
        )
        self.changes_targets = bool(self.extra_targets or self.attack_refusal)
        self.sets_stakes = any(module.sets_stakes for module in self.goals)
        self.reads_blows = bool(self.on_blow or self.after_attack)
        self.reads_faces = any(module.reads_faces for module in self.on_blow + self.after_attack)
        self.keeps_reserves = any(module.keeps_reserves for module in modules)

    if TYPE_CHECKING:

        def __getattr__(self, hook: str) -> list[Module]: ...


def _bonuses(module: Module, fight: Fight) -> list[Modifier]:
    attack, defence = (
        int(bonus)
        if isinstance(bonus, int)
        else checks.whole_number(bonus or 0, f"the dice that the module {module.name!r} adds", None)
        for bonus in (module.attack_bonus(fight), module.defence_bonus(fight))
    )
    return [Modifier(module.name, attack, defence)] if attack or defence else []


def in_order(modules: Iterable[Module]) -> tuple[Module, ...]:
    """Sorted, so that the order given makes no difference. One given again replaces the first."""
    by_name = {module.name: module for module in modules}
    return tuple(sorted(by_name.values(), key=lambda module: (module.hook_order, module.name)))


def _overrides(module: Module, hook: str) -> bool:
    own = getattr(type(module), hook)
    return callable(own) and own is not getattr(Module, hook)


def _watch_generators(module: type[Module]) -> None:
    """Wrap the class's methods, to catch a missing `yield from` before `super()` or a helper."""
    _WATCHED.add(module)
    for name, method in [*vars(module).items()]:
        if isgeneratorfunction(method) and isfunction(method) and name not in _HOOKS_GIVEN_PLAY:
            setattr(module, name, with_checked_items(method) if name in HOOKS else tracked(method))
        elif isfunction(method) and name in _HOOKS_GIVEN_PLAY:
            setattr(module, name, tracked(method))


def _refuse_misspelt_hooks(module: type[Module]) -> None:
    # A helper may have any name, so only the three commonest hooks are matched loosely.
    tolerances = [(("attack_bonus", "defence_bonus", "victory"), 0.8), (HOOKS, 0.9)]
    for name, value in vars(module).items():
        if callable(value) and not name.startswith("_") and name not in (*dir(Module), *_AMERICAN):
            for hooks, cutoff in tolerances:
                if hook := nearest(name, map(fold, hooks), cutoff):
                    raise TypeError(
                        f"{module.__name__}.{name} is not a hook. "
                        f"Did you mean {hook.replace(' ', '_')!r}? "
                        "If it is a helper, start its name with an underscore."
                    )
