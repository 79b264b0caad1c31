"""The legal actions as the board offers them, each attack with its odds."""

from typing import Any

from bm_widget.model.actions import END_TURN, Action
from bm_widget.model.words import counted, sentence
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.exact import Exact, percent
from bm_widget.rules.flow import Decision
from bm_widget.rules.reader import odds_of
from bm_widget.rules.table import Table


def offers_of(table: Table, decision: Decision) -> dict[str, Any]:
    """`offers` are clicked on the map and `buttons` in the panel. Offers share their `odds`."""
    occupants = table.state.occupants
    offers, buttons, fault = [], [], ""
    known: dict[AttackOdds | CannonOdds, int] = {}
    for action in decision.actions:
        if not action.origin:
            buttons.append(
                {"action": str(action), "label": _label(action), "final": action == END_TURN}
            )
        if not action.target:
            continue
        offer: dict[str, Any] = {"action": str(action), "from": action.origin, "to": action.target}
        if action.origin and action.target in occupants:
            try:
                odds = odds_of(table, occupants[action.origin], occupants[action.target])
                offer["odds"] = known.setdefault(odds, len(known))
            except Exception as error:  # A user's module must not take the board down with it.
                fault = f"The odds cannot be shown. {type(error).__name__}: {error}"
        offers.append(offer)
    cards = [
        _attack_card(odds) if isinstance(odds, AttackOdds) else _shot_card(odds) for odds in known
    ]
    return {"offers": offers, "buttons": buttons, "odds": cards, "fault": fault}


def _label(action: Action) -> str:
    return f"Lay on {action.target}" if action.verb == "place" else sentence(action)


def _fact(event: str, chance: Exact) -> list[str]:
    return [event, percent(chance, 1), str(chance)]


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


def _shot_card(odds: CannonOdds) -> dict[str, Any]:
    tiles = counted(odds.distance - 1, "tile")
    return {
        "badge": percent(odds.hit),
        "setup": f"Distance {odds.distance}: "
        + (f"{tiles} to turn with no explosion" if odds.distance > 1 else "it cannot miss"),
        "modifiers": [],
        "bars": [],
        "lethal": 0,
        "facts": [
            _fact("Destroys the target", odds.hit),
            _fact("Misfires", odds.misfire),
            _fact("Destroys the cannon", odds.cannon_destroyed),
        ],
    }
