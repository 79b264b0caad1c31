"""The names of the features that the expert scores by, and what each means.

A "gain" or a "harm" is in army points. An attack that may come later counts by its chance: for an
enemy's, that its card is turned before the unit's own.
"""

from collections.abc import Mapping

Features = Mapping[str, float]

# Of a unit. Its worth is so much for each life, and so much more for being on the board at all.
UNIT = (
    "unit",  # Always 1.
    "attack dice",
    "defence dice",
    "power",  # Its attack dice, times its share of all the cards.
    "power to come",  # The same, with its share of the cards still in the deck.
    "range",
    "speed",
    "artillery",
    "own cards",  # It acts by cards of its own, as the Ogre does.
    "holds an objective",
    "nears an objective",
    "about to win",
)

# Of an attack that can be made now.
ATTACK = (
    "harm",
    "any attack",
    "wounds",
    "kill",
    "kills a threat",  # The chance of a kill, times the gain of the target's own next attack.
    "wounds a threat",
    "friends to follow",  # The harm, if a friend could still attack the same target in this turn.
    "friends later",  # The same, for a friend that must wait for its card.
    "harm to artillery",
    "harm to missiles",
    "harm to own cards",
    "harm on an objective",
)

# The rest are of the hex that a unit ends its move on.
SAFETY = (
    "threat",  # The harm that enemies could do to it there.
    "extra threat",  # What they would gain by that, over their best other targets.
    "extra threat at usual odds",  # The same, if the unit had a usual share of the cards.
    "idle threat",  # From enemies with no other target.
    "worst threat",
    "threat from missiles",
    "threat from own cards",
    "threat from beside",
    "threat among friends",  # The extra threat, where friends could strike back.
    "threat with friends to come",  # The same, where friends can follow it in this turn.
    "later threat",  # From idle enemies that need two cards to attack.
    "risk of death",
    "cannon fire",
    "outnumbered",
    "cover",
)
NEXT_ATTACK = (
    "next attack",  # The gain of its best attack on its next card, if that comes first.
    "next attack at usual odds",
    "second target",
    "one-sided attack",  # On an enemy that cannot attack the unit, and so may move away.
    "ambush",  # On an idle enemy, if that came a step nearer.
    "later attack",  # On an enemy that it needs two cards to reach.
    "high ground",
)
TEAMWORK = (
    "blocks now",  # What friends lose in this turn by not having this hex to attack from.
    "blocks later",  # The same, for friends that must wait for their cards.
    "blocks enemy",  # What enemies lose in the same way.
    "shields a friend",  # The threat that it draws from an enemy that has another target.
    "support",
    "guards an objective",
)
ADVANCE = (
    "steps",  # Gained towards the nearest enemy, or an objective that is nearly as close.
    "steps from behind",  # It is further from the enemy than the rest of its army is.
    "steps to a goal",  # Towards a hex that a module wants visited.
    "beside an objective",
    "beside a free objective",
)
# Of a step by the Ogre, on average over his remaining cards: the scores of his attacks and of the
# hex that he ends on, and the threat to him there.
OGRE = ("ogre attacks", "ogre hex", "ogre threat")
LEARNED = (*ATTACK, *SAFETY, *NEXT_ATTACK, *TEAMWORK, *ADVANCE, *OGRE)

# These weights are set, not learned. They say how the expert should behave, even where waiting or
# stepping back and forth would win as often.
FIXED = {
    "shot": 1.0,  # The expected gain of a cannon's shot, or of an attack on a gate.
    "risk": -1.0,  # What a module says that the unit can expect to lose there.
    "steps to a duty": 10.0,  # Towards a hex that it must hold or occupy.
    "steps against the clock": 2.0,  # Its side would lose at the turn limit.
    "steps to a clear shot": 0.8,
    "steps in a lull": 0.015,  # For each turn since the last attack with dice.
    "steps to open the battle": 0.8,  # For the front line, until the first attack with dice.
    "leaves the line": -1.0,  # It advances while its army waits for a distant enemy to come.
    "on the path": 0.04,  # Breaks ties, in favour of the hex that greedy would move to.
    "cost of a move": -0.05,  # So that no unit shuffles between hexes that are about as good.
    "turns back": -0.35,  # It undoes the unit's last move.
}

# Each trait of a unit and its army that is true adds its own weights to the features.
TRAITS = (
    "any",
    "missile",
    "strong",
    "many cards",
    "last life",
    "ahead",
    "behind",
    "has artillery",
    "faces artillery",
    "defends",
    "hands",
)
