"""Pages that the board opens over itself: an attack's working, a thousand rolls of it, and luck."""

from bm_widget.core import checks
from bm_widget.core.events import Attacked
from bm_widget.core.words import sentence
from bm_widget.engine.engine import Engine
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.luck import luck_in, odds_before
from bm_widget.probability.prospects import Trial
from bm_widget.reports.blocks import Text
from bm_widget.reports.html import page_shape
from bm_widget.reports.markup import Shape
from bm_widget.reports.page import Page, blocks_of, page_of, parts_of
from bm_widget.rules.combat import aimed_at
from bm_widget.rules.hook_types import Odds
from bm_widget.ui.protocol.commands import Subject
from bm_widget.ui.scene.offers import odds_for

ROLLS = 1000


def odds_page(engine: Engine, subject: Subject, answers: bool) -> Shape:
    """A page about an `action` on offer or an `event` in the log. The game is untouched."""
    view = subject["view"]
    if view == "luck":
        page = page_of(luck_in(engine.events_from(0), engine.context.ruleset))
    else:
        odds, caption = _odds_and_caption(engine, subject)
        page = odds.explain(answers) if view == "working" else _rolls(odds, answers)
        title, blocks, shown = parts_of(page)
        page = Page(title, [Text(caption), *blocks], shown)
    return page_shape(*parts_of(page))


def _odds_and_caption(engine: Engine, subject: Subject) -> tuple[Odds, str]:
    if "event" in subject:
        index = checks.whole_number(subject["event"], "the event", 0, engine.count_events() - 1)
        if isinstance(event := engine.events_from(index)[0], Attacked):
            return odds_before(event, engine.context.ruleset.die), f"What happened: {event}"
    else:
        action, occupants = engine.legal(subject.get("action")), engine.context.state.occupants
        if odds := odds_for(engine.context, engine.require_decision(), action):
            if action.verb == "place":
                return odds, f"With the tile laid on {action.target}."
            if not action.origin:
                return odds, f"{sentence(action)}."
            unit = occupants[action.origin]
            return odds, f"The {unit} against the {aimed_at(engine.context, unit, action)}."
    raise ValueError("That is not an attack, so it has no odds.")


def _rolls(odds: Odds, answers: bool) -> Page:
    # With no seed, so these are fresh dice each time and never the game's own.
    title, event = f"The same attack, rolled {ROLLS:,} times", "the target was destroyed"
    if not isinstance(odds, Trial) and any(each.key == "kill" for each in odds.prospects):
        event = "the hits alone were enough" if isinstance(odds, AttackOdds) else "the ball hit"
    if isinstance(odds, Trial):
        sample = odds.total.simulate(ROLLS)
        kills = sample.proportion(lambda total: total >= odds.needed)
        title, event = f"The same trial, made {ROLLS:,} times", "it was won"
    elif isinstance(odds, AttackOdds):
        sample = odds.hits.simulate(ROLLS)
        kills = sample.proportion(lambda hits: hits >= odds.lives)
    else:
        sample = odds.ending.simulate(ROLLS)
        kills = sample.proportion(lambda end: end == "hit")
    if not answers:
        question = f"{sentence(event)} {kills.successes:,} times. What is the exact chance?"
        return Page(title, [Text(question)])
    _chart, summary = blocks_of(kills)
    return Page(title, [Text(f"How often {event}:"), summary, *blocks_of(sample)])
