"""`Siege`: walls, turrets, stairs and gates."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from bm_widget.kit import (
    Action,
    Art,
    AttackOdds,
    Between,
    Blow,
    CannonOdds,
    Exact,
    Face,
    Fight,
    Goal,
    IllegalActionError,
    Marker,
    Modifier,
    Module,
    Option,
    Outcome,
    Piece,
    Position,
    Printout,
    Procedure,
    Prospect,
    Referee,
    Status,
    action_on,
    check_options,
    counted,
    distance,
    enemy_of,
    find_name,
    fixture,
    is_fixture,
)
from bm_widget.modules.siege import printout
from bm_widget.modules.siege.art import siege_art
from bm_widget.modules.siege.castle import (
    GATES,
    NAME,
    RAMPARTS,
    TERRAIN,
    castle_of,
    give_gate_orders,
    hexes_of,
    lord_of,
    on_rampart,
)
from bm_widget.modules.siege.retreats import drive_back, retreat_prospects
from bm_widget.modules.siege.sight import sight_refusal
from bm_widget.modules.siege.state import MAX_GATE_HP, Notes, Opening

BALL_DAMAGE = {"explosion": 3, "bouncing": 1}
GATE_WORTH = 20  # To a besieging bot, in points.
# While no enemy is this near a rampart, a bot's defenders go to the ramparts instead of fighting.
ALARM_DISTANCE = 3

# By verb: the rule and the message that refuse an action which is tried at the wrong time.
_REFUSALS = {
    "equip": ("siege_towers", "Siege towers are given out only just after deployment."),
    "open": ("gate_orders", "Only the Lord opens a gate, before its units act."),
    "close": ("gate_orders", "Only the Lord closes a gate, before its units act."),
    "push": ("retreat", "A way to push is picked only when two ways of retreat tie."),
}


@dataclass(frozen=True)
class Siege(Module):
    """Castles. The terrain "turret", "wall", "stairs", "gate" or "open gate" switches it on.

    A gate breaks at `gate_hp` damage. `retreats` drive units from the "ramparts" alone, or apply
    "everywhere". The besieger has `siege_towers` tokens. Ogres, fliers, and the kinds named as
    `massive` or `flying` can attack ramparts in melee.
    """

    gate_hp: Annotated[int, Between(1, MAX_GATE_HP)] = 5
    retreats: Literal["ramparts", "everywhere"] = "ramparts"
    siege_towers: Annotated[int, Between(0, 100)] = 2
    massive: tuple[str, ...] = ()
    flying: tuple[str, ...] = ()

    name = NAME
    notes_type = Notes
    opening_type = Opening
    opening_sprites: ClassVar = {"courtyard": "courtyard", "siege_towers": "siege tower"}
    opening_units = ("siege_towers",)
    terrain_kinds = TERRAIN
    chance_sources: ClassVar = {"strikes": int, "retreats": int}

    def __post_init__(self) -> None:
        check_options(self)

    # Setting up.

    def scenario_faults(self, view: Position) -> Iterator[str]:
        opening, gates = view.opening(self), hexes_of(view, *GATES)
        if not view.rules.die.blank:
            yield "One blank of the die is the strike, and this die has none."
        for kind in (*self.massive, *self.flying):
            if not find_name(kind, view.rules.units):
                yield f"There is no kind of unit {kind!r} to be massive or flying."
        for hex, damage in opening.damage.items():
            if hex not in gates:
                yield f"damage, {hex}: There is no gate there."
            elif damage >= self.gate_hp:
                yield f"damage, {hex}: A gate breaks at {self.gate_hp}, so it cannot have {damage}."
        if opening.siege_towers and not opening.courtyard:
            yield "siege_towers: There is no castle to besiege. Name its courtyard."
        for name in opening.siege_towers or ():
            unit = view.unit_named(name)
            if not (unit and _may_have_siege_tower(unit, opening.defender)):
                yield (
                    f"siege_towers, {name}: A siege tower goes with the besieger's melee infantry."
                )

    def first_notes(self, view: Position) -> Notes:
        opening = view.opening(self)
        bearers = filter(None, map(view.unit_named, opening.siege_towers or ()))
        return Notes(opening.damage, tuple(unit.id for unit in bearers))

    def current_opening(self, view: Position) -> Opening:
        """A broken gate's hex joins the courtyard, so that it is still inside."""
        opening: Opening = view.opening(self)
        if view.setting_up:  # Any siege towers are handed out again.
            return opening
        gates = hexes_of(view, *GATES)
        broken = [
            h for h, kind in view.scenario.terrain.items() if kind in GATES and h not in gates
        ]
        towers = view.notes(self).siege_towers
        bearers = tuple(sorted(view.name_of(u) for u in view.living() if u.id in towers))
        return Opening(
            opening.courtyard and (*opening.courtyard, *broken),
            opening.defender,
            {hex: damage for hex in gates if (damage := self._damage(view, hex))},
            bearers if opening.courtyard else None,
        )

    def after_deployment(self, play: Referee) -> Procedure[None]:
        castle = castle_of(play)
        if castle is None or play.opening(self).siege_towers is not None:
            return
        side = enemy_of(castle.defender)
        for left in range(self.siege_towers, 0, -1):
            notes = play.notes(self)
            options = [
                _equip_option(unit)
                for unit in play.living()
                if _may_have_siege_tower(unit, castle.defender)
                and unit.id not in notes.siege_towers
            ]
            if not options:
                return
            only = "A siege tower goes to a marked unit: melee infantry that has none yet."
            question = f"Give a siege tower to a melee infantry unit. {left} to go."
            unit = (yield from play.ask(side, question, options, "siege_towers", only)).value
            play.keep(self, notes._replace(siege_towers=(*notes.siege_towers, unit.id)))
            text = f"{play.side_name(side).does('give')} a siege tower to the {unit}."
            play.tell("siege tower", text, spot=unit.hex, flash="Siege tower", hex=unit.hex)

    # The clock.

    def on_turn_start(self, play: Referee, side: str) -> Procedure[None]:
        return give_gate_orders(play, side)

    def limit_outcome(self, view: Position) -> Outcome | None:
        if not (lord := lord_of(view)):
            return None
        holds = view.side_name(lord).agree("they hold", "it holds")
        return Outcome(lord, f"{holds} the castle after {counted(view.turn, 'turn')}")

    def action_refusal(self, view: Position, action: Action) -> IllegalActionError | None:
        refusal = _REFUSALS.get(action.verb)
        return IllegalActionError(*refusal) if refusal else None

    # Attacks.

    def attack_faces(self, fight: Fight) -> tuple[Face, ...]:
        view, die, at_gate = fight.view, fight.view.rules.die, is_fixture(fight.defender)
        from_above = (
            fight.attacker.figures.missile
            and on_rampart(view, fight.attacker)
            and not view.terrain_kind(fight.defender.hex).high_ground
        )
        return (
            Face("skull", die.skull, "skulls", hits=not at_gate),
            Face("strike", 1, "strikes", hits=at_gate or from_above),
            Face("shield", die.shield, "retreats"),
            Face("blank", die.blank - 1),
        )

    def dice_modifiers(self, fight: Fight) -> Iterator[Modifier]:
        ends = [fight.view.terrain_at(unit.hex) for unit in (fight.attacker, fight.defender)]
        if ends == ["stairs", "turret"] and not fight.attacker.figures.missile:
            yield Modifier("stairs", -1, 0)

    def attack_refusal(self, fight: Fight) -> IllegalActionError | None:
        view, attacker, target = fight.view, fight.attacker, fight.defender
        if is_fixture(target) and attacker.figures.missile:
            return IllegalActionError("gate", "Missile units cannot harm a gate.")
        if is_fixture(target) and lord_of(view) == attacker.side:
            return IllegalActionError(
                "gate", "The Lord of the castle opens its gates, and does not break them."
            )
        if is_fixture(target) and _defends_without_lord(view, attacker.side):
            return IllegalActionError(
                "own_gate", "A castle's defender breaks its gates only once the enemy is its Lord."
            )
        if attacker.figures.moves_or_attacks:
            return sight_refusal(view, attacker, target)
        if on_rampart(view, target) and not self._reaches_ramparts(view, attacker):
            return IllegalActionError(
                "rampart",
                "Melee reaches a rampart only from the castle or the tower, with a siege tower, "
                "or by a massive or flying unit.",
            )
        return None

    def _reaches_ramparts(self, view: Position, unit: Piece) -> bool:
        return (
            unit.figures.traits.massive
            or unit.figures.flying
            or view.terrain_kind(unit.hex).high_ground
            or view.terrain_at(unit.hex) == "stairs"
            or unit.id in view.notes(self).siege_towers
            or find_name(unit.kind, self.massive + self.flying) is not None
        )

    def attack_prospects(self, fight: Fight, odds: AttackOdds | CannonOdds) -> list[Prospect]:
        view, target = fight.view, fight.defender
        if isinstance(odds, AttackOdds) and self._may_retreat(view, target):
            return retreat_prospects(view, fight.attacker, target, odds)
        prospects = [Prospect("fall", "Falls from the rampart", Exact(0))]
        if isinstance(odds, CannonOdds) and is_fixture(target):
            damage = BALL_DAMAGE["explosion"]
            prospects += [
                Prospect(
                    "kill", "Breaks the gate", odds.hit if target.lives <= damage else Exact(0)
                ),
                Prospect("damage", f"Does {damage} damage", odds.hit),
            ]
        return prospects

    def _may_retreat(self, view: Position, unit: Piece) -> bool:
        return not is_fixture(unit) and (self.retreats == "everywhere" or on_rampart(view, unit))

    def extra_targets(self, view: Position, side: str) -> Iterator[Piece]:
        castle = castle_of(view)
        worth = 0 if castle and castle.defender == side else GATE_WORTH
        for hex in hexes_of(view, "gate"):
            yield fixture("gate", enemy_of(side), hex, self.gate_hp, self._damage(view, hex), worth)

    def after_attack(self, play: Referee, blow: Blow) -> Procedure[None]:
        if is_fixture(blow.defender):
            attacker, hex = blow.attacker, blow.defender.hex
            held_back = on_rampart(play, attacker) or play.fenced(attacker.hex, hex)
            if self._damage_gate(play, hex, blow.hits) and not held_back:
                yield from play.arrive(play.shift(attacker, [hex]), "breach")
        elif (unit := play.unit(blow.defender.id)) and self._may_retreat(play, unit):
            yield from drive_back(play, blow.attacker, unit, blow.faces.count("shield"))

    def on_cannon_tile(self, play: Referee, tile: str, hex: str) -> None:
        if play.terrain_at(hex) == "gate":
            self._damage_gate(play, hex, BALL_DAMAGE.get(tile, 0))

    def _damage(self, view: Position, hex: str) -> int:
        damage: int = view.notes(self).damage.get(hex, 0)
        return min(damage, self.gate_hp - 1)

    def _damage_gate(self, play: Referee, hex: str, damage: int) -> bool:
        """Damage the gate, and return whether it has broken."""
        if not damage:
            return False
        notes, total = play.notes(self), min(self.gate_hp, self._damage(play, hex) + damage)
        play.keep(self, notes._replace(damage={**notes.damage, hex: total}))
        if total < self.gate_hp:
            text = f"The gate on {hex} takes {damage} damage: {self.gate_hp - total} to go."
            play.tell("gate damage", text, spot=hex, flash=f"-{damage}", hex=hex, damage=total)
            return False
        play.lay(hex, None)
        play.tell("gate broken", f"The gate on {hex} is broken.", spot=hex, flash="Broken", hex=hex)
        return True

    # What players and bots are shown.

    def goals(self, view: Position, side: str) -> Iterator[Goal]:
        castle = castle_of(view)
        if castle is None or castle.defender != side:
            return
        ramparts = hexes_of(view, *RAMPARTS)
        enemies = [unit.hex for unit in view.units if unit.side != side]
        distances = {
            hex: min((distance(hex, enemy) for enemy in enemies), default=0) for hex in ramparts
        }
        if not enemies or min(distances.values(), default=0) > ALARM_DISTANCE:
            infantry = [u for u in view.living(side) if u.figures.traits.on_foot]
            gates = [hex for hex, kind in castle.terrain.items() if kind in GATES] or ramparts[:1]
            posts = sorted(ramparts, key=lambda hex: min(distance(hex, gate) for gate in gates))
            for hex in posts[: len(infantry)]:
                yield Goal(
                    hex, reason=f"This heads for the rampart on {hex}.", suits=infantry.__contains__
                )

    def area_to_occupy(self, view: Position) -> Iterable[str]:
        castle = castle_of(view)
        return filter(castle.contains, (*castle.courtyard, *castle.terrain)) if castle else ()

    def sprite_art(self) -> Mapping[str, Art]:
        return siege_art(self.gate_hp)

    def map_markers(self, view: Position) -> Iterator[Marker]:
        for hex in view.opening(self).courtyard:
            if hex not in view.scenario.terrain:
                yield Marker("courtyard", hex, "floor")
        for hex, kind in view.scenario.terrain.items():
            if view.terrain_at(hex) == "gate":
                yield Marker(f"gate damage {self._damage(view, hex)}", hex)
            elif kind in GATES and view.terrain_at(hex) not in GATES:
                yield Marker("broken gate", hex, "ground")
        for unit in view.units:
            if unit.id in view.notes(self).siege_towers:
                yield Marker("siege tower", unit.hex, "unit")

    def printout(self, view: Position) -> Printout:
        opening, die, gates = view.opening(self), view.rules.die, len(hexes_of(view, *GATES))
        rules, ramparts = [printout.SIGHT], hexes_of(view, *RAMPARTS)
        counters = {
            "terrain open gate": len(hexes_of(view, "gate")),
            "terrain gate": len(hexes_of(view, "open gate")),
            "broken gate": gates,
            "wound": gates * (self.gate_hp - 1),
        }
        if ramparts:
            rules += printout.rampart_rules(self.massive + self.flying)
        if ramparts or self.retreats == "everywhere":
            rules += printout.retreat_rules(self.retreats == "everywhere")
        if gates:
            rules += printout.gate_rules(opening, self.gate_hp, BALL_DAMAGE)
        if castle_of(view):
            rules += printout.castle_rules(view, opening, self.siege_towers)
            given = opening.siege_towers
            counters["siege tower"] = self.siege_towers if given is None else len(given)
        faces = {"strike": 1, "blank": die.blank - 1, "shield": die.shield, "skull": die.skull}
        return Printout(rules, counters, faces=faces)

    def status_lines(self, view: Position) -> Iterator[Status]:
        gates = [
            f"gate {hex} open"
            if view.terrain_at(hex) == "open gate"
            else f"gate {hex} {self.gate_hp - self._damage(view, hex)}/{self.gate_hp}"
            for hex in hexes_of(view, *GATES)
        ]
        lord = lord_of(view)
        owner = f"{view.side_name(lord).does('be')} Lord" if lord else "no Lord"
        parts = [owner, *gates] if castle_of(view) else gates
        yield Status(
            f"Siege: {', '.join(parts) or 'shots need a line of sight'}",
            "Missile units and the Cannon need a line of sight. The side with more units in a "
            "castle is its Lord: it opens and closes the gates, and wins at the turn limit.",
        )


def _defends_without_lord(view: Position, side: str) -> bool:
    castle = castle_of(view)
    return bool(castle and castle.defender == side and not castle.lord(view))


def _may_have_siege_tower(unit: Piece, defender: str) -> bool:
    kind = unit.figures
    return unit.side != defender and kind.traits.on_foot and not kind.missile


def _equip_option(unit: Piece) -> Option:
    dice = unit.figures.combat
    return Option(
        action_on("equip", unit),
        unit,
        label="" if unit.hex else f"{unit.kind.title()} off the board",
        hex=unit.hex,
        gain=dice if unit.hex else -1 / dice,  # Any unit on the board comes before one off it.
        reason="It has the most dice to bring against the ramparts.",
    )
