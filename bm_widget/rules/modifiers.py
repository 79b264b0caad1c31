"""The dice that the base game adds and takes away."""

from bm_widget.model.state import State
from bm_widget.model.units import Piece
from bm_widget.probability.attack import Modifier

CHARGE, DITCH = Modifier("charge", 1, 0), Modifier("ditch", -1, 1)


def base_modifiers(state: State, attacker: Piece, defender: Piece) -> list[Modifier]:
    card, ground, modifiers = state.card, state.ground, []
    _, kind, _, origin, _, veteran = attacker
    if card and card.effect == "charge" and kind.name in card.commands:
        modifiers.append(CHARGE)
    if origin in ground.tiles or defender.hex in ground.tiles:
        if ground.fortified(origin, defender.hex) and not kind.missile:
            modifiers.append(DITCH)
        above, sheltered = (ground.terrains[hex] == "tower" for hex in (origin, defender.hex))
        if above or sheltered:
            modifiers.append(Modifier("tower", above - sheltered, int(sheltered)))
    if veteran or defender.elite:
        modifiers.append(Modifier("elite", int(veteran), int(defender.elite)))
    return modifiers
