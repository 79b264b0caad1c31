"""One board's view of a game: the scenes that it is sent, and the commands that it may send.

Every click on a board ends in a handler of `BOARD_COMMANDS`, at the foot of this file. Nothing here
depends on a widget library.
"""

from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from bm_widget.authoring.edits import replace_parts
from bm_widget.core import checks
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import Moved
from bm_widget.core.side_names import SideName
from bm_widget.core.units import SIDES
from bm_widget.engine.history import Snapshot
from bm_widget.io import builtin
from bm_widget.io.python_scripts import game_script
from bm_widget.rules.secrets import has_secrets
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.session.campaign_state import CampaignState
from bm_widget.session.match import Match
from bm_widget.session.seats import HUMAN, SEAT_NAMES, seat_name
from bm_widget.ui import participants
from bm_widget.ui.automatic_answers import automatic_answer, offering, standing_buttons
from bm_widget.ui.guide import Guide
from bm_widget.ui.perspective import Perspective
from bm_widget.ui.printing.summary import rules_summary
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import CommandTable, Handler, Message, Senders
from bm_widget.ui.protocol.guest_scenes import Participants
from bm_widget.ui.protocol.replies import Reply
from bm_widget.ui.protocol.scenes import Picture, Prompt, Scene
from bm_widget.ui.review_job import ReviewJob
from bm_widget.ui.saver import FILE_COMMANDS, Saver
from bm_widget.ui.scene.help import advice_for, why_not
from bm_widget.ui.scene.odds_pages import odds_page
from bm_widget.ui.scene.offers import NO_CHOICES
from bm_widget.ui.scene.scene import (
    live_picture,
    past_picture,
    picture_of,
    shorten_log,
    stalled_picture,
)
from bm_widget.ui.scene.standings import standings_of


class Drawn(NamedTuple):
    """What the last scene that reached the board was made from."""

    revision: int
    viewer: str | None
    own_sides: tuple[str, ...] | None
    snapshot: Snapshot


