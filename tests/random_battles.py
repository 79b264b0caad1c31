"""Random scenarios, house rules and modules, for property tests."""

import warnings
from random import Random

import bm_widget as bm

SIDES = ("imperial", "chaos")
MAPS = [
    bm.Scenario().map,
    bm.Map.open(6, 6),
    bm.Map(". . . . . .\n. . ~ . . .\nr r F r r r\n. . ~ . . .\n. . . . . .\n. . . . . ."),
]
TILES = ["marsh", "tower", "ditch e se"]
CASTLE = ["wall", "turret", "stairs", "gate", "open gate"]
NEW_KINDS = ["trolls", "Dog-Soldiers", "éclaireurs 2", 'the "few"', "a.b"]


def some(random, items, most):
    items = list(items)
    return random.sample(items, random.randint(0, min(most, len(items))))


def perhaps(random, chance, **parts):
    """Each of the parts, with that chance."""
    return {key: value for key, value in parts.items() if random.random() < chance}


def random_abilities(random):
    return perhaps(
        random,
        0.4,
        move=random.randint(1, 4),
        defence=random.randint(0, 5),
        flying=True,
        rerolls=random.randint(0, 4),
    )


def random_rules(random):
    boxed = bm.Rules()
    units = {
        kind: perhaps(random, 0.5, combat=random.randint(1, 9), lives=random.randint(2, 5))
        for kind in some(random, boxed.units, 3)
    }
    deck = {card: random.randint(0, 3) for card in some(random, boxed.deck, 6)}
    for kind in some(random, NEW_KINDS, 2):
        units[kind] = {"side": random.choice(SIDES), "combat": 4, "points": 5}
        units[kind] |= perhaps(random, 0.3, range=3, in_box=1, singular=True, icon="🧌")
        deck[kind + random.choice(["", ": charge + double move"])] = 5
    for kind in [*units, *some(random, boxed.units, 16)]:
        units[kind] = units.get(kind, {}) | random_abilities(random)
    rest = perhaps(
        random,
        0.3,
        die={"skull": random.randint(1, 4), "blank": random.randint(1, 3)},
        cannon_tiles={"explosion": random.randint(1, 9)},
        ogre_cards={"move": random.randint(0, 4)},
    )
    return boxed.replace(units=units, deck=deck, **rest)


def random_modules(random):
    modules = [
        bm.Hands(random.choice([1, 2]), remove=some(random, ["cannon", "ogre"], 1)),
        bm.Siege(random.randint(1, 8), random.choice(["ramparts", "everywhere"])),
        bm.ControlPoints(random.choice([None, 1])),
        bm.RuinGuards(random.choice(["easy", "hard"])),
    ]
    return some(random, modules, 4)


def _random_opening(random, free, units):
    return {
        "siege": perhaps(random, 0.6, courtyard=some(random, free, 4), defender="chaos"),
        "control_points": perhaps(
            random,
            0.4,
            points=some(random, free, 4),
            start_zones={side: some(random, free, 4) for side in some(random, SIDES, 2)},
            elapsed=random.randrange(6),
        ),
        "ruin_guards": perhaps(
            random,
            0.5,
            ruins=random.choice(free),
            guards=random.choice(free),
            week=2,
            artefacts=dict.fromkeys(some(random, units, 2), 1),
        ),
    }


def random_scenario(random):
    """It may have faults, so this may raise a ScenarioError, or else its game may."""
    rules = random_rules(random) if random.random() < 0.4 else bm.Rules()
    kinds = {s: [k for k in rules.units if rules.units[k]["side"] == s] for s in SIDES}
    map = random.choice(MAPS)
    free = [hex for hex in map if map[hex] == "open"]
    random.shuffle(free)
    tiles = TILES + (CASTLE if random.random() < 0.3 else [])
    terrain = {free.pop(): random.choice(tiles) for _ in range(random.randint(0, 5))}

    def troops(side):
        return [random.choice(kinds[side]) for _ in range(random.randint(1, 4))]

    def unit(kind):
        return bm.Unit(kind, random.randint(0, 1), random.random() < 0.2)

    standing = some(random, SIDES, 2) if random.random() < 0.6 else SIDES
    units = {free.pop(): unit(kind) for side in standing for kind in troops(side)}
    parts = {}
    if len(standing) < 2 or random.random() < 0.3:
        buying = random.random() < 0.2
        armies = [
            bm.Army(side, dict.fromkeys(troops(side), random.randint(1, 2)), rules=rules)
            for side in SIDES
            if not buying and (side not in standing or random.random() < 0.4)
        ]
        parts = perhaps(
            random,
            0.4,
            deployment=random.choice(["hidden", "entering"]),
            lays_terrain=random.choice(SIDES),
            zones={"imperial": free[:5], "chaos": free[5:10]},
        ) | ({"max_points": 15} if buying else {"armies": armies})
    parts |= perhaps(
        random,
        0.3,
        name='A "ford"\n\\ é 🧌',
        hedges=[(hex, map.neighbours(hex)[0]) for hex in some(random, free, 2)],
        objectives={random.choice(SIDES): random.choice([*free, *terrain])},
        turn_limit=random.randint(1, 20),
        reserves=[unit(kind) for side in SIDES for kind in troops(side)[:2]],
        cards=some(random, rules.deck, 3),
        played=some(random, rules.deck, 20),
        modules=random_modules(random),
    )
    opening = _random_opening(random, free, units)
    return bm.Scenario(units, terrain=terrain, map=map, rules=rules, opening=opening, **parts)


def random_game(seed):
    """A built-in battle or a random one, with random modules."""
    random = Random(seed)
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):  # Of kinds that have no card.
                own = random.random() < 0.85
                scenario = random_scenario(random) if own else random.choice(bm.scenarios())
                return bm.Game(scenario, modules=random_modules(random), seed=seed)
        except bm.ScenarioError:
            continue


def decisions(game, most):
    """Play at random and by greedy in turn, and pause at each decision."""
    random = Random(game.seed)
    for _ in range(most):
        if game.outcome:
            return
        yield random
        endings = [action for action in game.actions if action.startswith("end ")]
        if random.random() < 0.5:
            game.act(game.hint("greedy"))
        else:
            game.act(random.choice(endings if endings and random.random() < 0.2 else game.actions))
