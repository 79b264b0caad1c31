"""Two slow ways to the best play, which share nothing with the solver but the game's rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb

import bm_widget as bm
from bm_widget.core.chance import Chance
from bm_widget.core.events import Attacked
from bm_widget.rules.context import RuleContext
from bm_widget.rules.position import Position
from bm_widget.rules.turns import play_turns


def scorer(goal, start):
    side = start.to_act

    def lead(view):
        return sum(unit.figures.points * (1 if unit.side == side else -1) for unit in view.units)

    first_lead = lead(start)
    return {
        "win": lambda end: int(bool(end.outcome) and end.outcome.winner == side),
        "points": lambda end: lead(end) - first_lead,
    }.get(goal, goal)


@cache
def binomial(dice, faces):
    p = Fraction(faces, 6)
    return [(k, comb(dice, k) * p**k * (1 - p) ** (dice - k)) for k in range(dice + 1)]


def by_copies(game, goal):
    """Each action's value for one turn of standard units, through `copy()` and forced dice."""
    score, turn, table = scorer(goal, game), game.turn, {}

    def best(game):
        if game.outcome or game.turn > turn:
            return score(game)
        key = (*((u.id, u.hex, u.wounds) for u in game.units), *game.actions)
        if key not in table:
            table[key] = max(value(game, action) for action in game.actions)
        return table[key]

    def value(game, action):
        if action.verb != "attack":
            after = game.copy()
            after.act(action)
            return best(after)
        odds, total = game.odds(action.origin, action.target), 0
        for skulls, p in binomial(odds.attack_dice, 3):
            for shields, q in binomial(odds.defence_dice, 1):
                after = game.copy()
                after.attack(action.origin, action.target, skulls=skulls, shields=shields)
                total += p * q * best(after)
        return total

    return {action: value(game, action) for action in game.actions}


class _Finished(Exception):
    pass


class _Stop(bm.Module):
    """Stops the rules before anything that belongs to the turn after the `last`."""

    hook_order = -1000
    last = 1

    def before_turn(self, play):
        if play.turn >= self.last:
            raise _Finished


def by_replaying(scenario, goal, turns=1, after=(), for_show=("idle skulls", "idle shields")):
    """Each action's value under any rules, by playing every line from the start.

    The chances named in `for_show` get only their first outcome.
    """
    stop = _Stop()
    stop.last = turns
    game = bm.Game(scenario, modules=[stop], seed=0)
    for action in after:
        game.act(action)
    start, side, score, table = game._engine.snapshot(), game.to_act, scorer(goal, game), {}

    def value(answers, trail):
        """`trail` is the answers, less the attack dice, which act only through their hits."""
        context = RuleContext(start.config, start.opening.copy())
        rules = play_turns(context)
        try:
            for answer in (None, *start.answers, *answers):
                asked = rules.send(answer)
        except (StopIteration, _Finished):
            return score(Position(context))
        if asked is None:
            return value((*answers, None), trail)
        if isinstance(asked, Chance):
            ways = Counter()
            for outcome, weight in zip(
                asked.outcomes, asked.weights or [1] * len(asked.outcomes), strict=True
            ):
                ways[asked.outcomes[0] if asked.source in for_show else outcome] += weight
            is_dice = asked.source in ("skulls", "shields", *for_show)
            return sum(
                Fraction(weight, ways.total())
                * value((*answers, outcome), trail if is_dice else (*trail, outcome))
                for outcome, weight in ways.items()
                if weight
            )
        state = context.state
        hits = [event.hits for event in context.events if isinstance(event, Attacked)]
        key = trail, *hits, *state.units.values(), repr(state.notes), *asked.listed()
        if key not in table:
            values = [value((*answers, each), (*trail, each)) for each in asked.listed()]
            table[key] = max(values) if asked.side == side else min(values)
        return table[key]

    return {action: value((action,), (action,)) for action in game.actions}
