"""Meeting the Guards, and raiding the Ruins."""

from functools import partial
from typing import Any

from bm_widget.kit import (
    PASS,
    Action,
    Advisor,
    Module,
    Option,
    Piece,
    Position,
    Procedure,
    Referee,
    Trial,
    action_on,
    enemy_of,
    listing,
)
from bm_widget.modules.hands.dealer import hands_module
from bm_widget.modules.ruin_guards.battle_lines import (
    CURSE_CARDS,
    DeckLine,
    discard_for_curse,
    line_chance,
    line_for,
    line_totals,
)
from bm_widget.modules.ruin_guards.state import Notes

CURSE_COST = 2.0  # To a bot, in points.


def bonuses(view: Position, notes: Notes, unit: Piece) -> dict[str, int]:
    around = filter(None, map(view.unit_at, view.scenario.map.neighbours(unit.hex)))
    return {
        "high ground": view.terrain_kind(unit.hex).high_ground,
        "unwounded": not unit.wounds,
        "elite": unit.elite,
        "artefacts": notes.artefacts.get(unit.id, 0),
        "a friend beside": any(other.side == unit.side and other.id != unit.id for other in around),
    }


def bonus_of(view: Position, notes: Notes, unit: Piece) -> int:
    return sum(bonuses(view, notes, unit).values())


def trial_of(view: Position, notes: Notes, unit: Piece, needed: int) -> Trial:
    bonus = bonus_of(view, notes, unit)
    total = line_totals(view, unit.side).map(
        lambda line: line + bonus, "battle line, with its bonus"
    )
    reasons = ", ".join(why for why, more in bonuses(view, notes, unit).items() if more)
    why = f" ({reasons})" if bonus else ""
    return Trial(f"Six cards, +{bonus} for the {unit}{why}, must make {needed}", total, needed)


def artefact_worth(bearer: Piece) -> float:
    """To a bot. The extra die is worth most on a valuable unit with many lives left."""
    return 1 + bearer.figures.points * bearer.lives / bearer.figures.lives / 4


