"""Builds the picture of a battle at one moment. Its types are in protocol/scenes.py."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bm_widget.core.events import CardTurned, Event, TurnBegun
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted, listing, sentence
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import PastTurn, whole_turns_from
from bm_widget.rules.context import RuleContext
from bm_widget.rules.position import status_of
from bm_widget.rules.secrets import knows_decision, seen_by
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.victory import live_objectives, objective_name
from bm_widget.session.match import Match
from bm_widget.session.seats import HUMAN
from bm_widget.ui.perspective import Perspective
from bm_widget.ui.protocol.scenes import Entry, Picture, ScenePiece
from bm_widget.ui.scene.log_entries import LogEntryWriter
from bm_widget.ui.scene.offers import NO_CHOICES, hand_strip, offers_of
from bm_widget.ui.scene.overlays import overlays_of
from bm_widget.ui.scene.pieces import module_pieces, pieces_of, zones_of
from bm_widget.ui.scene.setup_panel import step_card, step_offers

LOG_ENTRIES = 30
# If more events than this are new, the board does not animate them, and jumps to the end.
MAX_NEW_EVENTS = 150
MAX_BYTES = 28_000


def picture_of(engine: Engine, viewer: str | None, since: int | None = None) -> Picture:
    """What `viewer` sees. The log goes back to the event `since`, unless that is too far."""
    count, decision = engine.count_events(), engine.decision
    first = count - LOG_ENTRIES
    if since is not None and count - since <= MAX_NEW_EVENTS:
        first = min(first, since)
    # The timeline's last step plays this turn from its start.
    if engine.context.state.turn and len(engine.context.events) <= MAX_NEW_EVENTS:
        first = min(first, count - len(engine.context.events))
    context, names = seen_by(engine.context, viewer), engine.config.ruleset.sides
    picture = _position_picture(context, engine.past, context.events, first)
    if since is not None and context.hooks.map_markers:
        with _reporting_failure(picture, "The markers"):
            _add_markers_of_each_turn(picture["log"], engine, viewer, since)
    if decision:
        known = knows_decision(context, decision.side, viewer)
        heading = f"{names[decision.side]} to play."
        picture["prompt"] = {"side": decision.side, "heading": heading, "text": ""}
        with _reporting_failure(picture, "The choices"):
            picture["hand"] = hand_strip(context, viewer, decision if known else None)
            if known:
                picture["ready"], picture["prompt"]["text"] = decision.ready(), decision.prompt()
        if not context.state.turn:
            picture["card"] = step_card(context.state.step, decision.side)
        else:
            _say_if_out_of_turn(picture, context, decision.side)
    elif outcome := engine.context.state.outcome:
        heading = f"{names[outcome.winner].does('win')}." if outcome.winner else "A draw."
        reason = sentence(outcome.reason.rstrip(".") + ".") if outcome.reason else ""
        picture["prompt"] = {"side": outcome.winner, "heading": heading, "text": reason}
        picture["over"] = True
        if picture["card"] and context.hooks.take_turn:  # Its face says only whose turn it is.
            picture["card"] = {
                **picture["card"],
                "side": "",
                "title": "The battle is over",
                "text": "",
            }
        picture["card"] = picture["card"] or step_card("", outcome.winner or "")
    return picture


def live_picture(
    match: Match, perspective: Perspective, since: int | None, overlay: str | None
) -> Picture:
    """The picture, and all that a player can do with it."""
    engine, decision, viewer = match.engine, match.engine.decision, perspective.viewer
    picture, names = picture_of(engine, viewer, since), engine.config.ruleset.sides
    if decision is None:
        return picture
    _add_overlay(picture, engine, viewer, overlay)
    if match.seats[decision.side] != HUMAN:
        picture["prompt"]["text"] = "The computer plays this side. Press Step or Autoplay."
    elif perspective.curtain(match):
        picture["curtain"] = decision.side
        picture["prompt"]["text"] = f"Pass the screen to {names[decision.side]}."
    elif not perspective.sees_decision(match):
        if not (side := perspective.side):
            picture["prompt"]["text"] = "You are watching."
        elif match.remote.invited:
            picture["prompt"]["text"] = f"You play {names[side]}. Wait for their decision."
        else:
            picture["prompt"]["text"] = f"This board plays only {names[side]}."
    else:
        with _reporting_failure(picture, "The choices"):
            if isinstance(decision, SetupDecision):
                return {**picture, **step_offers(decision)}
            choices, fault = offers_of(engine.context, decision)
            return {**picture, **choices, "fault": fault or picture["fault"]}
    return picture


def _add_overlay(picture: Picture, engine: Engine, viewer: str | None, overlay: str | None) -> None:
    chosen = overlays_of(engine.config).get(overlay or "")
    if chosen and engine.decision and not engine.context.state.step:
        with _reporting_failure(picture, "The overlay"):
            picture["overlay"] = chosen.draw(seen_by(engine.context, viewer), engine.decision)


def stalled_picture(last: Picture, error: Exception) -> Picture:
    """When nothing new can be drawn: the last picture, with no choices and no secrets."""
    return {
        **last,
        **NO_CHOICES,
        "prompt": {"side": None, "heading": "This picture is out of date.", "text": ""},
        "fault": fault_text("The battle", error),
        "status": [],
        "hand": [],
        "ready": [],
        "curtain": None,
        "overlay": None,
    }


def fault_text(part: str, error: Exception) -> str:
    return f"{part} cannot be shown. {type(error).__name__}: {error}"


@contextmanager
def _reporting_failure(picture: Picture, part: str) -> Iterator[None]:
    """If a user's module fails, the picture says so, and the rest of it is still drawn."""
    try:
        yield
    except Exception as error:
        picture["fault"] = fault_text(part, error)


