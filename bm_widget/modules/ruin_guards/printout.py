"""The rules of the Ruin Guards, for people at a table."""

from collections.abc import Iterator

from bm_widget.kit import Position, counted
from bm_widget.modules.hands.dealer import hands_module
from bm_widget.modules.ruin_guards.battle_lines import FULL_HAND
from bm_widget.modules.ruin_guards.heroes import IN_WORDS, Heroes
from bm_widget.modules.ruin_guards.penalties import (
    BLOW_DICE,
    CURSE_DISCARDS,
    CURSE_TURNS,
    lost_turns,
)
from bm_widget.modules.ruin_guards.state import ARTEFACT_COUNT, DAY, WEEK, Opening


def calendar(
    view: Position, opening: Opening, turns_before: int, strength: int, growth: int
) -> Iterator[str]:
    """`turns_before` passed before the battle's first, and `strength` is the Guards' first."""
    week = DAY * WEEK
    day_ends, week_ends = DAY - turns_before % DAY, week - turns_before % week
    first_week = turns_before < week
    yield (
        f"A day is {DAY} turns, and a week is {week}. The first day ends after turn {day_ends}, "
        f"and the first week after turn {week_ends}. The Guards' strength is {strength}. It rises "
        f"by {growth} after turn {week_ends + week if first_week else week_ends} and after every "
        "later week, before they walk."
    )
    if opening.guards:
        yield f"The Guards start on {opening.guards}."
    else:
        gate = "the stormgate whose number you roll; roll again if there is none"
        yield (
            f"The Guards arrive after turn {week_ends if first_week else day_ends}, and meet "
            f"nobody as they do. Put them on {gate if opening.stormgates else 'the Ruins'}."
        )
    for name, count in opening.artefacts.items():
        yield f"The unit at {name} starts with {counted(count, 'artefact')}."
    for side, count in opening.curses.items():
        yield f"{view.side_name(side).does('be')} cursed, with {lost_turns(view, count)} to lose."
    for side in opening.met:
        yield f"{view.side_name(side).does('have')} had the first day's encounter."
    for side in opening.raided:
        yield f"{view.side_name(side).does('have')} made the first week's raid."


def table_rules(view: Position, heroes: Heroes, ruins: str, raid_total: int) -> Iterator[str]:
    yield f"Only heroes meet the Guards or raid the Ruins. {IN_WORDS[heroes]}"
    yield (
        "After each day that they began on the map, the Guards walk two straight legs. For each, "
        "roll for the way (1 north, 2 east, 3 south, 4 west; roll a 5 or 6 again), and roll again "
        "for the number of steps. North and south keep the hex's letter, and east and west its "
        "number. They ignore terrain, and step off one edge onto the opposite one. Their whole "
        "walk ends when they enter a hero's hex. They cannot be attacked, and block no shot."
    )
    yield (
        "A hero whose hex they enter, or that enters theirs, stops and has an encounter. It may "
        "still attack, but an ogre loses its other Move cards. A side has at most one encounter a "
        "day, and one during a walk counts for the new day."
    )
    yield (
        "In an encounter, the side either fights, or gives back an artefact, or is cursed if it "
        "has none. It wins a fight if its battle line is at least the Guards' strength."
    )
    yield (
        "The winner takes an artefact for that hero, or heals one wound on any of its units. A "
        "loser gives back an artefact that its opponent picks, or is cursed if it has none. Then "
        f"roll {BLOW_DICE} dice against its hero, with no defence: each skull is a wound. Each "
        f"of the {ARTEFACT_COUNT} artefacts gives its unit one more die in attack and defence, "
        "and goes back to the supply if the unit is destroyed."
    )
    yield (
        "Once a side has chosen to fight, it rolls for its rally, which is the number of cards in "
        "its battle line. Add two ordinary dice, and roll the first again while it shows 5 or 6. "
        "For a raid, roll just one die."
    )
    if hands_module(view):
        yield (
            f"Draw up to {FULL_HAND} cards before you choose whether to fight. Each card that you "
            f"hold beyond {FULL_HAND} adds 1 to your rally. If the rally is more than you hold, "
            "draw up to it. Spend no more cards than the rally, until the total is high enough, "
            f"and draw back up to {FULL_HAND}. If you cannot reach it or do not fight, spend none, "
            "and shuffle the extra cards back into your pile. A cursed side then discards "
            f"{CURSE_DISCARDS} cards at random, face up, and loses its next {CURSE_TURNS} turns, "
            "in which it neither plays nor draws. Curses add up."
        )
    else:
        yield (
            "Pick that many at random from all the side's Battle cards that show "
            "a living unit, played or not, and then put them back and shuffle the deck. Each "
            "counts as the best living unit on it. A cursed side loses the next "
            f"{CURSE_TURNS} cards that it could have used, and each counts as a turn. "
            "Curses add up."
        )
    yield (
        "In a battle line, a card is worth its unit's attack dice less one. Add 1 for each "
        "artefact of the unit that fights, and 1 each if it is unwounded, elite, next to a "
        "friend, or in the tower or on a rampart."
    )
    moved = ", or the nearest hex that all may enter if terrain closes it"
    yield (
        f"The Ruins are on {ruins}{moved if view.scenario.lays_terrain else ''}. Once a week, a "
        "side may raid them with a hero there, in place of its attack. A battle line of "
        f"{raid_total} or more wins as a fight does. A loser's hero suffers the same "
        f"{BLOW_DICE} dice, but its side loses nothing else."
    )
