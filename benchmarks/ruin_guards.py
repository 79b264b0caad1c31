"""Whether the Ruin Guards ask real questions. Run it with: python benchmarks/ruin_guards.py

It has four parts, and takes the names of those to run: events, answers, curse and expert.

The worth of an answer is measured by playing on from it, so it does not come from the module's
own advice. Greedy plays both sides of each rollout to the end, and the score is the margin: the
points of the side's units less the enemy's, each scaled by its lives left.
"""

import sys
from collections import Counter, defaultdict
from itertools import count, islice, product
from math import inf, sqrt
from statistics import fmean, stdev

import bm_widget as bm

SEED = 10_000  # Clear of the seeds that the tests use.
BATTLES = {
    "ruins": ("ruins", []),
    "ruins, hands": ("ruins", ["hands"]),
    "reckoning": ("reckoning", []),
}


def played(battle, seed, **seats):
    key, modules = BATTLES[battle]
    game = bm.Game(key, modules=modules, seed=seed, **seats)
    game.play()
    return game


def tally(log):
    """A game's encounters, and its fights and raids as (kind, won) and (strength, won)."""
    counts = Counter()
    for event in log:
        if event.kind in ("encounter", "raid"):
            counts[trial := event.kind] += 1
        elif event.kind == "battle line":
            counts[trial, event.won] += 1
            if trial == "encounter":
                counts[min(event.needed, 28), event.won] += 1
    return counts


def won(counts, key):
    wins, trials = counts[key, True], counts[key, True] + counts[key, False]
    return f"{wins / trials:.0%} of {trials}" if trials else "none"


def bold(view, actions):
    """It takes every fight and raid, so its results are not those of the easy ones alone."""
    return next((a for a in actions if a.verb in ("fight", "raid")), None) or view.hint("greedy")


def events(games=300):
    for battle, (name, bot) in product(BATTLES, {"greedy": "greedy", "bold": bold}.items()):
        logs = (played(battle, SEED + n, imperial=bot, chaos=bot).log for n in range(games))
        counts = sum(map(tally, logs), Counter())
        print(
            f"{battle}, {name}: {counts['encounter'] / games:.1f} encounters and "
            f"{counts['raid'] / games:.1f} raids a game. Raids won: {won(counts, 'raid')}. "
            f"Fights won: {won(counts, 'encounter')}; at strength",
            ", ".join(f"{n}: {won(counts, n)}" for n in (12, 16, 20, 24, 28)) + " (and over).",
            flush=True,
        )


def expert(games=150):
    """Each bot plays the other, sides swapped, so both face the same Guards."""
    met = Counter()
    for number in range(games):
        seats = dict(
            zip(("imperial", "chaos"), ("expert", "greedy")[:: (-1) ** number], strict=True)
        )
        log = played("ruins", SEED + number, **seats).log
        for event in log:
            if event.kind == "encounter" and event.strength >= 20:
                met[seats[event.side]] += 1
    print(f"Encounters at strength 20 or more, in {games} games:", dict(met), flush=True)


def margin(game, side):
    return sum(
        (1 if unit.side == side else -1) * unit.figures.points * unit.lives / unit.figures.lives
        for unit in game.living()
    )


def question_in(view, actions):
    """Two answers by name, and the kind of position, in facts that a player can see; or None."""
    verbs, side = {action.verb: action for action in actions}, view.to_act
    if "fight" in verbs:
        strength = min(view.module("ruin_guards").strength(view), 20)
        name, other = ("curse", "pass") if "pass" in verbs else ("return", verbs["return"])
        return {"fight": "fight", name: other}, f"strength {strength}{'+' * (strength == 20)}"
    if "raid" in verbs:
        hero = view.unit_at(verbs["raid"].target)
        attacks = [a for a in actions if a.verb == "attack" and a.origin == hero.hex]
        if attacks or len(actions) == 2:
            other = max(
                attacks, key=lambda a: view.odds(a.origin, a.target).kill, default=actions[-1]
            )
            kind = "an enemy in reach" if attacks else "no enemy in reach"
            return {"raid": verbs["raid"], "no raid": other}, kind
    if "take" in verbs and "heal" in verbs:
        hero = view.unit_at(next(e.spot for e in reversed(view.log) if e.kind == "battle line"))
        patient = max(
            (u for u in view.units if u.side == side and u.wounds), key=lambda u: u.figures.points
        )
        kind = "the hero is wounded" if hero.wounds else "the hero is unhurt"
        return {"artefact": verbs["take"], "heal": f"heal {patient.hex}"}, kind
    return None


