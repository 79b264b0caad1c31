"""A turn: one Battle card, played by the side that it shows."""

from bm_widget.model.cards import Card
from bm_widget.model.chance import Chance, without
from bm_widget.model.events import CardRemoved, CardTurned, Reshuffled
from bm_widget.model.state import Outcome
from bm_widget.model.units import Piece
from bm_widget.model.words import counted
from bm_widget.rules.flow import GameOver, Procedure
from bm_widget.rules.orders import command_units
from bm_widget.rules.table import Table
from bm_widget.rules.victory import check_victory, conclude


def play_turn(table: Table) -> Procedure[None]:
    state = table.state
    if state.outcome:
        return
    try:
        card, units = yield from _next_usable_card(table)
        state.turn += 1
        state.card = card
        table.tell(CardTurned(state.turn, card.side, card.text))
        check_victory(table)
        yield from command_units(table, card, units)
        state.card = None
        if state.turn == table.scenario.turn_limit:
            raise GameOver(Outcome(None, f"the limit of {counted(state.turn, 'turn')} is reached"))
    except GameOver as over:
        conclude(table, over.outcome)


def _next_usable_card(table: Table) -> Procedure[tuple[Card, list[Piece]]]:
    state = table.state
    while True:
        scripted = bool(state.script)
        if scripted:
            text, state.script = state.script[0], state.script[1:]
        else:
            text = yield from _draw(table)
        card = table.figures.card(text)
        if units := [unit for unit in state.units.values() if unit.figures.name in card.commands]:
            if not scripted:
                state.played += (text,)
            return card, units
        table.tell(CardRemoved(text))


def _draw(table: Table) -> Procedure[str]:
    state = table.state
    if not state.deck:
        if not state.played:
            raise GameOver(Outcome(None, "no card is left that commands a unit"))
        state.deck, state.played = tuple(sorted(state.played)), ()
        table.tell(Reshuffled(len(state.deck)))
    text: str = yield Chance("card", state.deck)
    state.deck = without(state.deck, text)
    return text
