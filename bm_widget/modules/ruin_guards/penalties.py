"""What the Guards do to a side that does not beat them: the curse, and the blow after a defeat."""

from math import comb

from bm_widget.kit import Chance, Piece, Position, Procedure, Referee, counted, listing
from bm_widget.modules.hands.dealer import Dealer, hands_module, piles_of, units_of

CURSE_TURNS = 2  # With the Battle deck, each is a card.
CURSE_DISCARDS = 2  # With hands, it takes these too.
BLOW_DICE = 3


def lost_turns(view: Position, count: int) -> str:
    return counted(count, "turn" if hands_module(view) else "card")


def curse_in_words(view: Position, side: str) -> str:
    """What the side would lose, were it cursed as its hand stands."""
    if not (hands := hands_module(view)):
        return f"your next {CURSE_TURNS} Battle cards"
    if count := min(CURSE_DISCARDS, len(piles_of(view, hands, side).hand)):
        return f"your next {CURSE_TURNS} turns and {counted(count, 'card')} from your hand"
    return f"your next {CURSE_TURNS} turns"


def lose_cards(play: Referee, side: str) -> Procedure[str]:
    """Discard what the curse takes from a hand, and say all that it costs."""
    name, hands = play.side_name(side), hands_module(play)
    loses = f"{name.agree('lose', 'loses')} {name.its} next"
    if not hands:
        return f"{loses} {CURSE_TURNS} Battle cards"
    cards, lost = Dealer(play, hands, side), list[int]()
    while cards.piles.hand and len(lost) < CURSE_DISCARDS:
        lost.append((yield cards.chance("curse", "hand")))
        cards.move(lost[-1], "hand", "discards")
    discarded = (f"the card of the {unit}" for unit in units_of(play, lost))
    return f"{loses} {listing([f'{CURSE_TURNS} turns', *discarded])}"


def blow(view: Position) -> Chance:
    """The skulls on the Guards' dice, each of which is a wound."""
    die, wounds = view.rules.die, range(BLOW_DICE + 1)
    misses = die.sides - die.skull
    ways = (comb(BLOW_DICE, n) * die.skull**n * misses ** (BLOW_DICE - n) for n in wounds)
    return Chance("blow", tuple(wounds), tuple(ways))


def strike(play: Referee, hero: Piece) -> Procedure[None]:
    if wounds := (yield blow(play)):
        text = f"The Guards strike the {hero}, and roll {counted(wounds, 'skull')}."
        play.tell("blow", text, spot=hero.hex, side=hero.side, hex=hero.hex, wounds=wounds)
        play.wound(hero, wounds)
