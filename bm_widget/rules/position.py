"""The questions that anyone may ask about a position."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from bm_widget.core import checks
from bm_widget.core.cards import Card
from bm_widget.core.chance import USUAL_ROLL, DiceRules
from bm_widget.core.errors import IllegalActionError, SolveError
from bm_widget.core.hexes import distance
from bm_widget.core.maps import read_hex
from bm_widget.core.ruleset import RulesData
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.side_names import SideName
from bm_widget.core.sight import blocked_sight
from bm_widget.core.state import Outcome
from bm_widget.core.terrain import TerrainKind
from bm_widget.core.typed import reserve_name, reserve_number
from bm_widget.core.units import CLASSES, ENEMIES, Piece, Pieces, is_fixture
from bm_widget.core.words import listing
from bm_widget.probability.attack import AttackOdds, Modifier
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.deck import coming_card_chance
from bm_widget.probability.exact import Exact
from bm_widget.rules.context import RuleContext
from bm_widget.rules.hook_types import Fight, HandCard, Status
from bm_widget.rules.hooks import Hooks, Module
from bm_widget.rules.modifiers import base_modifiers
from bm_widget.rules.module_dice import module_rules
from bm_widget.rules.secrets import is_face_down
from bm_widget.rules.units.cannon_paths import shot_odds

Odds = TypeVar("Odds", AttackOdds, CannonOdds)


class Position:
    """A read-only look at a battle. Nothing here changes it or its coming dice.

    A module's `view` and `play`, a bot's view and a `Game` are all positions.
    """

    def __init__(self, context: RuleContext) -> None:
        self._context = context

    @property
    def scenario(self) -> ScenarioData:
        return self._context.scenario

    @property
    def rules(self) -> RulesData:
        rules: RulesData = self._context.config.factories.rules(self._context.ruleset)
        return rules

    @property
    def modules(self) -> tuple[Module, ...]:
        """The modules that are on, the scenario's own included."""
        return self._context.config.modules

    def module(self, name: str) -> Any:
        """The module of that name, which must be on."""
        on = {module.name: module for module in self.modules}
        if not on:
            raise ValueError(f"No module is on in this game, so neither is {name!r}.")
        return on[checks.one_of(name, on, "module in this game")]

    def notes(self, module: str | Module) -> Any:
        """A module's state as it stands."""
        name = module.name if isinstance(module, Module) else self.module(module).name
        return self._context.state.notes.get(name)

    @property
    def status(self) -> list[str]:
        """What the modules have to say of the battle, a line each."""
        return [line.text for line in status_of(self._context)]

    @property
    def turn(self) -> int:
        """The number of this turn, counting from 1. It is 0 while the battle is being set up."""
        return self._context.state.turn

    @property
    def card(self) -> str | None:
        """The Battle card in play; None before the first, and once the battle is over."""
        card = self._context.state.card
        return card.text if card else None

    @property
    def outcome(self) -> Outcome | None:
        """None until the battle is over; then its `winner` and `reason`."""
        return self._context.state.outcome

    @property
    def units(self) -> Pieces:
        """The units on the board, in an order that moves do not change."""
        return Pieces(self._context.state.units.values())

    @property
    def off_board(self) -> Pieces:
        """The living units that have yet to be deployed, or to enter."""
        return Pieces(self._context.state.off_board)

    @property
    def zones(self) -> dict[str, tuple[str, ...]]:
        """The hexes where each side deploys, once they are known."""
        return dict(self._context.state.zones)

    def unit_at(self, hex: str) -> Piece | None:
        state = self._context.state
        return state.occupants.get(read_hex(hex, state.grid.map))

    def terrain_at(self, hex: str) -> str:
        """One of "open", "road", "river", "ford", "marsh", "ditch" and "tower", or an added one."""
        grid = self._context.state.grid
        return grid.terrain(read_hex(hex, grid.map))

    def distance(self, origin: str, target: str) -> int:
        """The number of steps between two hexes, whatever the terrain. Neighbours are 1 apart."""
        map = self._context.state.grid.map
        return distance(read_hex(origin, map), read_hex(target, map))

    def card_odds(self, kind: str, within: int = 1, *, side: str | None = None) -> Exact:
        """The chance that one of the next Battle cards commands `kind`, from the cards seen.

        Where both sides field the kind, `side` asks about the units of one.
        """
        context = self._context
        refuse_without_deck(context.hooks, "card_odds")
        if context.lookahead and context.lookahead.dropped_cards:
            raise SolveError(
                "size",
                "card_odds counts the cards of destroyed units, and they can leave the deck in too "
                "many ways to solve. Use turns=1, or give the coming cards with cards=.",
            )
        return coming_card_chance(context.state, context.ruleset, kind, within, side)

    def odds(
        self, origin: str, target: str, *, path: Iterable[str] | None = None
    ) -> AttackOdds | CannonOdds:
        """The exact odds if the unit on `origin` attacked `target`, whatever its card and range.

        A cannon's odds include the units under `path`, and during its shot the tiles seen so far.
        """
        attacker, defender = self.unit_at(origin), self.unit_at(target)
        if attacker and not defender:
            defender = target_at(self._context, attacker.side, read_hex(target, self.scenario.map))
        if attacker is None or defender is None:
            raise IllegalActionError(
                "no_unit", f"There is no unit on {target if attacker else origin}."
            )
        if is_face_down(attacker) or is_face_down(defender):
            raise IllegalActionError("hidden_unit", "A unit that is face down has no known odds.")
        if attacker.side == defender.side:
            raise IllegalActionError(
                "friendly_target", f"The {attacker} and the {defender} are friends."
            )
        if path is not None and not attacker.figures.traits.artillery:
            raise IllegalActionError("not_a_cannon", "Only a cannon's shot has a path.")
        return self._odds(attacker, defender, path)

    def _odds(self, attacker: Piece, defender: Piece, path: object) -> AttackOdds | CannonOdds:
        return odds_of(self._context, attacker, defender, path)

    @property
    def turns_played(self) -> int:
        """The turns before this one."""
        return max(0, self.turn - 1)

    def opening(self, module: Module) -> Any:
        """What the scenario says for the module, as its `opening_type`."""
        return self._context.config.openings[module.name]

    @property
    def setting_up(self) -> bool:
        """Whether the armies, terrain and deployment are still being settled."""
        return bool(self._context.state.step)

    def unit_named(self, name: str) -> Piece | None:
        """The unit that a `UnitName` in the scenario's opening stands for, as the battle starts."""
        scenario, number = self.scenario, reserve_number(name)
        if number is None:
            return self._context.state.occupants.get(name)
        in_list = number <= len(scenario.reserves)
        return self.unit(len(scenario.units) + number - 1) if in_list else None

    def name_of(self, unit: Piece) -> str:
        """The unit's `UnitName` in `game.position`."""
        return unit.hex or reserve_name(self._context.state.off_board.index(unit) + 1)

    def living(self, side: str | None = None) -> list[Piece]:
        """The living units of one side or of both, on the board or off it."""
        units = self._context.state.living()
        return [unit for unit in units if unit.side == side] if side else units

    def count_living(self, side: str | None = None) -> int:
        """As many as `living` gives, without making the list."""
        state = self._context.state
        if not side:
            return len(state.units) + len(state.off_board)
        standing = len(state.foes[ENEMIES[side]])
        return standing + len(state.waiting(side)) if state.off_board else standing

    def unit(self, id: int) -> Piece | None:
        """The living unit with that id, as it stands now."""
        state = self._context.state
        if (unit := state.units.get(id)) or not state.off_board:
            return unit
        return next((unit for unit in state.off_board if unit.id == id), None)

    def battle_card(self, text: str) -> Card:
        """A card's `side`, the kinds that it `commands`, and whether it `applies_to` a unit."""
        return self._context.ruleset.card(text)

    @property
    def battle_deck(self) -> tuple[str, ...]:
        """Every card of this battle's deck, with a side's copies for the kinds that it borrows."""
        return self._context.ruleset.deck

    def side_name(self, side: str) -> SideName:
        """The name that people see. Its `does("win")` is "Chaos wins", or "Wood Elves win"."""
        return self._context.ruleset.sides[side]

    def terrain_kind(self, hex: str) -> TerrainKind:
        """The effects of the terrain on that hex."""
        grid = self._context.state.grid
        return grid.terrain_kind(read_hex(hex, grid.map))

    def admits(self, hex: str, unit: Piece | None = None) -> bool:
        """Whether the terrain can hold that unit, or with none given any unit at all."""
        admitted = self._context.state.grid.admitted[hex]
        return unit.figures.unit_class in admitted if unit else admitted == CLASSES

    def fenced(self, origin: str, target: str) -> bool:
        """Whether a hedge or a ditch's fortified side lies between two neighbours."""
        grid = self._context.state.grid
        return grid.hedged(origin, target) or grid.fortification(origin, target) is not None

    def stops(self, unit: Piece, hex: str) -> bool:
        """Whether any module would end the unit's move on that hex."""
        return any(module.stops_move(self, unit, hex) for module in self._context.hooks.stops_move)

    def routes(self, unit: Piece, steps: int) -> dict[str, tuple[str, ...]]:
        """Where a move of up to `steps` may end, with its path, before any `destinations` hook."""
        state = self._context.state
        stops = self.stops if self._context.hooks.stops_move else None
        return state.grid.routes(unit, steps, state.occupants, stops)

    def may_attack(self, attacker: Piece, defender: Piece) -> bool:
        """Whether one can attack the other with dice, from where they stand."""
        return (
            not attacker.figures.traits.artillery
            and distance(attacker.hex, defender.hex) <= attacker.figures.range
            and not attack_veto(self._context, attacker, defender)
        )

    def dice_odds(self, attacker: Piece, defender: Piece) -> AttackOdds:
        """An attack's dice and hits, without the prospects that modules add."""
        return attack_odds(self._context, attacker, defender)


