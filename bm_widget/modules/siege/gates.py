"""The Lord's orders to open and close the gates."""

from bm_widget.kit import PASS, Action, Advisor, Option, Position, Procedure, Referee, enemy_of
from bm_widget.modules.siege.castle import GATES, castle_of, hexes_of, lord_of

# A defending bot opens the gates once its army is worth this many times the besieger's.
OPEN_GATE_RATIO = 1.3


def give_gate_orders(play: Referee, side: str) -> Procedure[None]:
    gates = [hex for hex in hexes_of(play, *GATES) if not play.unit_at(hex)]
    while gates and lord_of(play) == side:
        options = [_gate_option(play, side, hex) for hex in gates]
        leave = Option(PASS, label="Keep as is", reason="The gates are best as they are.")
        question = "As Lord of the castle, open or close any gate before your units act."
        only = "Gate orders come before any unit acts. Click a gate, or press Keep as is."
        hex = (yield from play.ask(side, question, [*options, leave], "gate_orders", only)).value
        if hex is None:
            return
        opens = play.terrain_at(hex) == "gate"
        play.lay(hex, "open gate" if opens else "gate")
        text = f"{side.title()} {'opens' if opens else 'closes'} the gate on {hex}."
        play.tell("gate", text, spot=hex, flash="Opens" if opens else "Closes", hex=hex, open=opens)
        gates.remove(hex)


def _gate_option(view: Position, side: str, hex: str) -> Option:
    opens = view.terrain_at(hex) == "gate"
    verb = "open" if opens else "close"
    return Option(
        Action(verb, target=hex),
        hex,
        label=f"{verb.title()} {hex}",
        hex=hex,
        gain=lambda bot: 1 if _wants_it_open(bot, side) == opens else -1,
        reason="The army is strong enough to pass through." if opens else "It keeps the enemy out.",
    )


def _wants_it_open(bot: Advisor, side: str) -> bool:
    castle = castle_of(bot.view)
    if castle is None or castle.defender != side:
        return True
    own, other = (
        sum(unit.figures.points * unit.lives for unit in bot.view.living(each))
        for each in (side, enemy_of(side))
    )
    return own > OPEN_GATE_RATIO * other
