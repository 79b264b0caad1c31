"""The attacks that each unit could make on its next card, and the hexes it would attack from."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from bm_widget.bots.evaluation.paths import moves_specially
from bm_widget.bots.expert.values import Damage, ExpertEvaluator, attack_damage
from bm_widget.core.memo import Memo
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import Piece
from bm_widget.rules.movement import routes
from bm_widget.rules.position import attack_veto

# The attacks that an unwounded Ogre makes on average from a hex that is 0, 1, 2 or 3 moves away.
OGRE_ATTACKS = (2.2, 1.5, 0.8, 0.25)

Threat = tuple[float, str, str]  # The gain of an attack, the hex that it is from, and its target.


class Threats:
    """Units of both sides are named by their hexes, and every gain is to the unit's own side."""

    def __init__(self, evaluator: ExpertEvaluator) -> None:
        self._evaluator, self._context = evaluator, evaluator.later
        self._state = state = evaluator.state
        hooks = self._context.hooks
        self._may_be_vetoed = bool(hooks.attack_refusal or state.grid.opaque)
        self._hexes_matter = self._may_be_vetoed or hooks.changes_dice
        self._gains: dict[Hashable, float] = {}
        self._known = _known_damage(self._context.ruleset)
        self.attack_hexes = Memo[str, Mapping[str, float]](
            lambda hex: self.attack_hexes_of(state.occupants[hex])
        )
        """By unit: each hex that it could attack from if free, with the attacks expected there."""
        self.of = Memo[str, list[Threat]](self._threats_of)
        """By unit, the best first. Some are from hexes that are not free."""

    def gain(self, attacker: Piece, origin: str, defender: Piece, target: str) -> float:
        """The gain of one attack with dice between two hexes, or 0 if it is not allowed."""
        tiles = self._state.grid.tiles
        hexes_matter = self._hexes_matter or origin in tiles or target in tiles
        key = attacker.id, defender.id, hexes_matter and (origin, target)
        if key not in self._gains:
            if hexes_matter:
                damage = self._damage(attacker.moved_to(origin), defender.moved_to(target))
            else:
                damage = self._damage_in_the_open(attacker, origin, defender, target)
            self._gains[key] = abs(self._evaluator.expected(defender, *damage))
        return self._gains[key]

    def _damage_in_the_open(
        self, attacker: Piece, origin: str, defender: Piece, target: str
    ) -> Damage:
        kinds = attacker.figures.label, defender.figures.label
        key = kinds, attacker.elite, defender.elite, defender.wounds
        if key not in self._known:
            self._known[key] = self._damage(attacker.moved_to(origin), defender.moved_to(target))
        return self._known[key]

    def _damage(self, attacker: Piece, defender: Piece) -> Damage:
        if attacker.figures.traits.artillery or (
            self._may_be_vetoed and attack_veto(self._context, attacker, defender)
        ):
            return 0.0, 0.0
        return attack_damage(self._context, attacker, defender)

    def best(self, hex: str, vacated: str = "", blocked: str = "", on: str = "") -> float:
        """The gain of the unit's best attack, if `vacated` were empty and `blocked` taken.

        With `on`, only attacks on that target count.
        """
        occupants = self._state.occupants
        for gain, origin, target in self.of[hex]:
            is_free = origin not in occupants or origin in (hex, vacated)
            if is_free and target != vacated and origin != blocked and on in ("", target):
                return gain
        return 0.0

    def attacks_by_moves(self, unit: Piece) -> tuple[float, ...]:
        """The attacks that it can expect on its next card, from a hex 0, 1, 2... moves away."""
        kind = unit.figures
        if kind.moves_or_attacks:
            return (1.0,) if kind.missile else ()
        if kind.traits.own_cards:
            return tuple(each * unit.lives / kind.lives for each in OGRE_ATTACKS)
        if self._context.hooks.take_turn:
            double_move = 1.0 if kind.traits.mounted else 0.0
        else:
            double_move = _double_move_shares(self._context.ruleset)[kind.label]
        return (1.0, 1.0, double_move) if double_move else (1.0, 1.0)

    def reach(self, unit: Piece) -> int:
        """The distance beyond which it can attack nothing on its next card."""
        if self._context.hooks.destinations:
            return len(self._state.grid.map)
        moves = len(self.attacks_by_moves(unit)) - 1
        return unit.figures.range + moves * unit.figures.move if moves >= 0 else 0

    def attack_hexes_of(self, unit: Piece) -> Mapping[str, float]:
        """As `attack_hexes`, for a unit that may be imagined on another hex."""
        hex, kind, by_moves = unit.hex, unit.figures, self.attacks_by_moves(unit)
        if len(by_moves) < 2:
            return dict(zip([hex], by_moves, strict=False))
        near = self._state.grid.exits[kind.mobility][hex]
        found: dict[str, float] = {}
        if moves_specially(self._context, unit):
            for moves in range(len(by_moves) - 1, 0, -1):
                ends = routes(self._context, unit, moves * kind.move)
                found |= dict.fromkeys(ends, by_moves[moves])
            near = tuple(end for end in near if end in self._state.occupants)
        elif len(by_moves) > 2:
            far = routes(self._context, unit, len(by_moves) - 1)
            found = {end: by_moves[len(path)] for end, path in far.items()}
        return found | dict.fromkeys(near, by_moves[1]) | {hex: by_moves[0]}

    def _threats_of(self, hex: str) -> list[Threat]:
        state, unit = self._state, self._state.occupants[hex]
        in_reach = state.foes[unit.side]
        if not self._context.hooks.destinations:
            in_reach = in_reach & state.grid.discs[self.reach(unit)][hex]
        if not in_reach:
            return []
        origins, around = self.attack_hexes[hex], state.grid.around[unit.figures.range]
        threats = [
            (origins[origin] * self.gain(unit, origin, state.occupants[each], each), origin, each)
            for each in in_reach
            for origin in origins.keys() & around[each]
            if origin != each
        ]
        return sorted(threats, reverse=True)


@lru_cache(maxsize=64)
def _known_damage(ruleset: Ruleset) -> dict[Hashable, Damage]:
    """A cache, for all decisions, of the attacks that neither terrain nor a module changes."""
    return {}


@lru_cache(maxsize=64)
def _double_move_shares(ruleset: Ruleset) -> Mapping[str, float]:
    """By label: the chance that its card is a double move."""
    deck, shares = [*map(ruleset.card, ruleset.deck)], {}
    for kind in ruleset.fielded:
        cards = [card for card in deck if card.applies_to(kind)]
        shares[kind.label] = sum(card.moves > 1 for card in cards) / max(1, len(cards))
    return shares
