"""A turn: one Battle card, played by the side that it shows."""

from bm_widget.model.cards import Card
from bm_widget.model.chance import Chance, without
from bm_widget.model.events import CardPassed, CardRemoved, CardTurned, Reshuffled
from bm_widget.model.state import Outcome
from bm_widget.model.units import Piece
from bm_widget.model.words import counted
from bm_widget.rules.flow import GameOver, Procedure
from bm_widget.rules.muster.deployment import bring_on, entry_for
from bm_widget.rules.muster.steps import set_up
from bm_widget.rules.orders import command_units
from bm_widget.rules.table import Table
from bm_widget.rules.victory import check_victory, conclude


def play_turn(table: Table) -> Procedure[None]:
    """Setting up counts as turn 0."""
    state = table.state
    if state.outcome:
        return
    if state.step:
        yield from set_up(table)
        return
    try:
        card = yield from _next_usable_card(table)
        state.turn += 1
        state.card = card
        table.tell(CardTurned(state.turn, card.side, card.text))
        check_victory(table)
        units = _commanded(table, card)
        entered = yield from bring_on(table, card)
        if entered:
            check_victory(table)
        yield from command_units(table, card, units, entered)
        state.card = None
        if state.turn == table.scenario.turn_limit:
            raise GameOver(Outcome(None, f"the limit of {counted(state.turn, 'turn')} is reached"))
    except GameOver as over:
        conclude(table, over.outcome)


def makes_a_turn(table: Table, card: Card) -> bool:
    return bool(_commanded(table, card) or entry_for(table, card))


def _commanded(table: Table, card: Card) -> list[Piece]:
    return [unit for unit in table.state.units.values() if unit.figures.name in card.commands]


def _next_usable_card(table: Table) -> Procedure[Card]:
    state = table.state
    passed = 0  # Since the last turn or shuffle.
    while True:
        scripted = bool(state.script)
        if scripted:
            text, state.script = state.script[0], state.script[1:]
        else:
            if not state.deck:
                _reshuffle(table, passed)
                passed = 0
            text = yield Chance("card", state.deck)
            state.deck = without(state.deck, text)
        card = table.figures.card(text)
        usable = makes_a_turn(table, card)
        if not usable and not any(unit.kind in card.commands for unit in state.off_board):
            table.tell(CardRemoved(text))
            continue
        if not scripted:
            state.played += (text,)
            passed += 1
        if usable:
            return card
        table.tell(CardPassed(text))


def _reshuffle(table: Table, passed: int) -> None:
    state = table.state
    if len(state.played) == passed:
        raise GameOver(Outcome(None, "no card is left that commands a unit"))
    state.deck, state.played = tuple(sorted(state.played)), ()
    table.tell(Reshuffled(len(state.deck)))
