"""What a board may ask of its game. Each command gives the fields of its reply."""

from collections.abc import Mapping
from typing import Any

from bm_widget.display.scene import past_scene
from bm_widget.display.studies import study
from bm_widget.errors import IllegalActionError
from bm_widget.match.match import Match
from bm_widget.match.seats import HUMAN
from bm_widget.model import checks
from bm_widget.model.actions import END_TURN, PASS, Action, Hint
from bm_widget.model.maps import read_hex
from bm_widget.model.words import sentence
from bm_widget.rules.flow import Decision
from bm_widget.rules.refusals import for_enemy


def obey(
    match: Match, command: Mapping[str, Any], auto_end: bool, show_odds: bool
) -> dict[str, Any]:
    kind = command.get("type")
    if kind == "look":
        return {"scene": past_scene(match, _turn(match, command))}
    if command.get("revision") != match.revision:
        raise IllegalActionError(
            "stale", "The game had moved on since that click, so it was not played."
        )

    if kind == "hint":
        hint = match.hint()
        return {"hint": {"from": hint.origin, "to": hint.target, "text": _advice(match, hint)}}
    if kind == "study":
        return {"page": study(match.battle, command, answers=show_odds)}
    if kind == "why":
        raise _why_not(match, command.get("from") or None, command.get("to"))
    if kind == "act":
        match.call(lambda: _act(match, command.get("action"), auto_end))
    elif kind == "step":
        match.play(turns=1)
    elif kind == "undo":
        if not match.can_undo_unseen:
            raise IllegalActionError("nothing_to_undo", "Undo stops at the last dice or card seen.")
        match.undo()
    elif kind == "rewind":
        match.rewind(_turn(match, command))
    elif kind == "seat":
        match.hand_over(command.get("side", ""), command.get("seat", ""))
    elif kind == "resign":
        match.resign()
    elif kind == "restart":
        match.restart()
    else:
        raise ValueError(f"The board sent an unknown command, {kind!r}.")
    return {}


def _advice(match: Match, hint: Hint) -> str:
    occupants = match.battle.table.state.occupants
    actor, target = occupants.get(hint.origin), occupants.get(hint.target)
    advice = {
        "move": f"Move the {actor and actor.kind} to {hint.target}",
        "attack": f"Attack the {target}",
        "fire": f"Fire at the {target}",
        "place": f"Lay the tile on {hint.target}",
    }
    return f"{advice.get(hint.verb, sentence(hint))}. {hint.reason}"


def _turn(match: Match, command: Mapping[str, Any]) -> int:
    return checks.whole_number(command.get("turn"), "the turn", 1, match.battle.table.state.turn)


def _act(match: Match, action: object, auto_end: bool) -> None:
    battle = match.battle
    turn = battle.table.state.turn
    _humans_decision(match)
    battle.decide(action)
    # A new turn is never ended unseen, even if it has nothing to offer.
    while auto_end and (decision := battle.decision) and battle.table.state.turn == turn:
        if decision.actions[0] not in (PASS, END_TURN):
            break
        battle.decide(decision.actions[0])


def _humans_decision(match: Match) -> Decision:
    decision = match.battle.awaited()
    if match.seats[decision.side] != HUMAN:
        raise IllegalActionError(
            "computer_to_play",
            f"The computer plays {decision.side.title()}. Press Step, or take the side over.",
        )
    return decision


def _why_not(match: Match, origin: str | None, clicked: object) -> IllegalActionError:
    """The refusal for what a click on a hex seems to mean, with `origin` the selected unit."""
    decision, state = _humans_decision(match), match.battle.table.state
    target = read_hex(clicked, state.ground.map)
    actor, unit = state.occupants.get(origin or ""), state.occupants.get(target)
    if decision.actions[0].verb == "place":
        return decision.refusal(Action("place", "", target))
    if unit and unit.side == decision.side:
        return decision.excuse(unit)
    if actor:
        blow = "fire" if actor.figures.unit_class == "cannon" else "attack"
        attempt = Action(blow if unit else "move", actor.hex, target)
        if attempt not in decision.actions:
            return decision.refusal(attempt)
    if unit:
        return for_enemy(unit, decision.side)
    return IllegalActionError("no_unit", f"There is no unit on {target}. {decision.prompt()}")
