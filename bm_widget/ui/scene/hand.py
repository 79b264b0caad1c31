"""A hand of cards, as a strip."""

from typing import Any

from bm_widget.core.words import title
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.position import hand_of


def hand_strip(
    context: RuleContext, viewer: str | None, decision: Decision | None
) -> list[dict[str, Any]]:
    """The viewer's cards, each with the action that a click on it takes now, if any."""
    if viewer is None:
        return []
    options = decision.options().values() if decision and decision.side == viewer else ()
    by_id = {option.card: str(option.action) for option in options}
    # Off the board, units of a kind share one action.
    by_name = {action.partition(" ")[2]: action for id, action in by_id.items() if id is not None}
    return [
        {
            "side": viewer,
            "sprite": f"figure {card.unit.kind}",
            "title": title(card.unit.kind),
            "hex": card.unit.hex,
            "action": by_id.get(card.unit.id) or by_name.get(card, ""),
        }
        for card in hand_of(context, viewer)
    ]
