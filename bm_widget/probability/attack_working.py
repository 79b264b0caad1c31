"""The steps of an attack's working, as blocks of a page."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from bm_widget.core.words import counted
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.formatting import chance, fraction
from bm_widget.reports.blocks import Answer, Block, Heading, Math, Rows, Table, Text

MAX_DICE_IN_TABLE = 12
Sides = tuple[int, int]  # How many sides of a die count, and how many it has.


def binomial(
    roller: str, face: str, dice: int, sides: Sides, counts: Distribution
) -> Iterator[Block]:
    p = Fraction(*sides)
    yield Heading(f"The {roller}'s {face}s")
    yield Text(
        f"A die shows a {face} on {sides[0]} of its {sides[1]} faces, "
        f"and {counted(dice, 'die is', 'dice are')} rolled."
    )
    yield Text(
        f"P(exactly k {face}s) = ",
        Math(f"C({dice}, k) × ({p})^{{k}} × ({1 - p})^{{{dice} − k}}"),
        f", where C({dice}, k) counts the ways to choose k of the dice.",
    )
    if dice <= MAX_DICE_IN_TABLE:
        yield _row_of_chances("k", counts)


def rerolls(dice: int, most: int, sides: Sides, final: Distribution) -> Iterator[Block]:
    p = Fraction(*sides)
    yield Heading("The skulls after rerolling")
    yield Text(
        f"A first roll of k skulls has {dice} − k misses. Then r dice are rolled again, "
        f"where r is the smaller of {most} and {dice} − k. To end with s skulls, "
        "s − k of them must hit."
    )
    yield Text(
        "P(s skulls in the end) = ",
        Math(f"Σ P(k) × C(r, s − k) × ({p})^{{s − k}} × ({1 - p})^{{r − s + k}}"),
        ", adding over each k that can lead to s.",
    )
    if dice <= MAX_DICE_IN_TABLE:
        yield _row_of_chances("s", final)


def _row_of_chances(letter: str, counts: Distribution) -> Table:
    chances = (Answer(fraction(counts.pmf(k))) for k in counts.outcomes)
    return Table([letter, *map(str, counts.outcomes)], [[f"P({letter})", *chances]])


def both_rolls(
    attack: Distribution, defence: Distribution, is_lethal: Callable[[int, int], bool] | None
) -> Iterator[Block]:
    """With no `is_lethal`, the table is left out."""
    yield Heading("Both rolls together")
    yield Text(
        "The rolls are independent, so the chance of each pair is the product of its two chances."
    )
    if is_lethal is None:
        yield Text(f"The tables are left out for more than {MAX_DICE_IN_TABLE} dice.")
        return
    rows: Rows = [
        [
            counted(skulls, "skull"),
            *(Answer(fraction(attack.pmf(skulls) * defence.pmf(k))) for k in defence.outcomes),
        ]
        for skulls in attack.outcomes
    ]
    lethal = {
        (row, column)
        for row, skulls in enumerate(attack.outcomes)
        for column, shields in enumerate(defence.outcomes, 1)
        if is_lethal(skulls, shields)
    }
    header = ["", *(counted(k, "shield") for k in defence.outcomes)]
    yield Table(header, rows, lethal, "The rolls in the boxed cells destroy the defender.")


def hits_in_words(changed_by: str) -> Iterator[Block]:
    yield Heading("Hits")
    change = f"Then {changed_by} may change the hits. " if changed_by else ""
    yield Text(
        f"Each shield cancels a skull. {change}"
        "Add up the pairs (skulls, shields) that leave the same number."
    )


def hits_table(results: Mapping[tuple[int, int], Distribution], total: Distribution) -> Table:
    """`results` has the hits that each pair deals. One that is not certain shows its share."""
    is_certain = all(len(result.outcomes) == 1 for result in results.values())
    rows: Rows = []
    for hits in total.outcomes:
        pairs = (
            str(pair) if share == 1 else f"{share} of {pair}"
            for pair, result in results.items()
            if (share := result.pmf(hits))
        )
        listed = (" " if is_certain else ", ").join(pairs) if hits else "all the others"
        rows.append([str(hits), listed, Answer(chance(total.pmf(hits)))])
    return Table(["hits", "pairs", "P(exactly this many)"], rows)
