"""Whether a mirror match is fair. Run it with: python benchmarks/mirror.py"""

import bm_widget as bm

SIDES = ("imperial", "chaos")
GAMES = 500  # With each side in the north.
FIELD = bm.Map.open(9, 9)


def mirror(kinds, north, south):
    """The same line of units for each side, reflected across the middle row."""
    units = {}
    for number, kind in enumerate(kinds):
        row, column = divmod(number, 7)
        letter = "bcdefgh"[column]
        units[f"{letter}{2 - row}"] = bm.Unit(kind, side=north)
        units[f"{letter}{8 + row}"] = bm.Unit(kind, side=south)
    return bm.Scenario(units, map=FIELD)


if __name__ == "__main__":
    for owner in SIDES:
        kinds = [kind for kind, count in bm.Army(owner).units.items() for _ in range(count)]
        for modules in ([], ["hands"]):
            studies = [
                bm.simulate(mirror(kinds, *order), GAMES, seed=n, modules=modules, progress=False)
                for n, order in enumerate((SIDES, SIDES[::-1]))
            ]
            imperial, chaos = (sum(study.wins[side] for study in studies) for side in SIDES)
            cards = "hands" if modules else "Battle deck"
            print(f"| {owner} army, {cards} | {imperial} | {chaos} |", flush=True)
