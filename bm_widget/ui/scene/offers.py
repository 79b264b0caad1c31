"""The legal actions as the board offers them, each attack with its odds."""

from typing import Any

from bm_widget.core.actions import END_MOVES, END_TURN, Action
from bm_widget.core.words import counted, listing, sentence
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.exact import Exact, percent
from bm_widget.probability.formatting import LONGEST_FRACTION
from bm_widget.probability.prospects import Trial
from bm_widget.rules.combat import aimed_at
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.hook_types import Odds, Option
from bm_widget.rules.position import odds_of
from bm_widget.rules.units.cannon import Placement
from bm_widget.rules.units.cannon_paths import Ball, shot_odds

Json = dict[str, Any]


def odds_for(context: RuleContext, decision: Decision, action: Action) -> Odds | None:
    """The odds of an attack, a shot or an option; or of the shot once its tile is laid there."""
    if isinstance(decision, Placement):
        onward = shot_odds(
            context, decision.cannon, decision.target, ball=Ball(action.target, decision.pile)
        )
        return decision.odds(context, [action.target, *onward.path])
    if action.verb in ("attack", "fire") and (unit := context.state.occupants.get(action.origin)):
        return odds_of(context, unit, aimed_at(context, unit, action))
    option = decision.options().get(action) if action.verb != "move" else None
    return option.odds() if option and option.odds else None


def offers_of(context: RuleContext, decision: Decision) -> Json:
    """`offers` are clicked on the map and `buttons` in the panel. They share their `odds`."""
    offers, buttons, fault = [], [], {}
    known: dict[Odds, int] = {}
    options = decision.options()
    for action in decision.actions:
        option = options.get(action) or _plain_option(context, decision, action)
        shared: Json = {"action": str(action)}
        try:
            if odds := odds_for(context, decision, action):
                shared["odds"] = known.setdefault(odds, len(known))
        except Exception as error:  # A user's module must not take the board down with it.
            fault["fault"] = f"The odds cannot be shown. {type(error).__name__}: {error}"
        clicked = option.hex in context.scenario.map
        if clicked:
            offers.append({**shared, "from": action.origin, "to": option.hex})
            if "odds" in shared and not action.origin:
                offers[-1]["title"] = (
                    option.label if action in options else f"With the tile on {option.hex}"
                )
        if option.label or not (clicked or option.card is not None):
            final = action in (END_TURN, END_MOVES) or action in options
            buttons.append({**shared, "label": option.label or sentence(action), "final": final})
            if isinstance(decision, Placement):
                buttons[-1]["oddsOf"] = f"to destroy the target on {decision.target.hex}"
    cards = [_card(odds, decision.side) for odds in known]
    return {"offers": offers, "buttons": buttons, "odds": cards} | fault


def _plain_option(context: RuleContext, decision: Decision, action: Action) -> Option:
    label = "" if action.origin else sentence(action)
    if isinstance(decision, Placement):
        label = f"Lay on {action.target}: {_landing(context, decision, action.target)}"
    return Option(action, label=label, hex=action.target)


def _landing(context: RuleContext, placement: Placement, hex: str) -> str:
    """What the tile does to whoever stands there."""
    unit = context.state.occupants.get(hex)
    if not unit:
        return "no unit there"
    whom = f"{'your own' if unit.side == placement.side else 'the enemy'} {unit.kind}"
    if placement.tile == "flying":
        return f"flies over {whom}"
    return f"{'wounds' if placement.tile == 'bouncing' and unit.lives > 1 else 'destroys'} {whom}"


def _card(odds: Odds, side: str) -> Json:
    if isinstance(odds, Trial):
        facts = [_fact("Wins", odds.win)]
        return {**_NO_BARS, "badge": percent(odds.win), "setup": odds.title, "facts": facts}
    card = _attack_card(odds) if isinstance(odds, AttackOdds) else _shot_card(odds, side)
    more = (
        _fact(each.label, each.chance)
        for each in odds.prospects
        if each.chance and each.key != "kill"
    )
    return {**card, "facts": [_fact("Destroys the target", odds.kill), *more, *card["facts"]]}


_NO_BARS: Json = {"modifiers": [], "bars": [], "lethal": 0}


def _fact(event: str, chance: Exact) -> list[str]:
    short = chance.denominator < LONGEST_FRACTION
    return [event, percent(chance, 1), str(chance) if short else ""]


def _attack_card(odds: AttackOdds) -> Json:
    chances = [odds.hits.pmf(hits) for hits in range(odds.attack_dice + 1)]
    dice, lives = counted(odds.attack_dice, "die", "dice"), counted(odds.lives, "life", "lives")
    lives = lives if odds.defence_dice else f"{odds.lives} damage"
    modifiers = [sentence(str(modifier)) for modifier in odds.modifiers]
    if odds.faces and set(odds.hitting) != {"skull"}:
        modifiers.append(f"Hits on {listing(dict.fromkeys(odds.hitting), 'or')}")
    return {
        "badge": percent(odds.kill),
        "setup": f"{dice} against {odds.defence_dice or 'none'} · {lives} left",
        "modifiers": modifiers,
        "bars": [[percent(chance), round(float(chance), 3)] for chance in chances],
        "lethal": odds.lives,
        "facts": [],
    }


def _shot_card(odds: CannonOdds, side: str) -> Json:
    way = f"by {' '.join(odds.path)}" if odds.path else "so it cannot miss"
    harms = {"Misfires": odds.misfire, "Destroys the cannon": odds.cannon_destroyed}
    for unit, destroyed, wounded in odds.risks:
        whom = f"the {'friend' if unit.side == side else 'foe'} on {unit.hex}"
        harms |= {f"Destroys {whom}": destroyed, f"Wounds {whom}": wounded}
    return {
        **_NO_BARS,
        "badge": percent(odds.kill),
        "setup": f"Distance {odds.distance}, {way}",
        "facts": [_fact(*harm) for harm in harms.items() if harm[1]],
    }