class Encounter:
    """One unit's meeting with the Guards, or its raid on the Ruins."""

    def __init__(self, play: Referee, module: Module, unit: Piece) -> None:
        self._play, self._module, self._unit, self._side = play, module, unit, unit.side

    @property
    def _notes(self) -> Notes:
        notes: Notes = self._play.notes(self._module)
        return notes

    def _keep(self, notes: Notes) -> None:
        self._play.keep(self._module, notes)

    def _tell(self, kind: str, text: str, unit: Piece, flash: str = "", **fields: Any) -> None:
        """Log an event about one of the side's units."""
        self._play.tell(
            kind, text, spot=unit.hex, flash=flash, side=unit.side, hex=unit.hex, **fields
        )

    def meet(self, strength: int) -> Procedure[None]:
        play, unit, side, notes = self._play, self._unit, self._side, self._notes
        if notes.met.get(side) == notes.day:
            name = play.side_name(side)
            text = f"The Guards stand with the {unit}, but have dealt with {name} today."
            self._tell("contact", text, unit)
            return
        self._keep(notes._replace(met={**notes.met, side: notes.day}))
        text = f"The Guards, of strength {strength}, confront the {unit}."
        self._tell("encounter", text, unit, "Halt!", strength=strength)
        line = line_for(play, side)
        yield from line.prepare()

        bearers = notes.bearers(play, side)
        fight = Option(
            Action("fight"),
            label="Fight",
            hex="" if unit in bearers else unit.hex,
            gain=partial(self._fight_gain, strength),
            reason="The prize outweighs what a defeat would cost.",
            odds=lambda: trial_of(play, notes, unit, strength),
        )
        returns = [
            _lose_artefact_option("return", each, -1, "It is the artefact that can best be spared.")
            for each in bearers
        ]
        curse = Option(PASS, label="Take the curse", gain=-CURSE_COST)
        otherwise = "return an artefact" if returns else "lose two cards to a curse"
        topped = " Your hand is topped up to six." if hands_module(play) else ""
        question = f"The Guards have strength {strength}.{topped} Fight them, or {otherwise}."
        chosen = yield from play.ask(side, question, [fight, *(returns or [curse])], "encounter")
        if chosen is not fight:
            line.cancel()
            yield from self._pay_penalty(chosen.value)
        elif not (yield from self._fight(line, strength)):
            yield from self._pay_penalty((yield from self._enemy_picks(bearers)))

    def _enemy_picks(self, bearers: list[Piece]) -> Procedure[Piece | None]:
        """The bearer who is to lose an artefact after a defeat, if there is any."""
        if not bearers:
            return None
        reason = "It is their most useful artefact."
        options = [_lose_artefact_option("seize", each, 1, reason) for each in bearers]
        loser = self._play.side_name(self._side).does("have")
        question = f"{loser} lost to the Guards. Pick the bearer whose artefact they take."
        chosen = yield from self._play.ask(enemy_of(self._side), question, options, "encounter")
        bearer: Piece = chosen.value
        return bearer

    def raid(self, needed: int) -> Procedure[None]:
        notes = self._notes
        self._keep(notes._replace(raided={**notes.raided, self._side: notes.week}))
        text = f"{self._play.side_name(self._side).does('raid')} the Ruins with the {self._unit}."
        self._tell("raid", text, self._unit, "Raid")
        line = line_for(self._play, self._side)
        yield from line.prepare()
        yield from self._fight(line, needed)

    def _fight_gain(self, strength: int, bot: Advisor) -> float:
        notes = bot.view.notes(self._module)
        win = line_chance(bot.view, self._side, strength - bonus_of(bot.view, notes, self._unit))
        loss = max(map(artefact_worth, notes.bearers(bot.view, self._side)), default=CURSE_COST)
        return win * artefact_worth(self._unit) - (1 - win) * loss

    def _fight(self, line: DeckLine, needed: int) -> Procedure[bool]:
        """Fight with the line, take the prize if it wins, and return whether it won."""
        bonus = bonus_of(self._play, self._notes, self._unit)
        name = self._play.side_name(self._side)
        cards = yield from line.fight(needed - bonus)
        total = None if cards is None else sum(cards) + bonus
        won = total is not None and total >= needed
        terms = " + ".join(map(str, cards or [0]))
        if total is None:
            text = f"{name} cannot raise a line of {needed}, and {name.agree('give', 'gives')} up."
        else:
            text = (
                f"{name.possessive} line is {terms}, with a bonus of {bonus}: {total}, "
                f"and {needed} is needed. It {'wins' if won else 'loses'}."
            )
        flash = "Won" if won else "Lost"
        self._play.tell(
            "battle line",
            text,
            spot=self._unit.hex,
            flash=flash,
            side=self._side,
            total=total,
            needed=needed,
            won=won,
        )
        if won:
            yield from self._take_prize()
        return won

    def _take_prize(self) -> Procedure[None]:
        play, unit, notes = self._play, self._unit, self._notes
        artefact = Option(
            Action("take", piece="artefact"),
            label="Take an artefact",
            gain=artefact_worth(unit),
            reason="It adds a die in every fight.",
        )
        heals = {
            action_on("heal", each): _heal_option(each)
            for each in play.living(self._side)
            if each.wounds
        }
        options, prizes = [], []
        if notes.supply(play) > 0:
            options.append(artefact)
            prizes.append("take an artefact, for a die more in every fight")
        if heals:
            options += heals.values()
            prizes.append("click a unit to heal a wound")
        if not options:
            return
        question = f"The prize is yours: {', or '.join(prizes)}."
        chosen = yield from play.ask(
            self._side, question, options, "prize", "Only a wounded unit of yours can be healed."
        )
        if chosen is artefact:
            self._keep(notes.with_artefact(unit, 1))
            text = f"The {unit} {unit.figures.agree('take', 'takes')} an artefact."
            self._tell("artefact", text, unit, "Artefact")
        else:
            play.heal(chosen.value, 1)

    def _pay_penalty(self, bearer: Piece | None) -> Procedure[None]:
        """The bearer loses an artefact. With no bearer, the side is cursed."""
        play, side, notes = self._play, self._side, self._notes
        if bearer:
            self._keep(notes.with_artefact(bearer, -1))
            text = f"The Guards take an artefact from the {bearer}."
            self._tell("artefact lost", text, bearer, "Artefact lost")
            return
        name = play.side_name(side)
        if hands := hands_module(play):
            lost = yield from discard_for_curse(play, hands, side)
            cost = name.agree("discard ", "discards ") + listing(
                f"the card of the {unit}" for unit in lost
            )
        else:
            owed = notes.curses.get(side, 0) + CURSE_CARDS
            self._keep(notes._replace(curses={**notes.curses, side: owed}))
            cost = f"{name.agree('lose', 'loses')} {name.its} next {CURSE_CARDS} Battle cards"
        text = f"{name.does('be')} cursed, and {cost}."
        play.tell("curse", text, spot=self._unit.hex, flash="Cursed", side=side)


def _lose_artefact_option(verb: str, bearer: Piece, sign: int, reason: str) -> Option:
    gain = sign * artefact_worth(bearer)
    label = f"{verb.title()} from {bearer.hex or bearer.kind}"
    return Option(action_on(verb, bearer), bearer, label, bearer.hex, gain=gain, reason=reason)


def _heal_option(unit: Piece) -> Option:
    return Option(
        action_on("heal", unit),
        unit,
        label="" if unit.hex else f"Heal {unit.kind}",
        hex=unit.hex,
        gain=unit.figures.points / unit.figures.lives / 2,
        reason="It is the most valuable of the wounded.",
    )
