"""The features that the expert scores a position by, and the weight of each in army points.

docs/architecture.md says where the numbers come from. Judge a change with benchmarks/expert.py.
"""

from collections.abc import Iterable, Mapping

Features = Mapping[str, float]

# The value of one wound on a unit.
WOUND = {
    "dice": 0.5,
    "power": 0.93,  # Its dice, times its share of the cards to come.
    "range": 0.33,
    "artillery": 1.7,
    "own cards": 0.32,  # It acts by cards of its own, as the Ogre does.
    "wounded": -0.24,
    "holds a key hex": 1.16,
    "about to win": 1.9,
}
# Destroying a unit is worth this many wounds more.
KILL = 1.44

# For an attack that can be made now.
ATTACK = {
    "harm": 1.0,
    "harm with own cards": 2.2,
    "any harm": 0.11,
    # The gain of the target's own next attack, times the chance of a kill or the expected wounds.
    "kills a threat": 0.13,
    "wounds a threat": 0.07,
}
# An enemy's attack counts by the chance that its card is turned before the unit's own.
SAFETY = {
    "extra threat": -1.36,  # What an enemy would gain here, over its best other target.
    "extra threat at usual odds": 0.63,  # The same, if the unit had a usual share of the cards.
    "idle threat": -0.39,  # From an enemy with no other target.
    "later threat": -0.48,  # The same, from an enemy that needs two cards to attack.
    "outnumbered": -0.13,
    "cover": 0.25,
}
# For the attacks that the unit could make on its next card.
NEXT_ATTACK = {
    "next attack": 0.48,
    "second target": 0.18,
    "one-sided attack": -0.3,  # On an enemy that cannot attack the unit, and so will move away.
    "next shot": 0.38,
    "ambush": 0.19,  # On an enemy with no target, if it came a step nearer.
}
TEAMWORK = {
    "blocks now": -0.55,  # What a friend loses in this turn by not having this hex to attack from.
    "blocks later": -0.43,  # The same, for a friend that must wait for its card.
    "blocks enemy": 0.23,  # What an enemy loses in the same way.
    "support": 0.04,
}
# For each step towards the unit's destination.
ADVANCE = {
    "melee": 0.14,
    "missile": 0.18,
    "own cards": 0.27,
    "assigned": 1.33,  # It has a hex to hold or to visit.
    "time pressure": 1.0,  # Its side would lose at the turn limit, so the enemy can simply wait.
    "towards a clear shot": 0.8,
    "power": 0.1,
    "far": -0.18,
    "near": 0.04,
    "wounded": -0.1,
    "has artillery": -0.07,
    "behind the others": 0.24,
    "on the path": 0.04,  # Once, and not for each step.
}
WEIGHTS = ATTACK | SAFETY | NEXT_ATTACK | TEAMWORK | ADVANCE


def score(features: Features, names: Iterable[str] | None = None) -> float:
    """The weighted sum of all the features, or of those named."""
    return sum(features.get(name, 0) * WEIGHTS[name] for name in names or features)
