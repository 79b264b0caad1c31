"""`RuinGuards`: a wandering threat that grows each week, and artefacts to be won from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from bm_widget.kit import (
    SIDES,
    Action,
    Art,
    Between,
    Card,
    Chance,
    Distribution,
    Fight,
    Goal,
    IllegalActionError,
    Marker,
    Modifier,
    Module,
    Option,
    Overlay,
    Piece,
    Position,
    Printout,
    Procedure,
    Reader,
    Referee,
    Status,
    Trial,
    action_on,
    check_options,
    coordinates,
    counted,
    position_of,
)
from bm_widget.modules.hands.dealer import hands_module
from bm_widget.modules.places import by_nearness, closed_hex_faults, middle, open_hexes
from bm_widget.modules.ruin_guards import advice, printout
from bm_widget.modules.ruin_guards.art import guards_art
from bm_widget.modules.ruin_guards.battle_lines import FIGHT_RALLY, RAID_RALLY
from bm_widget.modules.ruin_guards.encounters import Encounter
from bm_widget.modules.ruin_guards.heroes import Heroes, heroes_of, is_hero
from bm_widget.modules.ruin_guards.penalties import BLOW_DICE, lost_turns
from bm_widget.modules.ruin_guards.state import ARTEFACT_COUNT, DAY, WEEK, Notes, Opening
from bm_widget.modules.ruin_guards.wandering import BEARINGS, D4, D6, LEGS, ends_of_walk, leg

FIRST_STRENGTH = {"easy": 10, "moderate": 12, "hard": 14}
RUINS_STRENGTH = {"easy": 8, "moderate": 8, "hard": 10}

# By verb: the rule and the message that refuse an action which is tried at the wrong time.
_REFUSALS = {
    "fight": ("encounter", "The Guards can be fought only when they confront a unit."),
    "return": ("encounter", "An artefact is returned only when the Guards confront a unit."),
    "seize": ("encounter", "An artefact is seized only when the enemy loses to the Guards."),
    "spend": ("battle_line", "Cards are spent only in a fight or a raid, with card hands."),
    "take": ("prize", "An artefact is taken only after winning a fight or a raid."),
    "heal": ("prize", "A unit is healed only after winning a fight or a raid."),
}


@dataclass(frozen=True)
class RuinGuards(Module):
    """The Guards arrive after turn 14 and walk every second turn.

    `difficulty` sets their first strength, 10, 12 or 14, and it rises by `growth` each week. They
    stop only `heroes`: each side's "costliest" units, the "leaders" of the boxed game, or "all".
    """

    difficulty: Literal["easy", "moderate", "hard"] = "moderate"
    growth: Annotated[int, Between(0, 100)] = 4
    heroes: Heroes = "costliest"

    name = "ruin_guards"
    notes_type = Notes
    opening_type = Opening
    opening_sprites: ClassVar = {"ruins": "ruins", "stormgates": "stormgate {}", "guards": "guards"}
    opening_units = ("artefacts",)
    chance_sources: ClassVar = {
        "d4": Annotated[int, Between(1, 4)],
        "d6": Annotated[int, Between(1, 6)],
        "rally": Annotated[int, Between(1, max(FIGHT_RALLY.outcomes))],
        "line": str,
        "blow": Annotated[int, Between(0, BLOW_DICE)],
        "curse": str,
    }
    sets_stakes = False
    overlay_name = "The Guards"

    def __post_init__(self) -> None:
        check_options(self)

    # Questions for a player.

    def strength(self, game: Reader) -> int:
        """The Guards' strength now, or what it will be when they arrive."""
        week: int = game.notes(self).week
        return FIRST_STRENGTH[self.difficulty] + self.growth * max(0, week - 2)

    def fight_odds(self, game: Reader, hex: str, raid: bool = False) -> Trial:
        """For the unit on `hex`, were it to fight the Guards there and now, or raid the Ruins."""
        unit = game.unit_at(hex)
        if unit is None:
            raise ValueError(f"There is no unit on {hex}.")
        terms = (RAID_RALLY, self._raid_total) if raid else (FIGHT_RALLY, self.strength(game))
        return advice.trial_of(position_of(game), game.notes(self), unit, *terms)

    def walk_odds(self, game: Reader) -> Distribution:
        """Where their next walk would end as the units stand, or else where they will enter."""
        view, notes = position_of(game), game.notes(self)
        if notes.guards:
            return ends_of_walk(view, notes.guards, self.hero_hexes(view))
        return Distribution(
            view.opening(self).stormgates or [self._ruins(view)], "where the Guards enter"
        )

    def hero_hexes(self, game: Reader) -> list[str]:
        """Where the units stand that the Guards would stop."""
        return [unit.hex for side in SIDES for unit in heroes_of(game, side, self.heroes)]

    @property
    def _raid_total(self) -> int:
        return RUINS_STRENGTH[self.difficulty] + 1

    def _ruins(self, view: Position) -> str:
        """The hex of the Ruins. Until the terrain is settled, the hex where they would be."""
        if settled := view.notes(self).ruins:
            return str(settled)
        named, map = view.opening(self).ruins, view.scenario.map
        return by_nearness(coordinates(named) if named else middle(map), open_hexes(view) or map)[0]

    # Setting up.

    def scenario_faults(self, view: Position) -> Iterator[str]:
        opening = view.opening(self)
        yield from closed_hex_faults(view, "ruins", [opening.ruins] if opening.ruins else [])
        if len(opening.stormgates) > len(D6.outcomes):
            yield f"stormgates: A die picks among 6 at most, not {len(opening.stormgates)}."
        for name in opening.artefacts:
            if not view.unit_named(name):
                yield f"artefacts, {name}: There is no unit there to carry one."
        if sum(opening.artefacts.values()) > ARTEFACT_COUNT:
            yield f"artefacts: There are only {ARTEFACT_COUNT}."

    def first_notes(self, view: Position) -> Notes:
        opening, day = view.opening(self), self._turns_before_start(view) // DAY
        artefacts = {
            unit.id: n for name, n in opening.artefacts.items() if (unit := view.unit_named(name))
        }
        met = dict.fromkeys(opening.met, day)
        raided = dict.fromkeys(opening.raided, day // WEEK + 1)
        return Notes(opening.guards, None, day, artefacts, opening.curses, met, raided)

    def _turns_before_start(self, view: Position) -> int:
        """The turns that passed before the battle's first."""
        opening: Opening = view.opening(self)
        week = opening.week or (2 if opening.guards else 1)
        return DAY * WEEK * (week - 1) + opening.elapsed

    def current_opening(self, view: Position) -> Opening:
        opening: Opening = view.opening(self)
        if view.setting_up:  # The players may have laid terrain on the Ruins.
            return opening._replace(ruins=opening.ruins and self._ruins(view))
        notes = view.notes(self)
        return Opening(
            notes.ruins,
            opening.stormgates,
            notes.guards,
            notes.week,
            {view.name_of(unit): notes.artefacts[unit.id] for unit in notes.bearers(view)},
            {side: owed for side, owed in notes.curses.items() if owed},
            notes.day % WEEK * DAY + (view.turns_played + self._turns_before_start(view)) % DAY,
            tuple(side for side in SIDES if notes.met.get(side) == notes.day),
            tuple(side for side in SIDES if notes.raided.get(side) == notes.week),
        )

    def before_deployment(self, play: Referee) -> None:
        play.keep(self, play.notes(self)._replace(ruins=self._ruins(play)))

    # The clock.

    def after_turn(self, play: Referee) -> Procedure[None] | None:
        return None if (play.turn + self._turns_before_start(play)) % DAY else self._end_day(play)

    def _end_day(self, play: Referee) -> Procedure[None]:
        notes = play.notes(self)
        play.keep(self, notes := notes._replace(day=notes.day + 1))
        if notes.guards is None:
            if notes.week > 1:
                yield from self._arrive(play)
            return
        if notes.day % WEEK == 0 and notes.week > 2:
            text = f"Week {notes.week} begins. The Guards have strength {self.strength(play)}."
            play.tell(
                "week", text, spot=notes.guards, week=notes.week, strength=self.strength(play)
            )
        yield from self._walk(play)

    def _arrive(self, play: Referee) -> Procedure[None]:
        hex, gates = self._ruins(play), play.opening(self).stormgates
        if gates:
            die = Chance("d6", D6.outcomes[: len(gates)]) if play.solving else D6
            while (roll := (yield die)) > len(gates):
                pass
            hex = gates[roll - 1]
        play.keep(self, play.notes(self)._replace(guards=hex))
        text = f"The Ruin Guards appear on {hex}, with strength {self.strength(play)}."
        play.tell("guards arrive", text, spot=hex, flash="The Guards", hex=hex)

    def _walk(self, play: Referee) -> Procedure[None]:
        heroes = self.hero_hexes(play)
        for _ in range(LEGS):
            start = play.notes(self).guards
            d4, d6 = (yield D4), (yield D6)
            path = leg(play.scenario.map, start, d4, d6, heroes)
            play.keep(self, play.notes(self)._replace(guards=path[-1]))
            text = f"The Guards roll {counted(d6, 'step')} {BEARINGS[d4]}, and walk to {path[-1]}."
            play.tell("guards walk", text, glide=("guards", start, *path), d4=d4, d6=d6, path=path)
            if path[-1] in heroes and (unit := play.unit_at(path[-1])):
                yield from Encounter(play, self, unit).meet(self.strength(play))
                return

    def cancels_card(self, play: Referee, card: Card) -> bool:
        return self.cancels_turn(play, card.side)

    def cancels_turn(self, play: Referee, side: str) -> bool:
        notes = play.notes(self)
        if owed := notes.curses.get(side):
            play.keep(self, notes._replace(curses={**notes.curses, side: owed - 1}))
            loses, what = play.side_name(side).does("lose"), "card" if play.card else "turn"
            play.tell("card cursed", f"{loses} the {what} to the curse.", side=side)
        return bool(owed)

    # Moves and attacks.

    def stops_move(self, view: Position, unit: Piece, hex: str) -> bool:
        return hex == view.notes(self).guards and is_hero(view, unit, self.heroes)

    def on_arrival(self, play: Referee, unit: Piece, cause: str) -> Procedure[None] | None:
        caught = self.stops_move(play, unit, unit.hex)
        return Encounter(play, self, unit).meet(self.strength(play)) if caught else None

    def extra_actions(self, view: Position, unit: Piece) -> tuple[Option, ...]:
        notes = view.notes(self)
        if unit.hex != notes.ruins or notes.raided.get(unit.side) == notes.week:
            return ()
        raid = Option(
            Action("raid", target=unit.hex),
            label="Raid the Ruins",
            gain=lambda bot: advice.gain_of(bot.view, notes, unit, RAID_RALLY, self._raid_total),
            reason="The chance of a prize is worth the risk of wounds.",
            odds=lambda: self.fight_odds(view, unit.hex, raid=True),
        )
        return (raid,) if is_hero(view, unit, self.heroes) else ()

    def on_extra_action(self, play: Referee, unit: Piece, option: Option) -> Procedure[None]:
        return Encounter(play, self, unit).raid(self._raid_total)

    def action_refusal(self, view: Position, action: Action) -> IllegalActionError | None:
        if action.verb == "raid":
            return IllegalActionError("raid", self._why_no_raid(view, action))
        refusal = _REFUSALS.get(action.verb)
        return IllegalActionError(*refusal) if refusal else None

    def _why_no_raid(self, view: Position, action: Action) -> str:
        notes = view.notes(self)
        unit = view.unit_at(notes.ruins)
        if unit is None or action != action_on("raid", unit):
            return f"Only a unit on the Ruins may raid them, by 'raid {notes.ruins}'."
        if not is_hero(view, unit, self.heroes):
            return f"Only a hero may raid the Ruins, and not the {unit}."
        return f"{view.side_name(unit.side).does('have')} already raided the Ruins this week."

    def dice_modifiers(self, fight: Fight) -> list[Modifier]:
        artefacts = fight.view.notes(self).artefacts
        attack, defence = artefacts.get(fight.attacker.id, 0), artefacts.get(fight.defender.id, 0)
        return [Modifier("artefact", attack, defence)] if attack or defence else []

    # What players and bots are shown.

    def goals(self, view: Position, side: str) -> Iterator[Goal]:
        adviser = advice.Advice(view, view.notes(self), side, self.heroes)
        return adviser.goals(self.strength(view), self._raid_total)

    def sprite_art(self) -> Mapping[str, Art]:
        return guards_art()

    def map_markers(self, view: Position) -> Iterator[Marker]:
        notes = view.notes(self)
        yield Marker("ruins", self._ruins(view), "ground")
        for unit in notes.bearers(view):
            if unit.hex:
                yield Marker(f"artefacts {notes.artefacts[unit.id]}", unit.hex, "unit")
        if self.heroes != "all" and not view.setting_up:
            yield from (Marker("hero", hex, "unit") for hex in self.hero_hexes(view))
        if notes.guards:
            strength = str(self.strength(view))
            token = Marker("guards", notes.guards, "top", f"strength {strength}", "guards")
            if view.unit_at(notes.guards):  # A label could be mistaken for the unit's lives.
                yield token._replace(sprite="guards beside")
            else:
                yield token._replace(label=strength)
        else:
            for number, hex in enumerate(view.opening(self).stormgates, 1):
                yield Marker(f"stormgate {number}", hex, "ground")

    def map_overlay(self, view: Position) -> Overlay:
        ends = self.walk_odds(view)
        legend = "next walk ends" if view.notes(self).guards else "arrival is"
        return Overlay(
            f"The chance that the Guards' {legend} on this hex.",
            {hex: ends.pmf(hex) for hex in ends.outcomes},
        )

    def printout(self, view: Position) -> Printout:
        before, strength = self._turns_before_start(view), self.strength(view)
        rules = [
            *printout.calendar(view, view.opening(self), before, strength, self.growth),
            *printout.table_rules(view, self.heroes, self._ruins(view), self._raid_total),
        ]
        movable = {"ruins": 1} if view.scenario.lays_terrain else {}
        return Printout(rules, {"guards": 1, "artefact": ARTEFACT_COUNT, **movable})

    def status_lines(self, view: Position) -> Iterator[Status]:
        notes, strength = view.notes(self), self.strength(view)
        next_day = DAY * (notes.day + 1) - self._turns_before_start(view)
        next_week = DAY * WEEK * notes.week - self._turns_before_start(view)
        if notes.guards:
            later = strength + self.growth if notes.week > 1 else strength
            line = f"Guards: strength {strength}, then {later} after turn {next_week}"
        else:
            line = f"Guards arrive after turn {next_week if notes.week == 1 else next_day}"
        curse = "two turns and up to two cards" if hands_module(view) else "two Battle cards"
        yield Status(
            line,
            f"Their strength is {strength}, and a raid on the Ruins needs {self._raid_total}. "
            f"{counted(notes.supply(view), 'artefact')} left. A curse costs a side {curse}.",
        )
        if cursed := [
            f"{view.side_name(s).does('lose')} {lost_turns(view, n)}"
            for s, n in notes.curses.items()
            if n
        ]:
            yield Status(
                f"Cursed: {', '.join(cursed)}", "A cursed side's next turns pass unplayed."
            )
