"""Meeting the Guards, and raiding the Ruins."""

from typing import Any

from bm_widget.kit import (
    PASS,
    Action,
    Chance,
    Module,
    Option,
    Piece,
    Procedure,
    Referee,
    action_on,
    counted,
    enemy_of,
)
from bm_widget.modules.ruin_guards import advice, penalties
from bm_widget.modules.ruin_guards.battle_lines import FIGHT_RALLY, RAID_RALLY, DeckLine, line_for
from bm_widget.modules.ruin_guards.state import Notes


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
        curse = penalties.curse_in_words(play, side)  # The top-up is no part of what it takes.
        line = line_for(play, side)
        yield from line.prepare()

        bearers = notes.bearers(play, side)
        fight = Option(
            Action("fight"),
            label="Fight",
            hex="" if unit in bearers else unit.hex,
            gain=lambda bot: advice.gain_of(bot.view, notes, unit, FIGHT_RALLY, strength),
            reason="The chance of a prize is worth the risk of a defeat.",
            odds=lambda: advice.trial_of(play, notes, unit, FIGHT_RALLY, strength),
        )
        returns = [
            _lose_artefact_option("return", each, -1, "It is the artefact that can best be spared.")
            for each in bearers
        ]
        reason = "A defeat is too likely, and would bring wounds as well."
        submit = Option(PASS, label="Take the curse", gain=-advice.CURSE_COST, reason=reason)
        toll = "return an artefact" if returns else f"lose {curse} to a curse"
        question = (
            f"The Guards have strength {strength}. Fight them, or {toll}. "
            f"A defeat costs {'an artefact' if returns else 'the same'}, and up to "
            f"{penalties.BLOW_DICE} wounds.{line.note()}"
        )
        chosen = yield from play.ask(side, question, [fight, *(returns or [submit])], "encounter")
        if chosen is not fight:
            line.cancel()
            yield from self._pay_penalty(chosen.value)
        elif not (yield from self._fight(line, FIGHT_RALLY, strength)):
            yield from self._pay_penalty((yield from self._enemy_picks(bearers)))
            yield from penalties.strike(play, unit)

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
        if not (yield from self._fight(line, RAID_RALLY, needed)):
            yield from penalties.strike(self._play, self._unit)

    def _fight(self, line: DeckLine, rally: Chance, needed: int) -> Procedure[bool]:
        """Fight with the line, take the prize if it wins, and return whether it won."""
        bonus = advice.bonus_of(self._play, self._notes, self._unit)
        name = self._play.side_name(self._side)
        roll = yield rally
        cards = yield from line.fight(roll, needed - bonus)
        total = None if cards is None else sum(cards) + bonus
        won = total is not None and total >= needed
        terms = " + ".join(map(str, cards or [0]))
        rallies = f"{name} {name.agree('rally', 'rallies')} {counted(roll, 'card')}"
        if total is None:
            text = f"{rallies}, cannot make {needed}, and {name.agree('give', 'gives')} up."
        else:
            text = (
                f"{rallies}. The line is {terms}, with a bonus of {bonus}: {total}, "
                f"and {needed} is needed. It {'wins' if won else 'loses'}."
            )
        flash = "Won" if won else "Lost"
        self._play.tell(
            "battle line",
            text,
            spot=self._unit.hex,
            flash=flash,
            side=self._side,
            rally=roll,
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
            gain=advice.artefact_worth(unit),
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
            prizes.append("take an artefact, for one more die in attack and defence")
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
        owed = notes.curses.get(side, 0) + penalties.CURSE_TURNS
        self._keep(notes._replace(curses={**notes.curses, side: owed}))
        cost = yield from penalties.lose_cards(play, side)
        text = f"{play.side_name(side).does('be')} cursed, and {cost}."
        play.tell("curse", text, spot=self._unit.hex, flash="Cursed", side=side)


def _lose_artefact_option(verb: str, bearer: Piece, sign: int, reason: str) -> Option:
    gain = sign * advice.artefact_worth(bearer)
    label = f"{verb.title()} from {bearer.hex or bearer.kind}"
    return Option(action_on(verb, bearer), bearer, label, bearer.hex, gain=gain, reason=reason)


def _heal_option(unit: Piece) -> Option:
    return Option(
        action_on("heal", unit),
        unit,
        label="" if unit.hex else f"Heal {unit.kind}",
        hex=unit.hex,
        gain=advice.life_worth(unit),
        reason="It is the most valuable of the wounded.",
    )
