"""The scene: a battle at one moment as plain JSON. js/src/scene.ts has the same shapes as types."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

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
from bm_widget.session.seats import HUMAN, SEAT_NAMES, seat_name
from bm_widget.ui.perspective import Perspective
from bm_widget.ui.scene.hand import hand_strip
from bm_widget.ui.scene.log_entries import LogEntryWriter
from bm_widget.ui.scene.offers import offers_of
from bm_widget.ui.scene.overlays import overlays_of
from bm_widget.ui.scene.pieces import module_pieces, pieces_of, zones_of
from bm_widget.ui.scene.setup_panel import step_card, step_offers

Scene = dict[str, Any]

LOG_ENTRIES = 30
# More news than this is not worth playing out: the board jumps to the end.
MOST_NEWS = 150
MAX_BYTES = 28_000

_NOTHING_TO_DO: Scene = {
    "status": [],
    "hand": [],
    "ready": [],
    "offers": [],
    "buttons": [],
    "odds": [],
    "stock": None,
    "shop": None,
    "helper": "",
    "curtain": None,
    "overlay": None,
    "opening": None,
}


def picture_of(engine: Engine, viewer: str | None, since: int | None = None) -> Scene:
    """What `viewer` sees on the table. The log goes back to the event `since`, if not too far."""
    count, decision = engine.count_events(), engine.decision
    first = count - LOG_ENTRIES
    if since is not None and count - since <= MOST_NEWS:
        first = min(first, since)
    # The timeline's last step plays this turn from its start.
    if engine.context.state.turn and len(engine.context.events) <= MOST_NEWS:
        first = min(first, count - len(engine.context.events))
    context = seen_by(engine.context, viewer)
    scene = _frame(context, engine.past, context.events, first)
    if since is not None and context.hooks.map_markers:
        with _sparing(scene, "The markers"):
            _add_markers_of_each_turn(scene["log"], engine, viewer, since)
    if decision:
        known = knows_decision(context, decision.side, viewer)
        heading = f"{decision.side.title()} to play."
        scene["prompt"] = {"side": decision.side, "heading": heading, "text": ""}
        with _sparing(scene, "The choices"):
            scene["hand"] = hand_strip(context, viewer, decision if known else None)
            if known:
                scene["ready"], scene["prompt"]["text"] = decision.ready(), decision.prompt()
        if not context.state.turn:
            scene["card"] = step_card(context.state.step, decision.side)
        elif scene["card"]:
            _say_if_out_of_turn(scene, context, decision.side)
    elif outcome := engine.context.state.outcome:
        heading = f"{outcome.winner.title()} wins." if outcome.winner else "A draw."
        reason = sentence(outcome.reason.rstrip(".") + ".") if outcome.reason else ""
        scene["prompt"] = {"side": outcome.winner, "heading": heading, "text": reason}
        scene["over"] = True
        if scene["card"] and context.hooks.take_turn:  # Its face says only whose turn it is.
            scene["card"] = scene["card"] | {"side": "", "title": "The battle is over", "text": ""}
        scene["card"] = scene["card"] or step_card("", outcome.winner or "")
    return scene


def live_scene(
    match: Match, perspective: Perspective, since: int | None, overlay: str | None
) -> Scene:
    """The picture, and all that a player can do with it."""
    engine, decision, viewer = match.engine, match.engine.decision, perspective.viewer
    scene = picture_of(engine, viewer, since) | _standing(match, perspective)
    scene["canUndo"] = may_undo(match, perspective)
    if decision is None:
        return _within_size(scene)
    _add_overlay(scene, engine, viewer, overlay)
    if match.seats[decision.side] != HUMAN:
        scene["prompt"]["text"] = "The computer has this side. Press Step or Autoplay."
    elif perspective.curtain(match):
        scene["curtain"] = decision.side
        scene["prompt"]["text"] = "Pass the screen over, and then lift the curtain."
    elif not perspective.sees_decision(match):
        scene["prompt"]["text"] = f"This board is {str(perspective.side).title()}'s, so it waits."
    else:
        with _sparing(scene, "The choices"):
            if isinstance(decision, SetupDecision):
                scene |= step_offers(decision)
            else:
                scene |= offers_of(engine.context, decision)
    return _within_size(scene)


def rewound_scene(match: Match, perspective: Perspective, turn: int, overlay: str | None) -> Scene:
    """The live scene after playing on from a turn, with what is needed to show the play since."""
    opening = past_scene(match, perspective, turn)
    since = opening["log"][-1]["id"] + 1 if opening["log"] else 0
    return live_scene(match, perspective, since, overlay) | {"opening": opening}


def _add_overlay(scene: Scene, engine: Engine, viewer: str | None, overlay: str | None) -> None:
    chosen = overlays_of(engine.config).get(overlay or "")
    if chosen and engine.decision and not engine.context.state.step:
        with _sparing(scene, "The overlay"):
            scene["overlay"] = chosen.draw(seen_by(engine.context, viewer), engine.decision)


def stalled_scene(last: Scene, match: Match, perspective: Perspective, error: Exception) -> Scene:
    """When nothing new can be drawn: the last picture, with no choices and no secrets."""
    prompt = {"side": None, "heading": "This picture is out of date.", "text": ""}
    fault = fault_text("The battle", error)
    standing = _standing(match, perspective) | {"canUndo": may_undo(match, perspective)}
    return last | _NOTHING_TO_DO | standing | {"prompt": prompt, "fault": fault}


def fault_text(part: str, error: Exception) -> str:
    return f"{part} cannot be shown. {type(error).__name__}: {error}"


@contextmanager
def _sparing(scene: Scene, part: str) -> Iterator[None]:
    """A user's module must not take the whole board down with it."""
    try:
        yield
    except Exception as error:
        scene["fault"] = fault_text(part, error)


