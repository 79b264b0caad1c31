"""A turn: one Battle card, played by the side that it shows."""

from collections.abc import Generator
from typing import Any

from bm_widget.core.cards import Card
from bm_widget.core.chance import Chance, draw_from, without
from bm_widget.core.events import CardPassed, CardRemoved, CardTurned, Reshuffled
from bm_widget.core.state import Outcome
from bm_widget.core.units import Piece
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision, GameOver, Procedure
from bm_widget.rules.hook_calls import call_hook
from bm_widget.rules.orders import command_units
from bm_widget.rules.reactions import react, settle
from bm_widget.rules.referee import Referee
from bm_widget.rules.setup.deployment import bring_on, entrants
from bm_widget.rules.setup.steps import set_up
from bm_widget.rules.victory import check_victory, conclude, outcome_at_limit


def play_turns(context: RuleContext) -> Generator[Decision | Chance | None, Any, None]:
    """The whole battle. It yields None at the end of each turn, and setting up is turn 0."""
    state, hooks = context.state, context.hooks
    context.make_referee = Referee
    while not state.outcome:
        try:
            if state.step:
                yield from set_up(context)
            else:
                if hooks.take_turn:
                    yield from call_hook(context, hooks.take_turn[0], "take_turn")
                else:
                    yield from _play_card(context)
                state.card = None
                for module in hooks.after_turn:
                    yield from call_hook(context, module, "after_turn")
                    yield from settle(context)
                if state.turn == context.scenario.turn_limit:
                    raise GameOver(outcome_at_limit(context))
                if context.lookahead and state.turn >= context.lookahead.last_turn:
                    return
            for module in hooks.before_turn:
                yield from call_hook(context, module, "before_turn")
        except GameOver as over:
            conclude(context, over.outcome)
        else:
            yield None


def _play_card(context: RuleContext) -> Procedure[None]:
    """Turn the next Battle card, and let the units that it commands act."""
    state = context.state
    card, commanded = yield from _next_usable_card(context)
    state.card = card
    state.turn += 1
    context.tell(CardTurned(state.turn, card.side, card.text, names=context.ruleset.sides))
    check_victory(context)
    for module in context.hooks.cancels_card:
        if (yield from call_hook(context, module, "cancels_card", card)):
            return
    if context.hooks.on_turn_start:
        yield from react(context, "on_turn_start", card.side)
        commanded = state.ids_of(card)
    steps = {}
    for id in commanded:
        steps[id] = card.moves * state.units[id].figures.move
    entered: list[Piece] = []
    if state.off_board and (waiting := entrants(context, card)):
        entered = yield from bring_on(context, card.side, waiting, "The card brings its units on.")
        yield from settle(context)
    yield from command_units(context, card.side, steps, entered)


def makes_a_turn(context: RuleContext, card: Card) -> bool:
    """Whether the card has a unit to command or to bring on."""
    return bool(context.state.ids_of(card) or entrants(context, card))


def _next_usable_card(context: RuleContext) -> Procedure[tuple[Card, tuple[int, ...]]]:
    """Draw until a card has a unit to command. Also gives the ids of its units on the board."""
    state = context.state
    passed = 0  # Cards put on the played pile since the last turn or shuffle.
    while True:
        scripted = bool(state.script)
        if scripted:
            text, state.script = state.script[0], state.script[1:]
        else:
            if not state.deck:
                _reshuffle(context, passed)
                passed = 0
            text = yield draw_from("card", state.deck)
            state.deck = without(state.deck, text)
        card = context.ruleset.card(text)
        usable = (commanded := state.ids_of(card)) or entrants(context, card)
        if not usable and not any(map(card.applies_to, state.off_board)):
            context.tell(CardRemoved(text, names=context.ruleset.sides))
            continue
        if not scripted:
            state.played += (text,)
            passed += 1
        if usable:
            return card, commanded
        context.tell(CardPassed(text, names=context.ruleset.sides))


def _reshuffle(context: RuleContext, passed: int) -> None:
    state = context.state
    if len(state.played) == passed:
        raise GameOver(Outcome(None, "no card is left that commands a unit"))
    state.deck, state.played = tuple(sorted(state.played)), ()
    context.tell(Reshuffled(len(state.deck)))
