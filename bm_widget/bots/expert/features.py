"""The names of the features that the expert scores by, and what each means.

A "gain" or a "harm" is in army points. An attack that may come later counts by its chance: for an
enemy's, that its card is turned before the unit's own. A unit's "power" is its attack dice, times
its share of the cards to come. An enemy is "unopposed" in so far as there is little power near it.
"""

from collections.abc import Mapping

Features = Mapping[str, float]

# Of a unit. Its worth is so much for each life, and so much more for being on the board at all.
UNIT = (
    "unit",  # Always 1.
    "attack dice",
    "defence dice",
    "overall power",  # By its share of the whole deck.
    "power",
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
    "kill",
    "kills power",  # The chance of a kill, times the target's power.
    "wounds power",
    "friends to follow",  # The harm, if a friend could still attack the same target in this turn.
    "kill wastes friends",  # The chance of a kill, times the gain that those friends would lose.
    "kill wastes friends later",  # The same, for friends that must wait for their cards.
    "wounds for friends later",  # On a target that those friends are likely to destroy anyway.
    "harm to artillery",
    "harm to own cards",
    "harm on an objective",
)

# The rest are of the hex that a unit ends its move on.
SAFETY = (
    "threat",  # The harm that enemies could do to it there.
    "extra threat",  # What they would gain by that, over their best other targets.
    "extra threat at usual odds",  # The same, if the unit had a usual share of the cards.
    "extra threat at overall odds",  # And if, as well, no card had been played yet.
    "unopposed threat",  # The extra threat from unopposed enemies.
    "idle threat",  # From enemies with no other target.
    "threat among friends",  # The extra threat, where friends could strike back.
    "threat with friends to come",  # The same, where friends can follow it in this turn.
    "later threat",  # From idle enemies that need two cards to attack.
    "risk of death",
    "cannon fire",
    "cover",
    "attracts",  # The power of the enemies that would have it as their nearest target.
    "attracts the unopposed",
    "attracts at overall odds",  # The same, by their shares of the whole deck.
    "attracts alone",  # The same, where the unit has little support.
    "shortens their way",  # By being nearer to them than any of its friends is.
)
NEXT_ATTACK = (
    "next attack",  # The gain of its best attack on its next card, if that comes first.
    "next attack at usual odds",
    "next attack at overall odds",
    "second target",
    "later attack",  # On an enemy that it needs two cards to reach.
    "high ground",
)
TEAMWORK = (
    "blocks now",  # What friends lose in this turn by not having this hex to attack from.
    "blocks later",  # The same, for friends that must wait for their cards.
    "blocks enemy",  # What enemies lose in the same way.
    "support",  # The power of the friends nearby.
    "guards an objective",
)
ADVANCE = (
    "steps",  # Gained towards the nearest enemy, or an objective that is nearly as close.
    "steps from behind",  # It is further from the enemy than the rest of its army is.
    "steps with cards to come",  # Its power, less its overall power.
    "steps to join a fight",  # Some friend is in reach of the enemy, and it is not.
    "steps to an objective",
    "steps to a goal",  # Towards a hex that a module wants visited.
    "beside a free objective",
)
# Of a step by the Ogre, on average over his remaining cards: the scores of his attacks and of the
# hex that he ends on, and the threat to him there.
OGRE = ("ogre attacks", "ogre hex", "ogre threat")
LEARNED = (*ATTACK, *SAFETY, *NEXT_ATTACK, *TEAMWORK, *ADVANCE, *OGRE)

# These weights are set, not learned. They say how the expert should behave, even where waiting or
# stepping back and forth would win as often. Forming a line pays off too slowly to be learned.
FIXED = {
    "shot": 1.0,  # The expected gain of a cannon's shot, or of an attack on a gate.
    "risk": -1.0,  # What a module says that the unit can expect to lose there.
    "steps to a duty": 10.0,  # Towards a hex that it must hold or occupy.
    "steps against the clock": 2.0,  # Its side would lose at the turn limit.
    "steps to a clear shot": 0.8,
    "steps into line": 0.1,  # The rear of the army hurries, and the rest waits for it.
    "steps in a lull": 0.015,  # For each turn since the last attack with dice.
    # Until the first attack with dice, unless the enemy is coming anyway.
    "steps to open the battle": 2.0,  # For the foremost units, by their power and their lives.
    "opens the battle": 5.0,
    "on the path": 0.04,  # Breaks ties, in favour of the hex that greedy would move to.
    "cost of a move": -0.05,  # So that no unit shuffles between hexes that are about as good.
    "turns back": -0.5,  # It undoes the unit's last move.
}
