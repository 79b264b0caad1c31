"""The pupils who have joined a dice lab from their own browsers."""

import secrets
from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bm_widget.probability.sample import named_rolls
from bm_widget.storage.document import Document
from bm_widget.ui.lab.experiments import Attack, Experiment
from bm_widget.ui.lab.guess import read_guess
from bm_widget.ui.lab.history import RollHistory
from bm_widget.ui.lab.tally import batch_of, name_key
from bm_widget.ui.lab.view import MAX_TALLY_BUTTONS, question_text
from bm_widget.ui.network.page import PUPIL_PAGE
from bm_widget.ui.network.room import Guest, Room, read_name, to_json
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import CommandTable, Dispatcher, Handler, Message, Senders
from bm_widget.ui.protocol.guest_scenes import PupilView
from bm_widget.ui.protocol.replies import Reply

if TYPE_CHECKING:
    from bm_widget.ui.lab.widget import DiceLab

MAX_NAMES = 200
MAX_ROLLS_EACH = 1000  # For one setting of the dice.
_ROLLS_SHOWN = 60
_KEYS_KEPT = 2000  # For each name. A page never has so many commands unanswered.

_Command = TypeVar("_Command", bound=commands.PupilMessage)


class Asked(NamedTuple):
    dice: Experiment
    event: str


class Classroom(Room):
    """A pupil is sent the question and their own entries, and never an exact chance."""

    page = PUPIL_PAGE

    def __init__(self, lab: "DiceLab") -> None:
        self._lab = lab
        self._questions: dict[Asked, str] = {}  # Those that pages have shown, with their ids.
        self._browsers: dict[str, str] = {}  # By name: the browser that first gave it.
        self._keys_handled = defaultdict[str, deque[str]](lambda: deque(maxlen=_KEYS_KEPT))
        super().__init__(lab, lab._lock)

    def document(self) -> Document:
        return self._lab._document()

    def title(self, side: str | None) -> str:
        return "A link for pupils to send in their rolls"

    def history(self) -> Sequence[object]:
        tallies = (history.tally for history in self._lab._histories.values())
        firsts = (next((roll for roll in tally.rolls if roll[0]), None) for tally in tallies)
        return [*filter(None, firsts)]  # Only a roll with a name tells one class from another.

    @property
    def resumptions(self) -> int:
        return self._lab._resumptions

    def invite(self, sides: frozenset[str | None]) -> None:
        self._lab._observer = self.changed if sides else None

    def _state_for(self, guest: Guest) -> Mapping[str, str]:
        dice, event = asked = Asked(self._lab._dice(), self._lab._event())
        history = self._lab._histories.get(dice) or RollHistory()
        rolls = history.tally.rolls_of(guest.name) if guest.name else []
        guess = history.guesses.get(event, {}).get(guest.name)
        view: PupilView = {
            "id": self._questions.setdefault(asked, secrets.token_hex(4)),
            "question": question_text(dice, event),
            "isAttack": isinstance(dice, Attack),
            "outcomes": [*map(str, dice.exact.outcomes[:MAX_TALLY_BUTTONS])],
            "guess": "" if guess is None else f"{round(guess, 2):g}%",
            "rolls": [*map(str, rolls[-_ROLLS_SHOWN:])],
            "count": len(rolls),
        }
        return {"_view": to_json(view)}

    def _dispatch(self, guest: Guest, message: Message) -> Reply:
        dispatcher = Dispatcher(None)
        dispatcher.register(PUPIL_COMMANDS, _Pupil(self, guest))
        return dispatcher.dispatch(message)


class _Pupil(NamedTuple):
    room: Classroom
    guest: Guest

    def join(self, command: commands.JoinCommand) -> Reply:
        browsers = self.room._browsers
        if not (name := read_name(command["name"])):
            raise ValueError("Type your name first.")
        if name_key(name) not in browsers and len(browsers) >= MAX_NAMES:
            raise ValueError(f"This lab already has {MAX_NAMES} names, which is its limit.")
        if browsers.setdefault(name_key(name), command["browser"]) != command["browser"]:
            raise ValueError("Someone else has that name. Add an initial or a number.")
        self.guest.name = name
        self.room.changed()
        return {"accepted": True}

    def run_once(self, command: commands.PupilMessage, run: Callable[[Asked], None]) -> Reply:
        """A command is about the question that was on the pupil's screen."""
        if not self.guest.name:
            raise ValueError("Type your name first.")
        keys, questions = self.room._keys_handled[name_key(self.guest.name)], self.room._questions
        if command["key"][:40] not in keys:
            asked = next((each for each in questions if questions[each] == command["about"]), None)
            if not asked:  # The keys went with the last kernel, so it may have been counted.
                raise ValueError("The lab was restarted. If this is not listed, send it again.")
            run(asked)
            keys.append(command["key"][:40])
            self.room._lab._rolls_changed()
        return {"accepted": True}

    def guess(self, asked: Asked, command: commands.PupilEntryCommand) -> None:
        lab, name = self.room._lab, self.guest.name
        if (guess := read_guess(command["typed"])) is None:
            raise ValueError("Type a guess, such as 40%, 0.4 or 2/5.")
        if lab.guessing and lab._is_revealed():
            raise ValueError("The answer has been shown, so it is too late to guess.")
        guesses = lab._histories[asked.dice].guesses.setdefault(asked.event, {})
        guesses[next((each for each in guesses if name_key(each) == name_key(name)), name)] = guess

    def add_rolls(self, asked: Asked, command: commands.PupilEntryCommand) -> None:
        sample = asked.dice.exact.observe(command["typed"])
        tally = self.room._lab._histories[asked.dice].tally
        if len(sample) + len(tally.rolls_of(self.guest.name)) > MAX_ROLLS_EACH:
            raise ValueError(f"One pupil can send at most {MAX_ROLLS_EACH:,} rolls of these dice.")
        tally.add([(self.guest.name, outcome) for _, outcome in batch_of(named_rolls(sample))])

    def take_back(self, asked: Asked, command: object) -> None:
        self.room._lab._histories[asked.dice].tally.drop_last_of(self.guest.name)


def _handler(
    command_type: type[_Command], run: Callable[[_Pupil, Asked, _Command], None]
) -> Handler[_Pupil, _Command]:
    def run_once(pupil: _Pupil, command: _Command) -> Reply:
        return pupil.run_once(command, lambda asked: run(pupil, asked, command))

    return Handler(command_type, run_once, Senders.ANYONE)


PUPIL_COMMANDS = CommandTable[_Pupil](
    {
        "join": Handler(commands.JoinCommand, _Pupil.join, Senders.ANYONE),
        "guess": _handler(commands.PupilEntryCommand, _Pupil.guess),
        "rolls": _handler(commands.PupilEntryCommand, _Pupil.add_rolls),
        "take back": _handler(commands.TakeBackCommand, _Pupil.take_back),
    },
    refusals=(ValueError,),
)
