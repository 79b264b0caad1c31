"""The legal actions as the board offers them, each attack with its odds."""

from typing import Any

from bm_widget.model.actions import END_TURN, Action
from bm_widget.model.words import counted, sentence
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.exact import Exact, percent
from bm_widget.probability.wording import LONGEST_FRACTION
from bm_widget.rules.aiming import Ball, shot_odds
from bm_widget.rules.cannon import Placement
from bm_widget.rules.flow import Decision
from bm_widget.rules.reader import odds_of
from bm_widget.rules.table import Table

Odds = AttackOdds | CannonOdds


def odds_for(table: Table, decision: Decision, action: Action) -> Odds | None:
    """The odds of an attack, of a shot, or of the shot once its tile is laid there."""
    occupants = table.state.occupants
    if isinstance(decision, Placement):
        onward = shot_odds(
            table, decision.cannon, decision.target, ball=Ball(action.target, decision.pile)
        )
        return decision.odds(table, [action.target, *onward.path])
    if action.origin and action.target in occupants:
        return odds_of(table, occupants[action.origin], occupants[action.target])
    return None


def offers_of(table: Table, decision: Decision) -> dict[str, Any]:
    """`offers` are clicked on the map and `buttons` in the panel. Offers share their `odds`."""
    offers, buttons, fault = [], [], ""
    known: dict[Odds, int] = {}
    for action in decision.actions:
        if not action.origin:
            final = action == END_TURN
            buttons.append({"action": str(action), "label": _label(action), "final": final})
        if not action.target:
            continue
        offer: dict[str, Any] = {"action": str(action), "from": action.origin, "to": action.target}
        try:
            if odds := odds_for(table, decision, action):
                offer["odds"] = known.setdefault(odds, len(known))
        except Exception as error:  # A user's module must not take the board down with it.
            fault = f"The odds cannot be shown. {type(error).__name__}: {error}"
        offers.append(offer)
    cards = [
        _attack_card(odds) if isinstance(odds, AttackOdds) else _shot_card(odds, decision.side)
        for odds in known
    ]
    return {"offers": offers, "buttons": buttons, "odds": cards, "fault": fault}


def _label(action: Action) -> str:
    return f"Lay on {action.target}" if action.verb == "place" else sentence(action)


def _fact(event: str, chance: Exact) -> list[str]:
    short = chance.denominator < LONGEST_FRACTION
    return [event, percent(chance, 1), str(chance) if short else ""]


def _attack_card(odds: AttackOdds) -> dict[str, Any]:
    chances = [odds.hits.pmf(hits) for hits in range(odds.attack_dice + 1)]
    dice, lives = counted(odds.attack_dice, "die", "dice"), counted(odds.lives, "life", "lives")
    return {
        "badge": percent(odds.kill),
        "setup": f"{dice} against {odds.defence_dice} · {lives} left",
        "modifiers": [sentence(str(modifier)) for modifier in odds.modifiers],
        "bars": [[percent(chance), round(float(chance), 3)] for chance in chances],
        "lethal": odds.lives,
        "facts": [_fact("Destroys the target", odds.kill)],
    }


def _shot_card(odds: CannonOdds, side: str) -> dict[str, Any]:
    way = f"by {' '.join(odds.path)}" if odds.path else "so it cannot miss"
    harms = {"Misfires": odds.misfire, "Destroys the cannon": odds.cannon_destroyed}
    for unit, destroyed, wounded in odds.risks:
        whom = f"the {'friend' if unit.side == side else 'foe'} on {unit.hex}"
        harms |= {f"Destroys {whom}": destroyed, f"Wounds {whom}": wounded}
    return {
        "badge": percent(odds.hit),
        "setup": f"Distance {odds.distance}, {way}",
        "modifiers": [],
        "bars": [],
        "lethal": 0,
        "facts": [
            _fact("Destroys the target", odds.hit),
            *(_fact(*h) for h in harms.items() if h[1]),
        ],
    }