def _say_if_out_of_turn(scene: Scene, context: RuleContext, decider: str) -> None:
    """The card's own words would invite its units to act."""
    card = scene["card"]
    if not context.state.card and not context.hooks.take_turn:
        scene["card"], scene["tray"] = card | {"text": "This card has been played."}, None
    elif card["side"] != decider:
        text = f"{decider.title()} decides, out of turn."
        scene["card"] = card | {"text": text, "outOfTurn": True}


def may_undo(match: Match, perspective: Perspective) -> bool:
    """A player takes back only their own choices."""
    outcome = match.engine.context.state.outcome
    # The loser may have resigned out of turn, which `last_decider` would not show.
    has_won = outcome and perspective.side and outcome.winner == perspective.side
    if has_won or not match.can_undo_unseen:
        return False
    player = _player_at_undo(match, perspective)
    return player is None or match.last_decider == player


def _player_at_undo(match: Match, perspective: Perspective) -> str | None:
    """None where it may be whoever chose last, as on a shared screen just after that choice."""
    if perspective.side or match.sole_human:
        return perspective.side
    decision = match.engine.decision if match.can_redo else None
    return perspective.viewer or (decision.side if decision else None)


def past_scene(
    match: Match, perspective: Perspective, turn: int, overlay: str | None = None
) -> Scene:
    scene = opening_picture(match.engine, perspective.viewer, turn)
    if overlay:
        _add_overlay(scene, Engine(match.engine.start_of(turn)), perspective.viewer, overlay)
    heading = f"Looking back at turn {turn}."
    scene["prompt"] = {"side": None, "heading": heading, "text": "The game itself has not changed."}
    return _within_size(scene | _standing(match, perspective))


def opening_picture(engine: Engine, viewer: str | None, turn: int) -> Scene:
    """The start of a turn, from the record alone, so it looks as it did when it was played."""
    before: PastTurn | None = None
    events: Sequence[Event] = ()
    if not turn:
        opening = engine.initial_snapshot(engine.seed).opening
    elif past := engine.past_turn(turn):
        before, opening, events = past.previous, past.opening, past.events
    else:
        before, opening, events = engine.past, engine.snapshot().opening, engine.context.events
    told = next(
        (
            index + 1
            for index, event in enumerate(events)
            if isinstance(event, CardTurned | TurnBegun)
        ),
        0,
    )
    first = before.event_count - len(before.events) if before else 0
    context = seen_by(RuleContext(engine.config, opening.copy()), viewer)
    scene = _frame(context, before, events[:told], first - LOG_ENTRIES // 2)
    return scene | {"turn": turn, "deck": "", "card": scene["card"] if turn else step_card("", "")}


def _frame(
    context: RuleContext, past: PastTurn | None, latest: Sequence[Event], first: int
) -> Scene:
    state, writer = context.state, LogEntryWriter(context)
    start, events = whole_turns_from(past, latest, first)
    log = [writer.tell(index, event) for index, event in enumerate(events, start)]
    scene = {
        **_NOTHING_TO_DO,
        "turn": state.turn,
        "deck": "" if context.hooks.take_turn else f"{counted(len(state.deck), 'card')} left",
        "goal": _goal(context),
        "pieces": [*pieces_of(context), *writer.markers],
        "card": writer.card,
        "tray": writer.tray,
        "armies": {side: sum(unit.side == side for unit in state.living()) for side in SIDES},
        "waiting": {side: len(state.waiting(side)) for side in SIDES},
        "zones": zones_of(state),
        "log": log[max(0, first - start) :],
        "fault": "",
        "canUndo": False,
        "over": False,
    }
    with _sparing(scene, "The markers"):
        scene["pieces"] += module_pieces(context)
    with _sparing(scene, "The modules' lines"):
        scene["status"] = [[str(line.text), str(line.detail)] for line in status_of(context)]
    return scene


def _add_markers_of_each_turn(
    log: list[Scene], engine: Engine, viewer: str | None, since: int
) -> None:
    """Events do not say how a module's markers change, so they catch up as each turn opens."""
    entries = {entry["id"]: entry for entry in log if entry["id"] >= since}
    opening, past = engine.snapshot().opening, engine.past
    later: tuple[Scene, object] | None = None
    while past and past.event_count in entries:
        markers = module_pieces(seen_by(RuleContext(engine.config, opening.copy()), viewer))
        if later and later[1] == markers:
            del later[0]["markers"]
        entries[past.event_count]["markers"] = markers
        later = entries[past.event_count], markers
        opening, past = past.opening, past.previous


def _standing(match: Match, perspective: Perspective) -> Scene:
    return {
        "side": perspective.side,
        "canRestart": not (match.progress or perspective.side),
        "revision": match.revision,
        "epoch": match.epoch,
        "seats": {side: seat_name(seat) for side, seat in match.seats.items()},
        "players": list(SEAT_NAMES),
    }


def _goal(context: RuleContext) -> str:
    sentences = ["Destroy the enemy army to win."]
    for side in SIDES:
        if places := [
            objective_name(context, hex) for taker, hex in live_objectives(context) if taker == side
        ]:
            sentences.append(f"{side.title()} also wins by taking {listing(places, 'or')}.")
    if context.scenario.turn_limit:
        ending = "The battle ends" if context.hooks.limit_outcome else "It is a draw"
        sentences.append(f"{ending} after turn {context.scenario.turn_limit}.")
    return " ".join(sentences)


def _within_size(scene: Scene) -> Scene:
    """Drop the oldest entries of the log until the update is small enough."""
    excess = len(json.dumps(scene)) - MAX_BYTES
    while excess > 0 and len(scene["log"]) > 1:
        excess -= len(json.dumps(scene["log"].pop(0)))
    return scene