def _say_if_out_of_turn(picture: Picture, context: RuleContext, decider: str) -> None:
    """The card's usual text would wrongly tell its units to act."""
    if not (card := picture["card"]):
        return
    if not context.state.card and not context.hooks.take_turn:
        picture["card"], picture["draws"] = {**card, "text": "This card has been played."}, None
    elif card["side"] != decider:
        text = f"{context.ruleset.sides[decider].does('decide')}, out of turn."
        picture["card"] = {**card, "text": text, "outOfTurn": True}


def past_picture(engine: Engine, viewer: str | None, turn: int, overlay: str | None) -> Picture:
    """The start of a turn, as the timeline shows it."""
    picture = opening_picture(engine, viewer, turn)
    if overlay:
        _add_overlay(picture, Engine(engine.start_of(turn)), viewer, overlay)
    heading = f"Looking back at turn {turn}."
    picture["prompt"] = {
        "side": None,
        "heading": heading,
        "text": "The game itself has not changed.",
    }
    return picture


def opening_picture(engine: Engine, viewer: str | None, turn: int) -> Picture:
    """The start of a turn, from the record alone, so it looks as it did when it was played."""
    before: PastTurn | None = None
    events: Sequence[Event] = ()
    if not turn:
        opening = engine.initial_snapshot(engine.seed).opening
    elif past := engine.past_turn(turn):
        before, opening, events = past.previous, past.opening, past.events
    else:
        before, opening, events = engine.past, engine.snapshot().opening, engine.context.events
    # The turn's events are shown up to the one that turns its card.
    card_ends = (n for n, e in enumerate(events, 1) if isinstance(e, CardTurned | TurnBegun))
    shown = next(card_ends, 0)
    first = before.event_count - len(before.events) if before else 0
    context = seen_by(RuleContext(engine.config, opening.copy()), viewer)
    picture = _position_picture(context, before, events[:shown], first - LOG_ENTRIES // 2)
    return {
        **picture,
        "turn": turn,
        "deck": "",
        "card": picture["card"] if turn else step_card("", ""),
    }


def _position_picture(
    context: RuleContext, past: PastTurn | None, latest: Sequence[Event], first: int
) -> Picture:
    state, writer = context.state, LogEntryWriter(context)
    start, events = whole_turns_from(past, latest, first)
    log = [writer.entry(index, event) for index, event in enumerate(events, start)]
    picture: Picture = {
        **NO_CHOICES,
        "prompt": {"side": None, "heading": "", "text": ""},
        "status": [],
        "hand": [],
        "ready": [],
        "curtain": None,
        "overlay": None,
        "turn": state.turn,
        "deck": "" if context.hooks.take_turn else f"{counted(len(state.deck), 'card')} left",
        "goal": goal_of(context),
        "pieces": [*pieces_of(context), *writer.markers],
        "card": writer.card,
        "draws": writer.draws,
        "armies": {side: sum(unit.side == side for unit in state.living()) for side in SIDES},
        "waiting": {side: len(state.waiting(side)) for side in SIDES},
        "zones": zones_of(state),
        "log": log[max(0, first - start) :],
        "fault": "",
        "over": False,
    }
    with _reporting_failure(picture, "The markers"):
        picture["pieces"] += module_pieces(context)
    with _reporting_failure(picture, "The modules' status"):
        picture["status"] = [(str(line.text), str(line.detail)) for line in status_of(context)]
    return picture


def _add_markers_of_each_turn(
    log: list[Entry], engine: Engine, viewer: str | None, since: int
) -> None:
    """Events do not say how a module's markers change, so each turn's first entry lists them."""
    entries = {entry["id"]: entry for entry in log if entry["id"] >= since}
    opening, past = engine.snapshot().opening, engine.past
    later: tuple[Entry, list[ScenePiece]] | None = None
    while past and past.event_count in entries:
        markers = module_pieces(seen_by(RuleContext(engine.config, opening.copy()), viewer))
        if later and later[1] == markers:
            del later[0]["markers"]
        entries[past.event_count]["markers"] = markers
        later = entries[past.event_count], markers
        opening, past = past.opening, past.previous


def goal_of(context: RuleContext) -> str:
    sentences = ["Destroy the enemy army to win."]
    for side in SIDES:
        if places := [
            objective_name(context, hex) for taker, hex in live_objectives(context) if taker == side
        ]:
            name = context.ruleset.sides[side]
            sentences.append(
                f"{name} also {name.agree('win', 'wins')} by taking {listing(places, 'or')}."
            )
    if context.scenario.turn_limit:
        ending = "The battle ends" if context.hooks.limit_outcome else "It is a draw"
        sentences.append(f"{ending} after turn {context.scenario.turn_limit}.")
    return " ".join(sentences)


def shorten_log(picture: Picture) -> None:
    """Drop the oldest entries of the log until the scene is small enough to send."""
    excess = len(json.dumps(picture)) - MAX_BYTES
    while excess > 0 and len(picture["log"]) > 1:
        excess -= len(json.dumps(picture["log"].pop(0)))
