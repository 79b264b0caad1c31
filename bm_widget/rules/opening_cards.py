"""The Battle cards as a battle opens."""

from collections import Counter

from bm_widget.core import checks
from bm_widget.core.chance import Pile
from bm_widget.core.faults import Faults
from bm_widget.core.ruleset import rules_of
from bm_widget.rules.context import GameConfig


def opening_cards(config: GameConfig, given: object) -> tuple[Pile, Pile, Pile]:
    """The deck, the played cards and the script, which is the scenario's if `given` is None."""
    faults, script = Faults(), []
    if given is None:
        for number, text in enumerate(config.scenario.cards, 1):
            with faults.at(f"cards, {number}"):
                script.append(config.ruleset.card(text).text)
    else:
        texts = (checks.text(card, "a card") for card in checks.one_or_more(given))
        script = [config.ruleset.card(text).text for text in texts]
    played, missing = _played(config)
    if rules_of(config.ruleset) == config.scenario.rules:  # Other rules may well have another deck.
        faults.extend(missing)
    faults.raise_any()
    deck = Counter(config.ruleset.deck) - played
    return tuple(deck.elements()), tuple(sorted(played.elements())), tuple(script)


def _played(config: GameConfig) -> tuple[Counter[str], Faults]:
    """The scenario's played cards that are in the deck, and a fault for each that is not."""
    ruleset, played, missing = config.ruleset, Counter[str](), Faults()
    deck = Counter(ruleset.deck)
    spellings = {ruleset.card(text).identity: text for text in deck}
    for text, copies in Counter(config.scenario.played).items():
        with missing.at(f"played, {text}"):
            card = spellings.get(ruleset.card(text).identity, text)
            played[card] += copies
            if played[card] > deck[card]:
                raise ValueError(f"The deck has {deck[card]} of this card, not {played[card]}.")
    return played & deck, missing
