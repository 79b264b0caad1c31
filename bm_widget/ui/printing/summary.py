"""The rules summary that a board opens: the printed rules, without what only paper needs."""

from collections.abc import Iterator

from bm_widget.core.words import counted, sentence, title
from bm_widget.engine.engine import Engine
from bm_widget.reports.markup import Shape, element
from bm_widget.ui.assets import asset
from bm_widget.ui.printing.battle import PrintedBattle
from bm_widget.ui.printing.cards import TOKEN_SPAN
from bm_widget.ui.printing.layout import named, picture, section
from bm_widget.ui.printing.rules_in_force import face_picture, rules_in_force, victory
from bm_widget.ui.scene.shapes import shape


def rules_summary(engine: Engine) -> Shape:
    """It is made from the battle before anything was dealt or chosen, so it shows no secret."""
    battle = PrintedBattle(engine.config, engine.initial_snapshot(0).opening.copy())
    pieces = section("Dice", *_dice(battle)), section("Units", *_units(battle))
    return shape(
        "div",
        "rules",
        element("style", asset("rules.css")),
        element("h1", f"Rules: {battle.sheet['name']}"),
        element(
            "p", "The board shuffles, rolls and counts for you, and offers only legal actions."
        ),
        victory(battle),
        *rules_in_force(battle, *pieces),
    )


def _dice(battle: PrintedBattle) -> Iterator[Shape]:
    for face, number in battle.faces.items():
        if number:
            share = f"On {number} of the die's {counted(sum(battle.faces.values()), 'face')}."
            yield named(sentence(face), share, face_picture(battle, face))


def _units(battle: PrintedBattle) -> Iterator[Shape]:
    for kind in battle.kinds:
        about = f"{battle.about(kind)} {counted(kind.lives, 'life', 'lives')}."
        yield named(title(kind.name), about, picture(9, f"token {kind.label}", span=TOKEN_SPAN))
