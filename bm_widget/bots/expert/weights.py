"""What the expert notices, and what each is worth to it, in points.

docs/architecture.md says where the numbers come from. A change is judged by benchmarks/expert.py.
"""

from collections.abc import Iterable, Mapping

Features = Mapping[str, float]

# The price of one wound on a unit. Its "power" is its dice times its share of the cards to come.
WOUND = {
    "dice": 0.5,
    "power": 0.93,
    "range": 0.33,
    "cannon": 1.7,
    "ogre": 0.32,
    "wounded": -0.24,
    "holds a post": 1.16,
    "about to win": 1.9,
}
# Destroying it is worth this many wounds more.
KILL = 1.44

BLOW = {
    "harm": 1.0,
    "ogre's harm": 2.2,
    "any harm": 0.11,
    # What the target could do next, times the chance of destroying it, and times its wounds.
    "silences": 0.13,
    "softens": 0.07,
}
# A blow to come counts by the chance that its card is turned before the unit's own.
SAFETY = {
    "extra threat": -1.36,  # What an enemy would gain over its best other target.
    "extra threat, by pace": 0.63,  # The same, had the unit a usual share of the cards.
    "idle threat": -0.39,  # From an enemy with no other target.
    "looming threat": -0.48,  # The same, from one that needs a card more.
    "outnumbered": -0.13,
    "tower": 0.25,
}
PROSPECT = {
    "next blow": 0.48,
    "second blow": 0.18,
    "free blow": -0.3,  # On an enemy that cannot strike back, and so will move.
    "next shot": 0.38,
    "bait": 0.19,  # On an idle enemy, were it to come a step nearer.
}
TEAMWORK = {
    "blocks now": -0.55,  # What a friend loses, for want of this hex to attack from.
    "blocks later": -0.43,
    "screens": 0.23,  # What an enemy loses likewise.
    "support": 0.04,
}
# For each step towards its destination.
ADVANCE = {
    "melee": 0.14,
    "missile": 0.18,
    "ogre": 0.27,
    "duty": 1.33,
    "against the clock": 1.0,  # It would lose at the turn limit, so the enemy need not come out.
    "towards a clear shot": 0.8,
    "power": 0.1,
    "far": -0.18,
    "near": 0.04,
    "wounded": -0.1,
    "cannon on its side": -0.07,
    "behind the others": 0.24,
    "clear way": 0.04,  # Once, and not for each step.
}
WEIGHTS = BLOW | SAFETY | PROSPECT | TEAMWORK | ADVANCE


def worth(features: Features, names: Iterable[str] | None = None) -> float:
    """Of all the signs, or of those named."""
    return sum(features.get(name, 0) * WEIGHTS[name] for name in names or features)
