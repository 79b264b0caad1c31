"""The expert. It ranks its orders by `stances`, and plays the close ones out in samples."""

from collections.abc import Iterable
from typing import NamedTuple

from bm_widget.battle.view import View, decision_of, quiet_turns
from bm_widget.bots.greedy import BLOW, GIVE_WAY, MARCH, best_plan, hint_for, resting
from bm_widget.bots.mustering import muster
from bm_widget.bots.stances import Stance, Strategist, orders_by_unit
from bm_widget.bots.weights import BLOWS, PROSPECTS, STEPS, THREATS, WEIGHTS, Signs
from bm_widget.model.actions import Hint, hint_of
from bm_widget.model.events import Attacked, Destroyed, Event, Wounded
from bm_widget.model.units import Piece
from bm_widget.rules.muster.step import Step
from bm_widget.rules.orders import Orders
from bm_widget.rules.reader import table_of

# After this many turns with no blow told, it goes in as greedy would. So it cannot stall.
PATIENCE = 16
# The work of looking ahead: the turns played out in samples, shared among a turn's units.
BUDGET = 300
DEPTH = 4
# An order that is this many points behind the best is not worth playing out.
CLOSE = 0.4
# The samples at which what they show counts as much as the signs do.
SCEPTICISM = 25
WIN = 30


class Candidate(NamedTuple):
    gain: float  # Over standing idle.
    stance: Stance
    standing: Stance


def advise(view: View, weights: Signs = WEIGHTS, budget: int = BUDGET) -> Hint:
    decision, table = decision_of(view), table_of(view)
    if isinstance(decision, Step):
        return muster(view, decision)
    orders = orders_by_unit(decision.offered())
    strategist = Strategist(table, decision.side, orders)
    plan = best_plan(strategist, decision)
    # A win, a follow-up, a dash, a shot and whatever a module asks are as greedy has them.
    settled = plan.urgency not in (BLOW, MARCH, GIVE_WAY, 0) or plan.action.verb in (
        "fire",
        "activate",
    )
    if settled or not isinstance(decision, Orders) or quiet_turns(view, PATIENCE) == PATIENCE:
        return hint_for(plan)

    choices = (_candidates(strategist, table.state.occupants[hex], weights) for hex in orders)
    ranked = max(
        (each for each in choices if each[0].stance.action),
        key=lambda each: each[0].gain,
        default=[],
    )
    if not ranked:
        return hint_of(resting(decision.offered()).action, "Every unit is best where it stands.")
    best, rivals = ranked[0], [each for each in ranked[:2] if each.stance.action]
    if len(rivals) == 2 and best.gain - rivals[1].gain < CLOSE and best.stance.menace:
        samples = budget // (2 * DEPTH * len(decision.steps))
        best = max(rivals, key=lambda rival: _played_out(view, strategist, rival, samples))
    assert best.stance.action
    return hint_of(best.stance.action, _reason(best, weights))


def _candidates(strategist: Strategist, unit: Piece, weights: Signs) -> list[Candidate]:
    """The best first."""
    stances = strategist.stances(unit)
    standing = stances[0]
    idle = standing.worth(weights)
    if standing.action:
        idle -= _part(standing.signs, weights, BLOWS)
    if standing.target and unit.figures.unit_class == "cannon":
        del stances[1:]
    candidates = [Candidate(each.worth(weights) - idle, each, standing) for each in stances]
    return sorted(candidates, key=lambda each: -each.gain)


def _played_out(view: View, strategist: Strategist, rival: Candidate, samples: int) -> float:
    """Each rival meets the same cards, which takes most of the luck out of the gap between them."""
    total = SCEPTICISM * rival.gain
    for seed in range(samples):
        sample = view.sample(view.turn * BUDGET + seed)
        total += gain_in(
            [*sample.act(str(rival.stance.action)), *sample.play(DEPTH + 1)], strategist
        )
        if winner := sample.outcome and sample.outcome.winner:
            total += WIN if winner == strategist.side else -WIN
    return total


def gain_in(events: list[Event], strategist: Strategist) -> float:
    """An attack counts for what it could expect, and not for how its dice fell."""
    gain, struck = 0.0, set()
    for event in events:
        if isinstance(event, Attacked):
            gain += strategist.roll(event)
            struck |= {event.defender.id} if event.hits else set()
        elif isinstance(event, Wounded | Destroyed):
            unit = event.unit
            if unit.id in struck:
                struck.remove(unit.id)
            elif isinstance(event, Wounded):
                gain += strategist.harm(
                    unit._replace(wounds=unit.wounds - event.wounds), event.wounds
                )
            else:
                gain += strategist.harm(unit, unit.lives)
    return gain


def _part(signs: Signs, weights: Signs, names: Iterable[str]) -> float:
    return float(sum(getattr(signs, name) * getattr(weights, name) for name in names))


def _reason(candidate: Candidate, weights: Signs) -> str:
    stance, standing = candidate.stance, candidate.standing
    if stance.hex == standing.hex:
        return "It is this unit's best blow, and no move would gain more."

    def gain(*names: str) -> float:
        return _part(stance.signs, weights, names) - _part(standing.signs, weights, names)

    safety, room = gain(*THREATS), gain("blocks_now", "blocks_later")
    if stance.target:
        more = ", and risks less" if safety > 0.1 else ", and makes room for a friend" * (room > 0)
        return f"From there it can strike the {stance.target}{more}."
    danger = f"the {standing.menace}" if standing.menace else "the cards to come"
    reasons = {
        "This gains ground, at little risk from the cards to come.": gain(*STEPS),
        f"This lessens the threat from {danger}.": safety,
        "Its own card is likely to come first, and then it can strike.": gain(*PROSPECTS),
        "This makes room for a friend to attack.": room,
    }
    return max(reasons, key=reasons.__getitem__)