def position_of(game: Position) -> Position:
    """A game or a bot's view as a plain position, which has no way to act."""
    return Position(game._context)


def context_of(position: Position) -> RuleContext:
    """For the package's own rules and bots, which need more than a position shows."""
    return position._context


def refuse_without_deck(hooks: Hooks, wanted: str) -> None:
    for module in hooks.take_turn:
        raise ValueError(
            f"{wanted} needs the Battle deck, which the module {module.name!r} replaces. "
            f"Its own sources of chance are {listing(map(repr, module.chance_sources))}."
        )


def status_of(context: RuleContext) -> list[Status]:
    lines = (line for m in context.hooks.status_lines for line in m.status_lines(Position(context)))
    return [line if isinstance(line, Status) else Status(str(line)) for line in lines]


def hand_of(context: RuleContext, side: str) -> list[HandCard]:
    modules = context.hooks.hand_of
    return [HandCard(unit) for m in modules for unit in m.hand_of(Position(context), side)]


def fixtures(context: RuleContext, side: str) -> list[Piece]:
    """What the modules let that side attack besides units."""
    modules = context.hooks.extra_targets
    return [target for m in modules for target in m.extra_targets(Position(context), side)]


def target_at(context: RuleContext, side: str, hex: str) -> Piece | None:
    unit = context.state.occupants.get(hex)
    return unit or next((target for target in fixtures(context, side) if target.hex == hex), None)


