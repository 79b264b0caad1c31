"""A game in which every name that a user can give is an attempt at markup."""

import bm_widget as bm
from bm_widget import kit


def hostile(place):
    """In lower case, as kinds are kept."""
    return f"{place}</script><!--<img src=x onerror=window.hacked=1>\"'&amp;"


KIND = hostile("kind")


class Heckler(bm.Module):
    name = hostile("module")
    overlay_name = hostile("overlay")

    def attack_bonus(self, fight):
        return 1

    def describe_kind(self, kind):
        return hostile("description")

    def status_lines(self, view):
        yield kit.Status(hostile("status"), hostile("detail"))

    def sprite_art(self):
        drawn = kit.shape("text", hostile("art"), fill=hostile("colour"))
        return {"sign": kit.Art(drawn, hostile("title"), hostile("text"))}

    def map_markers(self, view):
        yield kit.Marker("sign", "a1", label=hostile("label"), status=hostile("marker"))

    def map_overlay(self, view):
        return kit.Overlay(hostile("legend"), {"a1": kit.Exact(1, 2)})

    def after_turn(self, play):
        answer = kit.Option(kit.PASS, label=hostile("answer"))
        other = kit.Option(kit.action_on("cheer", play.units[0]), label="Cheer")
        yield from play.ask("chaos", hostile("question"), [answer, other], rule="heckle")
        play.tell("heckle", hostile("event"))

    def victory(self, view):
        return bm.Outcome("chaos", hostile("reason")) if view.turn > 1 else None


def bot(view, actions):
    return actions[-1]


bot.__name__ = hostile("bot")
RULES = bm.Rules().replace(units={KIND: {"side": "chaos", "combat": 2}}, deck={KIND: 3})
SCENARIO = bm.Scenario(
    {"c7": KIND, "d7": "archers"}, name=hostile("name"), briefing=hostile("briefing")
)
OPTIONS = {"rules": RULES, "modules": [Heckler()], "seed": 0}


def hostile_game():
    return bm.Game(SCENARIO, cards=[KIND, KIND], imperial=bot, **OPTIONS)