class BoardController:
    """Plays a game or campaign for one board. The caller holds `match.lock` around each use."""

    def __init__(
        self,
        source: Match | CampaignState | Guide,
        side: str | None,
        saver: Saver,
        is_guest: bool = False,
    ) -> None:
        self.guide = source if isinstance(source, Guide) else None
        self.campaign = source if isinstance(source, CampaignState) else None
        self.match = source if isinstance(source, Match) else source.match
        self.perspective = Perspective(side, is_guest)
        self.perspective.follow(self.match)
        self.auto_end, self.show_odds = False, True
        self.drawn: Drawn | None = None  # None while a scene is on its way, or if it was cut short.
        self.rewound_to: int | None = None  # The turn that the current command plays on from.
        self._side, self._saver, self._is_guest = side, saver, is_guest
        self._events_sent: int | None = None
        self._review_job: ReviewJob | None = None

    def follow(self) -> Match:
        """Catch up with a change, which in a campaign may be the start of its next battle."""
        if self.campaign:
            self.match = self.campaign.match
        self.perspective.follow(self.match)
        return self.match

    def next_scene(self, overlay: str | None) -> Scene:
        """The game as it stands, with the log of all that happened since the last scene."""
        since, opening = self._events_sent, None
        if self.rewound_to:
            opening = self._past_scene(self.rewound_to, None)
            since = opening["log"][-1]["id"] + 1 if opening["log"] else 0
        picture = live_picture(self.match, self.perspective, since, overlay)
        may_act = (
            picture["offers"] or picture["buttons"] or any(c["action"] for c in picture["hand"])
        )
        if may_act and self._may_skip:
            picture["buttons"] = [*picture["buttons"], *standing_buttons(self.match.engine)]
        scene = self._with_controls(picture, self.perspective.may_undo(self.match))
        self._events_sent = self.match.engine.count_events()
        return {**scene, "opening": opening}

    def without_secrets(self, scene: Scene) -> Scene | None:
        """The current scene as anyone may see it, or None if it shows no secret anyway."""
        engine = self.match.engine
        if not (self.perspective.viewer and has_secrets(engine.context)):
            return None
        return self._with_controls(picture_of(engine, None), scene["canUndo"])

    def stalled_scene(self, last: Picture, error: Exception) -> Scene:
        """What to send when `next_scene` has raised."""
        picture = stalled_picture(last, error)
        return self._with_controls(picture, self.perspective.may_undo(self.match))

    def _past_scene(self, turn: int, overlay: str | None) -> Scene:
        picture = past_picture(self.match.engine, self.perspective.viewer, turn, overlay)
        return self._with_controls(picture, can_undo=False)

    def _with_controls(self, picture: Picture, can_undo: bool) -> Scene:
        match = self.match
        scene: Scene = {
            **picture,
            "revision": match.revision,
            "epoch": match.epoch,
            "side": self.perspective.side,
            "seats": {each: seat_name(seat) for each, seat in match.seats.items()},
            "players": [*SEAT_NAMES],
            "changeableSeats": [] if self._is_guest else [*self._own_sides()],
            "forbidden": self._forbidden(),
            "canUndo": can_undo,
            "selected": _mover_with_more_to_do(match, picture["ready"]),
            "campaign": standings_of(self.campaign) if self.campaign else None,
            "opening": None,
            "guide": None,
            "serial": 0,
        }
        if guide := self.guide:
            scene["guide"], scene["forbidden"] = guide.panel(), [*guide.forbidden]
            if "seat" in guide.forbidden:
                scene["changeableSeats"] = []
            if guide.pause and not scene["over"]:
                prompt: Prompt = {"side": None, "heading": guide.pause, "text": ""}
                scene = {**scene, **NO_CHOICES, "ready": [], "prompt": prompt}
        shorten_log(scene)
        return scene

    def _forbidden(self) -> list[str]:
        tables = BOARD_COMMANDS, FILE_COMMANDS
        forbidden = [name for table in tables for name in table.forbidden_to(self._side)]
        forbidden += [name for table in tables for name in table.handlers if not self._allows(name)]
        if self.match.progress:
            forbidden.append("restart")
        return [*dict.fromkeys(forbidden)]

    def _allows(self, name: str) -> bool:
        return participants.is_allowed(name, self.match, self.perspective, self._is_guest)

    def participants(self) -> Participants | None:
        return participants.participants_of(self.match, self.perspective.side)

    def mark_drawn(self) -> None:
        match, perspective = self.match, self.perspective
        self.drawn = Drawn(
            match.revision, perspective.viewer, perspective.own, match.engine.snapshot()
        )

    def is_drawn(self) -> bool:
        """The revision alone cannot tell: an interrupt may come before a change is counted."""
        if self.drawn is None:
            return False
        *made_for, then = self.drawn
        now = self.match.engine.snapshot()
        return (
            made_for == [self.match.revision, self.perspective.viewer, self.perspective.own]
            and then.opening is now.opening
            and then.answers == now.answers
        )

    def _own_sides(self) -> tuple[str, ...]:
        return SIDES if self.perspective.own is None else self.perspective.own

    # The rules: each raises if this board may not send the command now.

    def check_is_allowed(self, name: str) -> None:
        if self._allows(name):
            return
        if self.perspective.own == ():
            raise IllegalActionError("watching", "This board is only for watching.")
        if self._is_guest:
            raise IllegalActionError("host_only", "Only the host can do that.")
        raise IllegalActionError("needs_consent", "Ask the other player to allow an undo instead.")

    def check_is_fresh(self, message: Message) -> None:
        is_fresh = message.get("revision") == self.match.revision and self.is_drawn()
        if not is_fresh and message["type"] not in ("look", "rules"):  # No move changes these.
            raise IllegalActionError(
                "stale", "The game had moved on since that click, so it was not played."
            )

    def _name_of(self, side: str) -> SideName:
        return self.match.engine.config.ruleset.sides[side]

    def sees_decision(self, command: object) -> None:
        name = self._name_of(self.match.engine.require_decision().side)
        if self.perspective.curtain(self.match):
            button = name.agree('press "We are', 'presses "I am')
            raise IllegalActionError("curtain", f'Pass the screen to {name}, who {button} {name}".')
        if not self.perspective.sees_decision(self.match):
            raise IllegalActionError(
                "other_side", f"{name.does('be')} to play, and not from this board."
            )

    def makes_decision(self, command: object) -> None:
        if self.guide and self.guide.pause:
            raise IllegalActionError("paused", self.guide.pause)
        side = self.match.engine.require_decision().side
        if self.match.seats[side] != HUMAN:
            raise IllegalActionError(
                "computer_to_play",
                f"The computer plays {self._name_of(side)}. Press Step, or take the side over.",
            )
        self.sees_decision(command)

    def sees_decision_unless_a_bots(self, command: object) -> None:
        decision = self.match.engine.decision
        if decision and self.match.seats[decision.side] == HUMAN:
            self.sees_decision(command)

    def sees_subject(self, command: commands.StudyCommand) -> None:
        if "action" in command:  # The log is public, but the legal actions are not.
            self.sees_decision(command)

    def owns_seat(self, command: commands.SeatCommand) -> None:
        side = checks.one_of(command["side"], SIDES, "side")
        if side not in self._own_sides():
            raise IllegalActionError(
                "other_side", f"This board cannot change who plays {self._name_of(side)}."
            )

    def made_last_choice(self, command: object) -> None:
        if not (self._saver.has_just_replaced() or self.perspective.may_undo(self.match)):
            by_choice = self.match.can_undo_unseen
            limit = "the other player's choices" if by_choice else "the last dice or card seen"
            raise IllegalActionError("nothing_to_undo", f"Undo stops at {limit}.")

    def nothing_is_secret(self, command: object) -> None:
        if self.match.engine.decision and has_secrets(self.match.engine.context):
            raise IllegalActionError(
                "secret", "The code would reveal both sides' secrets. Ask again after the battle."
            )

    def battle_is_over(self, command: object) -> None:
        if self.match.engine.decision:  # A review reveals secrets, and the cards to come.
            raise IllegalActionError("not_over", "There is no review until the battle is over.")

    # The handlers

    def act(self, command: commands.ActionCommand) -> None:
        engine, action = self.match.engine, command["action"]
        asking = offering(engine, action)

        def decide() -> None:
            if asking is not engine:
                engine.restore(asking.snapshot())
            engine.decide(action)

        def play() -> None:
            with self._skipping(engine.require_decision().side if self.auto_end else None):
                self.match.transaction(decide)

        if self.guide:
            self.guide.act(asking.legal(action), play)
        else:
            play()

    @property
    def _may_skip(self) -> bool:
        return not self.guide or self.guide.allows_skipping

    def _skipping(self, auto_end_for: str | None = None) -> AbstractContextManager[None]:
        """Wraps a change after which nobody is to be asked a question with only one answer."""
        if not self._may_skip:
            return nullcontext()
        return self.match.answering(
            lambda before: automatic_answer(self.match, before, auto_end_for)
        )

    def retract(self, command: commands.ActionCommand) -> Reply:
        decision = self.match.engine.require_decision()
        taken = decision.taken() if isinstance(decision, SetupDecision) else ()
        if command["action"] not in taken:
            raise IllegalActionError("nothing_to_undo", "There is no such choice to take back.")
        self.match.retract(action := taken[taken.index(command["action"])])
        if action.verb != "lay":
            return {}
        where = f"between {action.origin} and" if action.origin else "on"
        piece = f"{action.piece.split()[0]} {where} {action.target}"
        return {"notice": f"The {piece} is back in the tray."}

    def finish_setup_step(self, command: object) -> None:
        with self._skipping():
            self.match.finish_step()

    def why(self, command: commands.WhyCommand) -> None:
        raise why_not(self.match.engine.context, self.match.engine.require_decision(), command)

    def hint(self, command: object) -> Reply:
        return {"hint": advice_for(self.match)}

    def study(self, command: commands.StudyCommand) -> Reply:
        return {"page": odds_page(self.match.engine, command, answers=self.show_odds)}

    def rules(self, command: object) -> Reply:
        return {"page": rules_summary(self.match.engine)}

    def step(self, command: object) -> None:
        with self._skipping():
            self.match.play(1, self.perspective.sides(self.match))

    def undo(self, command: object) -> None:
        if self._saver.has_just_replaced():
            self._saver.accept_offer(command)
        else:
            self.match.undo()

    def request_undo(self, command: commands.UndoRequestCommand) -> None:
        if command["type"] == "ask undo":
            participants.ask_undo(self.match, self.perspective.side)
        else:
            participants.answer_undo(
                self.match, self.perspective.side, command["type"] == "allow undo"
            )

    def seat(self, command: commands.SeatCommand) -> None:
        with self._skipping():
            self.match.hand_over(command["side"], command["seat"])

    def resign(self, command: object) -> None:
        self.match.resign(self.perspective.side)

    def look(self, command: commands.TurnCommand) -> Reply:
        return {"scene": self._past_scene(self._past_turn(command), command.get("overlay"))}

    def code(self, command: commands.CodeCommand) -> Reply:
        match, as_test = self.match, command.get("test", False)
        return {"code": str(game_script(match.engine, match.saved().seats, as_test))}

    def review(self, command: object) -> Reply:
        if not (self._review_job and self._review_job.is_about(self.match)):
            self._review_job = ReviewJob(self.match)
        return {"review": self._review_job.advance()}

    def lift_curtain(self, command: object) -> None:
        self.perspective.lift(self.match)

    def rewind(self, command: commands.TurnCommand) -> None:
        turn = self.rewound_to = self._past_turn(command)
        with self._saver.replacing():
            self.match.rewind(turn)

    def restart(self, command: commands.RestartCommand) -> None:
        match, config = self.match, self.match.engine.config
        scenario = config.scenario
        if key := command.get("battle"):
            scenario = builtin.scenario(key)
        if "maxPoints" in command:
            scenario = replace_parts(scenario, max_points=command["maxPoints"])
        # The browser sends names, which may stand for the user's own bots and modules.
        bots = {seat_name(seat): seat for seat in match.seats.values()}
        names = checks.named(command.get("seats", {}), SIDES, "side")
        seats = {side: bots.get(name, name) for side, name in names.items()}
        added = {m.name: m for m in config.modules if m not in config.scenario.modules}
        modules = [added.get(name, name) for name in command.get("modules", added)]
        seats |= {side: HUMAN for side in SIDES if side in match.remote.invited}
        with self._saver.replacing(), self._skipping():
            match.restart(scenario, modules, match.seats | seats)

    def next_battle(self, command: object) -> None:
        if not self.campaign:
            raise IllegalActionError("no_campaign", "This board does not show a campaign.")
        self.campaign.next_battle()

    def _past_turn(self, command: commands.TurnCommand) -> int:
        last = self.match.engine.context.state.turn
        return checks.whole_number(command["turn"], "the turn", 1, last)