def margin_after(view, action, seed):
    game = view.sample(seed)
    game.act(action)
    game.play()
    return margin(game, view.to_act)


def answers(games=150, rollouts=4):
    """Positions of a kind are pooled, and an answer is best if it leads by two standard errors."""
    leads, seeds = defaultdict(lambda: defaultdict(list)), count()

    def judge(view, actions):
        if found := question_in(view, actions):
            question, kind = found
            one, other = question.values()
            # A rare question gets more rollouts.
            repeats = rollouts if {"curse", "heal"} & {*question} else 6 * rollouts
            pairs = [
                margin_after(view, one, seed) - margin_after(view, other, seed)
                for seed in islice(seeds, repeats)
            ]
            leads[tuple(question)][kind].append(fmean(pairs))
        return view.hint("greedy")

    for seed in range(SEED, SEED + games):
        played("ruins", seed, imperial=judge, chaos=judge)
    for (one, other), by_kind in leads.items():
        asked = sum(map(len, by_kind.values()))
        for kind, each in sorted(by_kind.items()):
            lead, error = fmean(each), stdev(each) / sqrt(len(each)) if each[1:] else inf
            best = "neither" if abs(lead) < 2 * error else one if lead > 0 else other
            print(
                f"{one} or {other}, {kind} ({len(each) / asked:.0%} of {asked}): "
                f"{one} leads by {lead:.1f} ± {error:.1f} points, so {best} is best",
                flush=True,
            )


def curse(games=2000):
    """Each game goes on twice from a turn between 15 and 44, with and without a curse."""
    for battle in ("ruins", "ruins, hands"):
        key, modules = BATTLES[battle]
        wins, points = [], []
        for seed in range(SEED, SEED + games):
            game, side = bm.Game(key, modules=modules, seed=seed), ("imperial", "chaos")[seed % 2]
            game.play(turns=15 + seed // 2 % 30)
            if not game.outcome:
                start, ends = game.position, []
                for scenario in (start, cursed(start, side, bool(modules))):
                    ends.append(bm.Game(scenario, seed=seed))
                    ends[-1].play()
                free, bound = (
                    end.outcome is not None and end.outcome.winner == side for end in ends
                )
                wins.append(100 * (free - bound))
                points.append(margin(ends[0], side) - margin(ends[1], side))
        print(
            f"{battle}: a curse costs {estimate(wins)} wins in 100, and {estimate(points)} points",
            flush=True,
        )


def estimate(values):
    """The mean, with its standard error."""
    return f"{fmean(values):.1f} ± {stdev(values) / sqrt(len(values)):.1f}"


def cursed(scenario, side, with_hands):
    """The position just after that side has been cursed."""
    opening = {name: dict(section) for name, section in scenario.opening.items()}
    curses = opening["ruin_guards"].get("curses", {})
    opening["ruin_guards"]["curses"] = {
        **curses,
        side: curses.get(side, 0) + 2,
    }
    if with_hands:
        hands = opening["hands"]
        hand, discards = sorted(hands[side], key=lambda hex: hex[::-1]), hands.get("discards", {})
        hands[side], hands["discards"] = (
            hand[2:],
            {**discards, side: [*discards.get(side, ()), *hand[:2]]},
        )
    return scenario.replace(opening=opening)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (events, answers, curse, expert)}
    for name in sys.argv[1:] or parts:
        parts[name]()
