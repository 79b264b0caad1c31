"""What a board may ask of its game. Each command gives the fields of its reply."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bm_widget.core import checks
from bm_widget.core.actions import END_MOVES, END_TURN, PASS
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.units import SIDES
from bm_widget.io import builtin
from bm_widget.io.python_scripts import game_script
from bm_widget.rules.decisions import Decision
from bm_widget.rules.secrets import has_secrets
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.session.match import Match
from bm_widget.session.seats import HUMAN, seat_name
from bm_widget.ui.perspective import Perspective
from bm_widget.ui.scene.help import advice_for, why_not
from bm_widget.ui.scene.odds_pages import study
from bm_widget.ui.scene.scene import may_undo, past_scene

Command = Mapping[str, Any]
Reply = dict[str, Any]


class CommandHandler(NamedTuple):
    """A game, and the settings of the board that it is played from."""

    match: Match
    perspective: Perspective
    auto_end: bool
    show_odds: bool

    def handle(self, command: Command) -> Reply:
        game = self.match
        match command.get("type"):
            case "look":
                turn, overlay = self._turn(command), command.get("overlay")
                return {"scene": past_scene(game, self.perspective, turn, overlay)}
            case "hint":
                self._visible_decision()
                return {"hint": advice_for(game)}
            case "study":
                if "action" in command:
                    self._visible_decision()
                return {"page": study(game.engine, command, answers=self.show_odds)}
            case "code":
                return {"code": self._code(bool(command.get("test")))}
            case "retract":
                return self._retract(checks.text(command.get("action"), "the action"))
            case "why":
                raise why_not(game.engine.context, self._own_decision(), command)
            case _:
                self._change(command)
                return {}

    def _change(self, command: Command) -> None:
        game = self.match
        match command.get("type"):
            case "act":
                self._own_decision()
                game.transaction(lambda: self._act(command.get("action")))
            case "help":
                self._own_decision()
                game.finish_step()
            case "lift":
                self.perspective.lift(game)
            case "step":
                self._step()
            case "undo":
                self._undo()
            case "rewind":
                game.rewind(self._turn(command))
            case "seat":
                game.hand_over(command.get("side", ""), command.get("seat", ""))
            case "resign":
                game.resign(self.perspective.side)
            case "restart":
                self._restart(command)
            case unknown:
                raise ValueError(f"The board sent an unknown command, {unknown!r}.")

    def _code(self, test: bool) -> str:
        engine = self.match.engine
        if engine.decision and has_secrets(engine.context):
            raise IllegalActionError(
                "secret", "The code tells every secret, so it waits for the end."
            )
        return str(game_script(engine, self.match.saved().seats, test))

    def _turn(self, command: Command) -> int:
        last = self.match.engine.context.state.turn
        return checks.whole_number(command.get("turn"), "the turn", 1, last)

    def _visible_decision(self) -> Decision:
        decision = self.match.engine.awaited()
        if self.perspective.sees_decision(self.match):
            return decision
        side = decision.side.title()
        if self.perspective.curtain(self.match):
            raise IllegalActionError("curtain", f"Pass the screen to {side}, and lift the curtain.")
        raise IllegalActionError("other_side", f"{side} is to play, and not from this board.")

    def _own_decision(self) -> Decision:
        side = self.match.engine.awaited().side
        if self.match.seats[side] != HUMAN:
            raise IllegalActionError(
                "computer_to_play",
                f"The computer plays {side.title()}. Press Step, or take the side over.",
            )
        return self._visible_decision()

    def _act(self, action: object) -> None:
        engine = self.match.engine
        turn, side = engine.context.state.turn, engine.awaited().side
        engine.decide(action)
        # A new turn is never ended unseen, even if it has nothing to offer.
        while self.auto_end and (decision := engine.decision) and engine.context.state.turn == turn:
            if decision.side != side or decision.actions[0] not in (PASS, END_MOVES, END_TURN):
                break
            engine.decide(decision.actions[0])

    def _retract(self, text: str) -> Reply:
        decision = self._own_decision()
        taken = decision.taken() if isinstance(decision, SetupDecision) else ()
        if text not in taken:
            raise IllegalActionError("nothing_to_undo", "There is no such choice to take back.")
        self.match.retract(action := taken[taken.index(text)])
        if action.verb != "lay":
            return {}
        where = f"between {action.origin} and" if action.origin else "on"
        piece = f"{action.piece.split()[0]} {where} {action.target}"
        return {"notice": f"The {piece} is back in the tray."}

    def _step(self) -> None:
        decision = self.match.engine.decision
        if decision and self.match.seats[decision.side] == HUMAN:
            self._visible_decision()
        self.match.play(1, self.perspective.sides(self.match))

    def _undo(self) -> None:
        if not may_undo(self.match, self.perspective):
            by_choice = self.match.can_undo_unseen
            limit = "the other player's choices" if by_choice else "the last dice or card seen"
            raise IllegalActionError("nothing_to_undo", f"Undo stops at {limit}.")
        self.match.undo()

    def _restart(self, command: Command) -> None:
        """Whatever the command leaves out stays as it is."""
        match = self.match
        scenario = match.engine.config.scenario
        if key := command.get("battle"):
            scenario = builtin.scenario(key)
        if "maxPoints" in command:
            scenario = scenario.replace(max_points=command["maxPoints"])
        # The board names the players, and only here can a name lead back to a user's own bot.
        known = {seat_name(seat): seat for seat in match.seats.values()}
        names = checks.named(command.get("seats", {}), SIDES, "side")
        seats = {side: known.get(name, name) for side, name in names.items()}
        config = match.engine.config
        added = {m.name: m for m in config.modules if m not in config.scenario.modules}
        wanted = checks.sequence(command.get("modules", [*added]), "the modules")
        guests = [added.get(name, name) for name in wanted]
        match.restart(scenario, guests, match.seats | seats)
