"""The rules of card hands, for people at a table."""

from collections.abc import Iterator

from bm_widget.kit import SIDES, Position, listing
from bm_widget.modules.hands.state import Opening


def table_rules(
    view: Position, opening: Opening, method: int, reshuffle_hand: bool
) -> Iterator[str]:
    first = opening.first and view.side_name(opening.first)
    begins = first.does("begin") if first else "Toss a coin for who begins"
    yield (
        "There is no Battle deck. A card belongs to the one unit with its name and number. Each "
        "side shuffles the cards of its own units, and after deployment draws a secret hand. Its "
        "hand size is half its living units, on or off the map, rounded up. "
        f"{begins}, and the turns then alternate."
    )
    for side in SIDES:
        if opening.turns.get(side, 0) % 2:
            yield f"{view.side_name(side).possessive} first turn counts as an even one."
    yield (
        "In your turn, first play as many cards as half your hand size, rounded up, or all that "
        "you have if that is fewer. A second copy of a card adds nothing. Then move any of those "
        "units, then attack with any of them, and then discard the cards and draw. A unit that "
        "turns cards of its own does so among the attacks."
    )
    if method == 1:
        yield "Draw until your hand is full. When your pile is empty, shuffle your discards."
    else:
        shuffled = "your hand and your discards" if reshuffle_hand else "your discards"
        yield (
            "After your own first, third and every odd turn, draw as many cards as you played, but "
            f"not past your hand size. After your even turns, shuffle {shuffled} into your pile "
            "and fill your hand. An empty pile stays empty until then."
        )
    yield (
        "When your unit is attacked with dice, you may discard its card to counter-attack, if the "
        "attacker is a legal target for it. It makes one ordinary attack after taking its wounds, "
        "even if they destroy it. A cannon never counter-attacks, and nobody answers a "
        "counter-attack."
    )
    yield "Put a destroyed unit's cards away, and draw again for any that were in your hand."
    if view.scenario.deployment != "entering" and any(m.keeps_reserves for m in view.modules):
        yield (
            "If you draw the card of a reserve, set it aside and draw again. It joins your "
            "discards when the unit enters."
        )


def opening_cards(view: Position, opening: Opening) -> Iterator[str]:
    for side in SIDES:
        name = view.side_name(side)
        piles = {
            "in hand, in place of a draw": getattr(opening, side),
            "discarded": opening.discards.get(side) or None,
            "set aside": opening.aside.get(side) or None,
        }
        for place, cards in piles.items():
            if cards is not None:
                yield f"{name.does('start')} with these units' cards {place}: {listing(cards)}."
