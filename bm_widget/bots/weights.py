"""What the expert notices about a unit on a hex, and what each is worth to it, in points."""

from typing import NamedTuple


class Signs(NamedTuple):
    """Harm is in points. An enemy is "idle" if no other friend is within its next card's reach."""

    # The blow that it can strike now.
    blow: float = 0  # Its expected gain.
    any_blow: float = 0
    fresh_blow: float = 0  # The same gain, if the target is unhurt;
    shared_blow: float = 0  # or if a friend could strike it in this turn;
    backed_blow: float = 0  # or later.
    # What may be done to it before its next card.
    idle_threat: float = 0
    busy_threat: float = 0
    close_threat: float = 0  # From enemies that touch it.
    ogre_threat: float = 0
    looming_threat: float = 0  # From idle enemies that need one more card.
    # What it may do with its next cards, if they come first.
    in_reach: float = 0
    next_blow: float = 0
    later_blow: float = 0
    # Friends that it keeps from an attack by standing there.
    blocks_now: float = 0
    blocks_later: float = 0
    screens: float = 0  # Enemy blows on friends that it stands in the way of.
    friends: float = 0
    cover: float = 0
    # Steps towards its destination.
    melee_step: float = 0
    strong_step: float = 0  # The same, times its dice and its share of the cards.
    missile_step: float = 0
    duty_step: float = 0
    clear_way: float = 0


BLOWS = ("blow", "any_blow", "fresh_blow", "shared_blow", "backed_blow")
THREATS = tuple(name for name in Signs._fields if name.endswith("threat"))
PROSPECTS = ("in_reach", "next_blow", "later_blow")
STEPS = tuple(name for name in Signs._fields if name.endswith("step"))

# From benchmarks/fit_expert.py.
WEIGHTS = Signs(
    blow=0.66,
    any_blow=0.33,
    fresh_blow=0.25,
    shared_blow=-0.13,
    backed_blow=-0.01,
    idle_threat=-1.1,
    busy_threat=0.06,
    close_threat=0.24,
    ogre_threat=-0.12,
    looming_threat=-0.55,
    in_reach=0.14,
    next_blow=0.2,
    later_blow=0.13,
    blocks_now=-1.25,
    blocks_later=-0.74,
    screens=-0.01,
    friends=0.03,
    cover=0.32,
    melee_step=0.07,
    strong_step=0.18,
    missile_step=0.12,
    duty_step=1.0,
    clear_way=0.02,
)