def _mover_with_more_to_do(match: Match, ready: list[str]) -> str | None:
    last = match.engine.context.events[-1:]
    return next((e.path[-1] for e in last if isinstance(e, Moved) and e.path[-1] in ready), None)


_Board, _Plain = BoardController, commands.PlainBoardCommand
_REQUEST_UNDO = Handler(commands.UndoRequestCommand, _Board.request_undo, Senders.ANYONE)

# Each command's type, its handler, and the rule that says who may send it.
BOARD_COMMANDS = CommandTable[BoardController](
    {
        "act": Handler(commands.ActionCommand, _Board.act, _Board.makes_decision),
        "retract": Handler(commands.ActionCommand, _Board.retract, _Board.makes_decision),
        "help": Handler(_Plain, _Board.finish_setup_step, _Board.makes_decision),
        "why": Handler(commands.WhyCommand, _Board.why, _Board.makes_decision),
        "hint": Handler(_Plain, _Board.hint, _Board.sees_decision),
        "study": Handler(commands.StudyCommand, _Board.study, _Board.sees_subject),
        "step": Handler(_Plain, _Board.step, _Board.sees_decision_unless_a_bots),
        "undo": Handler(_Plain, _Board.undo, _Board.made_last_choice),
        "ask undo": _REQUEST_UNDO,
        "allow undo": _REQUEST_UNDO,
        "refuse undo": _REQUEST_UNDO,
        "seat": Handler(commands.SeatCommand, _Board.seat, _Board.owns_seat),
        "code": Handler(commands.CodeCommand, _Board.code, _Board.nothing_is_secret),
        "review": Handler(_Plain, _Board.review, _Board.battle_is_over),
        "resign": Handler(_Plain, _Board.resign, Senders.ANYONE),  # For the sender's own side.
        "look": Handler(commands.TurnCommand, _Board.look, Senders.ANYONE),
        "rules": Handler(_Plain, _Board.rules, Senders.ANYONE),
        "lift": Handler(_Plain, _Board.lift_curtain, Senders.NO_SIDE),
        "rewind": Handler(commands.TurnCommand, _Board.rewind, Senders.NO_SIDE),
        "restart": Handler(commands.RestartCommand, _Board.restart, Senders.NO_SIDE),
        "next battle": Handler(_Plain, _Board.next_battle, Senders.NO_SIDE),
    },
    check_is_fresh=BoardController.check_is_fresh,
    check_is_allowed=BoardController.check_is_allowed,
)