def attack_veto(
    context: RuleContext, attacker: Piece, defender: Piece
) -> IllegalActionError | None:
    """The reason, from the terrain or a module, why an attack in range is not allowed."""
    grid = context.state.grid
    if grid.opaque and (refusal := blocked_sight(attacker.hex, defender.hex, grid.sight_blocker)):
        return refusal
    fight = Fight(attacker, defender, Position(context))
    for module in context.hooks.attack_refusal:
        if refusal := module.attack_refusal(fight):
            return refusal
    return None


def odds_of(
    context: RuleContext, attacker: Piece, defender: Piece, path: object = None
) -> AttackOdds | CannonOdds:
    if attacker.figures.traits.artillery:
        return with_prospects(
            context, attacker, defender, shot_odds(context, attacker, defender, path)
        )
    return with_prospects(context, attacker, defender, attack_odds(context, attacker, defender))


def with_prospects(context: RuleContext, attacker: Piece, defender: Piece, odds: Odds) -> Odds:
    fight = Fight(attacker, defender, Position(context))
    found = [p for m in context.hooks.attack_prospects for p in m.attack_prospects(fight, odds)]
    return replace(odds, prospects=tuple(found)) if found else odds


def attack_odds(context: RuleContext, attacker: Piece, defender: Piece) -> AttackOdds:
    attack, defence, modifiers, rules = dice_of(context, attacker, defender)
    return AttackOdds(attack, defence, defender.lives, context.ruleset.die, tuple(modifiers), rules)


def dice_of(
    context: RuleContext, attacker: Piece, defender: Piece
) -> tuple[int, int, list[Modifier], DiceRules]:
    """The attacker's dice, the defender's, the modifiers counted, and how the dice are rolled.

    Combat and the odds both count the dice here.
    """
    kind, hooks = attacker.figures, context.hooks
    attack, defence = kind.combat, defender.figures.defence
    modifiers = base_modifiers(context.state, attacker, defender)
    fight = Fight(attacker, defender, Position(context)) if hooks.changes_dice else None
    if fight:
        for source in hooks.dice:
            modifiers += source(fight)
    if modifiers:
        if not defence and is_fixture(defender):  # It rolls nothing, whatever it is given.
            modifiers = [each._replace(defence=0) for each in modifiers if each.attack]
        fewest = 1 if defence else 0
        for _, more_attack, more_defence in modifiers:
            attack, defence = attack + more_attack, defence + more_defence
        attack, defence = max(1, attack), max(fewest, defence)
    if fight:
        return attack, defence, modifiers, module_rules(hooks, fight, attack, defence)
    return attack, defence, modifiers, DiceRules((), kind.rerolls) if kind.rerolls else USUAL_ROLL
