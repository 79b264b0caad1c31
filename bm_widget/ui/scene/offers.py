"""The legal actions as the board offers them, each attack with its odds."""

from bm_widget.core.actions import END_MOVES, END_TURN, Action
from bm_widget.core.chance import count_sides, hitting_faces
from bm_widget.core.words import counted, listing, sentence, title
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.exact import Exact, percent
from bm_widget.probability.formatting import LONGEST_FRACTION
from bm_widget.probability.prospects import Trial
from bm_widget.rules.combat import aimed_at
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.hook_types import Odds, Option
from bm_widget.rules.position import hand_of, odds_of
from bm_widget.rules.units.cannon import Placement
from bm_widget.rules.units.cannon_paths import Ball, shot_odds
from bm_widget.ui.protocol.scenes import ActionButton, Choices, HandCard, OddsCard, Offer

NO_CHOICES: Choices = {
    "offers": [],
    "buttons": [],
    "odds": [],
    "setupTray": None,
    "shop": None,
    "autoSetupLabel": "",
}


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


def offers_of(context: RuleContext, decision: Decision) -> tuple[Choices, str]:
    """The choices, and why some of their odds are missing if a user's module failed."""
    offers: list[Offer] = []
    buttons: list[ActionButton] = []
    indexes: dict[Odds, int] = {}  # Actions with the same odds share one card.
    options, fault = decision.options(), ""
    for action in decision.actions:
        option = options.get(action) or _plain_option(context, decision, action)
        try:
            odds = odds_for(context, decision, action)
            index = indexes.setdefault(odds, len(indexes)) if odds else None
        except Exception as error:
            index, fault = None, f"The odds cannot be shown. {type(error).__name__}: {error}"
        is_on_map = option.hex in context.scenario.map
        if is_on_map:
            offers.append({"action": str(action), "from": action.origin, "to": option.hex})
            if index is not None:
                offers[-1]["odds"] = index
                if not action.origin:
                    offers[-1]["title"] = (
                        option.label if action in options else f"With the tile on {option.hex}"
                    )
        if option.label or not (is_on_map or option.card is not None):
            label = option.label or sentence(action)
            final = action in (END_TURN, END_MOVES) or action in options
            buttons.append({"action": str(action), "label": label, "final": final})
            if index is not None:
                buttons[-1]["odds"] = index
            if isinstance(decision, Placement):
                buttons[-1]["oddsOf"] = f"to destroy the target on {decision.target.hex}"
    cards = [_card(odds, decision.side) for odds in indexes]
    return {**NO_CHOICES, "offers": offers, "buttons": buttons, "odds": cards}, fault


def hand_strip(
    context: RuleContext, viewer: str | None, decision: Decision | None
) -> list[HandCard]:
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


def _card(odds: Odds, side: str) -> OddsCard:
    if isinstance(odds, Trial):
        return _card_without_bars(odds.win, odds.title, [_fact("Wins", odds.win)])
    card = _attack_card(odds) if isinstance(odds, AttackOdds) else _shot_card(odds, side)
    more = (
        _fact(each.label, each.chance)
        for each in odds.prospects
        if each.chance and each.key != "kill"
    )
    return {**card, "facts": [_fact("Destroys the target", odds.kill), *more, *card["facts"]]}


def _card_without_bars(chance: Exact, summary: str, facts: list[tuple[str, str, str]]) -> OddsCard:
    return {
        "badge": percent(chance),
        "summary": summary,
        "modifiers": [],
        "bars": [],
        "lethal": 0,
        "facts": facts,
    }


def _fact(event: str, chance: Exact) -> tuple[str, str, str]:
    short = chance.denominator < LONGEST_FRACTION
    return event, percent(chance, 1), str(chance) if short else ""


def _attack_card(odds: AttackOdds) -> OddsCard:
    most = max(odds.attack_dice, odds.hits.outcomes[-1])
    chances = [odds.hits.pmf(hits) for hits in range(most + 1)]
    dice, lives = counted(odds.attack_dice, "die", "dice"), counted(odds.lives, "life", "lives")
    # A target with no dice may be a gate, which has no lives.
    left = f"{lives} left" if odds.defence_dice else f"{counted(odds.lives, 'hit')} to destroy"
    modifiers = [sentence(str(modifier)) for modifier in odds.modifiers]
    if odds.faces and set(odds.hitting) != {"skull"}:
        modifiers.append(f"Hits on {listing(dict.fromkeys(odds.hitting), 'or')}")
    if odds.rerolls:
        modifiers.append(f"Rerolls up to {counted(odds.rerolls, 'miss', 'misses')}")
    if faces := odds.dice_rules.defence_faces:
        modifiers.append(f"Blocked on {len(hitting_faces(faces))} faces in {count_sides(faces)}")
    if odds.changed_by:
        modifiers.append(f"Hits changed by {odds.changed_by}")
    return {
        "badge": percent(odds.kill),
        "summary": f"{dice} against {odds.defence_dice or 'none'} · {left}",
        "modifiers": modifiers,
        "bars": [(percent(chance), round(float(chance), 3)) for chance in chances],
        "lethal": odds.lives,
        "facts": [],
    }


def _shot_card(odds: CannonOdds, side: str) -> OddsCard:
    way = f"by {' '.join(odds.path)}" if odds.path else "so it cannot miss"
    harms = {"Misfires": odds.misfire, "Destroys the cannon": odds.cannon_destroyed}
    for unit, destroyed, wounded in odds.risks:
        whom = f"the {'friend' if unit.side == side else 'foe'} on {unit.hex}"
        harms |= {f"Destroys {whom}": destroyed, f"Wounds {whom}": wounded}
    facts = [_fact(event, chance) for event, chance in harms.items() if chance]
    return _card_without_bars(odds.kill, f"Distance {odds.distance}, {way}", facts)
