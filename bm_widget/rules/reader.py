"""The questions that anyone may ask about a position."""

from collections.abc import Iterable

from bm_widget.errors import IllegalActionError
from bm_widget.model import checks
from bm_widget.model.figures import Rules, rules_of
from bm_widget.model.hexes import distance
from bm_widget.model.maps import read_hex
from bm_widget.model.scenario import Scenario
from bm_widget.model.state import Outcome
from bm_widget.model.units import Piece, Pieces
from bm_widget.probability.attack import AttackOdds, Modifier
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.deck import coming_card_chance
from bm_widget.probability.exact import Exact
from bm_widget.rules.aiming import shot_odds
from bm_widget.rules.hooks import Fight
from bm_widget.rules.secrets import is_face_down
from bm_widget.rules.table import Table


class Reader:
    """A read-only look at a battle. Nothing here changes it or its coming dice."""

    def _table(self) -> Table:
        raise NotImplementedError

    @property
    def scenario(self) -> Scenario:
        return self._table().scenario

    @property
    def rules(self) -> Rules:
        return rules_of(self._table().figures)

    @property
    def turn(self) -> int:
        """The number of this turn, counting from 1. It is 0 while the battle is being set up."""
        return self._table().state.turn

    @property
    def card(self) -> str | None:
        """The Battle card in play; None before the first, and once the battle is over."""
        card = self._table().state.card
        return card.text if card else None

    @property
    def outcome(self) -> Outcome | None:
        """None until the battle is over; then its `winner` and `reason`."""
        return self._table().state.outcome

    @property
    def units(self) -> Pieces:
        """The units on the board, in an order that moves do not change."""
        return Pieces(self._table().state.units.values())

    @property
    def off_board(self) -> Pieces:
        """The living units that have yet to be deployed, or to enter."""
        return Pieces(self._table().state.off_board)

    @property
    def zones(self) -> dict[str, tuple[str, ...]]:
        """The hexes where each side deploys, once they are known."""
        return dict(self._table().state.zones)

    def unit_at(self, hex: str) -> Piece | None:
        state = self._table().state
        return state.occupants.get(read_hex(hex, state.ground.map))

    def terrain_at(self, hex: str) -> str:
        """One of "open", "road", "river", "ford", "marsh", "ditch" and "tower"."""
        ground = self._table().state.ground
        return ground.terrain(read_hex(hex, ground.map))

    def distance(self, origin: str, target: str) -> int:
        """The hexes from one to the other as the ball flies. Neighbours are 1 apart."""
        map = self._table().state.ground.map
        return distance(read_hex(origin, map), read_hex(target, map))

    def card_odds(self, kind: str, within: int = 1) -> Exact:
        """The chance that one of the next Battle cards commands `kind`, from the cards seen."""
        table = self._table()
        return coming_card_chance(table.state, table.figures, kind, within)

    def odds(
        self, origin: str, target: str, *, path: Iterable[str] | None = None
    ) -> AttackOdds | CannonOdds:
        """The exact odds if the unit on `origin` attacked `target`, whatever its card and range.

        A cannon's odds include the units under `path`, and during its shot the tiles seen so far.
        """
        attacker, defender = self.unit_at(origin), self.unit_at(target)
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
        if path is not None and attacker.figures.unit_class != "cannon":
            raise IllegalActionError("not_a_cannon", "Only a cannon's shot has a path.")
        return self._odds(attacker, defender, path)

    def _odds(self, attacker: Piece, defender: Piece, path: object) -> AttackOdds | CannonOdds:
        return odds_of(self._table(), attacker, defender, path)


class TableReader(Reader):
    def __init__(self, table: Table) -> None:
        self._read = table

    def _table(self) -> Table:
        return self._read


def table_of(reader: Reader) -> Table:
    """For the package's own rules and bots, which need more than a reader shows."""
    return reader._table()


def odds_of(
    table: Table, attacker: Piece, defender: Piece, path: object = None
) -> AttackOdds | CannonOdds:
    if attacker.figures.unit_class == "cannon":
        return shot_odds(table, attacker, defender, path)
    return attack_odds(table, attacker, defender)


def attack_odds(table: Table, attacker: Piece, defender: Piece) -> AttackOdds:
    """The dice of an attack. Combat rolls these, so the odds shown are the odds played."""
    fight = Fight(attacker, defender, TableReader(table))
    attack, defence = attacker.figures.combat, defender.figures.combat
    modifiers = []
    for module in table.hooks.dice:
        more_attack, more_defence = module.attack_bonus(fight), module.defence_bonus(fight)
        if more_attack or more_defence:
            modifier = Modifier(
                module.name, _dice(more_attack, module.name), _dice(more_defence, module.name)
            )
            modifiers.append(modifier)
            attack += modifier.attack
            defence += modifier.defence
    return AttackOdds(
        max(1, attack), max(1, defence), defender.lives, table.figures.die, tuple(modifiers)
    )


def _dice(bonus: object, module: str) -> int:
    if isinstance(bonus, int):
        return int(bonus)
    return checks.whole_number(bonus or 0, f"the dice that the module {module!r} adds", None)
