"""The board's help: a hint in words, and the reason why a click did nothing."""

from bm_widget.core.actions import Action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.hexes import direction_to
from bm_widget.core.maps import read_hex
from bm_widget.core.words import sentence
from bm_widget.core.zones import EDGES, edge_zone
from bm_widget.reports.html import page_shape
from bm_widget.reports.page import parts_of
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Choice, Decision
from bm_widget.rules.position import target_at
from bm_widget.rules.refusals import for_enemy
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.setup.edges import EdgeChoice
from bm_widget.rules.units.behaviours import behaviour_of
from bm_widget.session.match import Match
from bm_widget.ui.protocol.commands import WhyCommand
from bm_widget.ui.protocol.replies import Hint
from bm_widget.ui.scene.exact_hints import exact_hint


def advice_for(match: Match) -> Hint:
    advised, occupants = match.hint(), match.engine.context.state.occupants
    hint, page = exact_hint(match.engine, advised) or (advised, None)
    decision = match.engine.require_decision()
    actor, target = (
        occupants.get(hint.origin),
        target_at(match.engine.context, decision.side, hint.target),
    )
    place = f"between {hint.origin} and" if hint.origin else "on"
    advice = {
        "move": f"Move the {actor and actor.kind} to {hint.target}",
        "attack": f"Attack the {target}",
        "fire": f"Fire at the {target}",
        "place": f"Lay the tile on {hint.target}",
        "deploy": f"Deploy the {hint.piece} on {hint.target}",
        "lay": f"Lay a {hint.piece.partition(' ')[0]} {place} {hint.target}",
        "edge": f"Pick the {hint.piece} edge",
        "end terrain": "Press Done",
        "end buying": "Press Done",
    }
    if (option := decision.options().get(hint)) and option.label:
        advice = {hint.verb: option.label}
    hedge = hint.verb == "lay" and hint.origin
    return {
        "from": "" if hedge else hint.origin,
        "to": hint.target,
        "placement": f"lay hedge {direction_to(hint.target, hint.origin)}"
        if hedge
        else f"{hint.verb} {hint.piece}",
        "text": f"{advice.get(hint.verb, sentence(hint))}. {hint.reason}",
        "page": page_shape(*parts_of(page)) if page else None,
    }


def why_not(context: RuleContext, decision: Decision, click: WhyCommand) -> IllegalActionError:
    """The refusal for what a click seems to mean, `from` the selected unit `to` a hex."""
    state = context.state
    target = read_hex(click["to"], state.grid.map)
    if isinstance(decision, Choice) and decision.only:
        return IllegalActionError("not_on_offer", f"Not {target}. {decision.only}")
    if isinstance(decision, EdgeChoice):
        return _why_no_edge(decision, target)
    if isinstance(decision, SetupDecision | Choice):
        return IllegalActionError("not_on_offer", decision.prompt())
    actor, unit = state.occupants.get(click.get("from") or ""), state.occupants.get(target)
    if decision.actions[0].verb == "place":
        return decision.refusal(Action("place", "", target))
    if unit and unit.side == decision.side:
        return decision.why_inactive(unit)
    if actor:
        verb = behaviour_of(actor.figures).attack_verb
        attempt = Action(
            verb if target_at(context, actor.side, target) else "move", actor.hex, target
        )
        if attempt not in decision.actions:
            return decision.refusal(attempt)
    if unit:
        return for_enemy(context, unit, decision.side)
    return IllegalActionError("no_unit", f"There is no unit on {target}. {decision.prompt()}")


def _why_no_edge(choice: EdgeChoice, hex: str) -> IllegalActionError:
    edges = [edge for edge in EDGES if hex in edge_zone(choice.context.scenario.map, edge)]
    for edge in edges:
        if edge in choice.closed_edges():
            return choice.refusal(Action("edge", piece=edge))
    where = "on more than one edge" if edges else "on no edge"
    return IllegalActionError("not_on_offer", f"{hex} is {where}. Click a marked hex, or a button.")
