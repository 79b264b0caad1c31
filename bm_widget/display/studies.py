"""Pages that the board opens over itself: an attack's working, a thousand rolls of it, and luck."""

from collections.abc import Mapping
from typing import Any

from bm_widget.battle.battle import Battle
from bm_widget.display.offers import Odds, odds_for
from bm_widget.model import checks
from bm_widget.model.events import Attacked
from bm_widget.pages.blocks import Text
from bm_widget.pages.html import page_shape
from bm_widget.pages.markup import Shape
from bm_widget.pages.page import Page, blocks_of, page_of, parts_of
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.luck import luck_in, odds_before

ROLLS = 1000


def study(battle: Battle, command: Mapping[str, Any], answers: bool) -> Shape:
    """A page about an `action` on offer or an `event` in the log. The game is untouched."""
    view = checks.one_of(command.get("view"), ("working", "rolls", "luck"), "page")
    if view == "luck":
        page = page_of(luck_in(battle.events_from(0), battle.table.figures.die))
    else:
        odds, subject = _subject(battle, command)
        page = odds.explain(answers) if view == "working" else _rolls(odds, answers)
        title, blocks, shown = parts_of(page)
        page = Page(title, [Text(subject), *blocks], shown)
    return page_shape(*parts_of(page))


def _subject(battle: Battle, command: Mapping[str, Any]) -> tuple[Odds, str]:
    if "event" in command:
        index = checks.whole_number(command["event"], "the event", 0, battle.event_count - 1)
        if isinstance(event := battle.events_from(index)[0], Attacked):
            return odds_before(event, battle.table.figures.die), f"What happened: {event}"
    else:
        action, occupants = battle.legal(command.get("action")), battle.table.state.occupants
        if odds := odds_for(battle.table, battle.awaited(), action):
            if not action.origin:
                return odds, f"With the tile laid on {action.target}."
            return odds, f"The {occupants[action.origin]} against the {occupants[action.target]}."
    raise ValueError("That is not an attack, so it has no odds.")


def _rolls(odds: Odds, answers: bool) -> Page:
    # With no seed, so these are fresh dice each time and never the game's own.
    if isinstance(odds, AttackOdds):
        sample = odds.hits.simulate(ROLLS)
        kills = sample.proportion(lambda hits: hits >= odds.lives)
    else:
        sample = odds.ending.simulate(ROLLS)
        kills = sample.proportion(lambda end: end == "hit")
    title = f"The same attack, rolled {ROLLS:,} times"
    if not answers:
        question = f"The target was destroyed {kills.successes:,} times. What is the exact chance?"
        return Page(title, [Text(question)])
    _chart, summary = blocks_of(kills)
    return Page(title, [Text("How often the target was destroyed:"), summary, *blocks_of(sample)])
