"""The dispatcher: it checks a command's type and its sender, and then calls its handler.

It knows nothing of widgets, so any transport that carries JSON can use it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, get_args, get_origin

import cattrs
from cattrs.strategies import configure_union_passthrough

from bm_widget.core import checks
from bm_widget.core.errors import IllegalActionError, OverwriteError, ScenarioError
from bm_widget.ui.protocol.replies import Reply

Message = Mapping[str, Any]  # A command as it arrived, not yet checked.
Target = TypeVar("Target")
Command = TypeVar("Command")


class CommandError(ValueError):
    """A message that is no command, or whose values have the wrong types."""


class Senders(Enum):
    """The two rules that depend only on whether the sender plays one side."""

    ANYONE = "anyone"
    NO_SIDE = "only a sender that is not tied to a side"


class Handler(NamedTuple, Generic[Target, Command]):
    """One row of a command table."""

    command_type: type[Command]
    run: Callable[[Target, Command], Reply | None]
    # Who may send the command. A function refuses by raising an IllegalActionError.
    rule: Senders | Callable[[Target, Command], object]


@dataclass(frozen=True)
class CommandTable(Generic[Target]):
    """The handlers, by name, of the commands that act on one kind of target."""

    handlers: Mapping[str, Handler[Target, Any]]
    # The errors that mean bad input. They are shown as refusals, and not as failures.
    refusals: tuple[type[Exception], ...] = ()
    # Refuses a command that was made on an out-of-date picture of the target.
    check_is_fresh: Callable[[Target, Message], None] | None = None
    # Refuses a command, by its name, that this target's sender may not send at all.
    check_is_allowed: Callable[[Target, str], None] | None = None

    def forbidden_to(self, side: str | None) -> list[str]:
        """The commands that a sender with this side may never send."""
        return [name for name, row in self.handlers.items() if side and row.rule is Senders.NO_SIDE]


class Dispatcher:
    """Runs the commands of one sender, which plays only `side` unless that is None."""

    def __init__(self, side: str | None) -> None:
        self._side = side
        # The browser sends "ping" to find out whether the kernel is there.
        self._routes: dict[str, Callable[[Message], Reply]] = {"ping": lambda message: {}}

    def register(self, table: CommandTable[Target], target: Target) -> None:
        self._routes |= dict.fromkeys(table.handlers, partial(self._run, table, target))

    def dispatch(self, message: Message) -> Reply:
        """Run a command and return its reply. If this raises, send `reply_to_error` instead."""
        name = message.get("type")
        if not isinstance(name, str) or name not in self._routes:
            raise CommandError(f"There is no command {name!r:.60} here.")
        return self._routes[name](message)

    def _run(self, table: CommandTable[Target], target: Target, message: Message) -> Reply:
        command_type, run, rule = table.handlers[message["type"]]
        if self._side and rule is Senders.NO_SIDE:
            raise IllegalActionError(
                "one_side",
                "This board plays only one side, and that affects both sides. "
                "Do it from the game's main board, or in Python.",
            )
        if table.check_is_allowed:
            table.check_is_allowed(target, message["type"])
        if table.check_is_fresh:
            table.check_is_fresh(target, message)
        try:
            command = _validated(message, command_type)
            if callable(rule):
                rule(target, command)
            return run(target, command) or {}
        except table.refusals as error:
            return {"refusal": str(error)}


def reply_to_error(error: Exception) -> Reply:
    """A `refusal` is the user's mistake, and an `error` is a failure of some code."""
    if isinstance(error, ScenarioError):
        return {"refusal": " ".join(fault.partition(": ")[2] or fault for fault in error.faults)}
    text = " ".join([str(error), *getattr(error, "__notes__", ())])
    if isinstance(error, IllegalActionError | OverwriteError):
        return {"refusal": text}
    return {"error": f"{type(error).__name__}: {text}"}


def _validated(message: Message, command_type: type[Command]) -> Command:
    try:
        return _CONVERTER.structure(message, command_type)
    except cattrs.BaseValidationError as error:
        faults = "; ".join(cattrs.transform_error(error, "command", _describe))
        raise CommandError(f"The command {message['type']!r} is malformed: {faults}.") from None


def _describe(error: BaseException, expected: type | None) -> str:
    return "a value is missing" if isinstance(error, KeyError) else str(error).rstrip(".")


def _is_list(hint: Any) -> bool:
    return get_origin(hint) is list


def _strict_converter() -> cattrs.Converter:
    """By default, cattrs would turn 3 into "3", and "abc" into a list of three letters."""
    converter = cattrs.Converter()
    converter.register_structure_hook(str, lambda value, _: checks.text(value, ""))
    converter.register_structure_hook(int, lambda value, _: checks.whole_number(value, "", None))
    converter.register_structure_hook(bool, lambda value, _: checks.flag(value, ""))
    converter.register_structure_hook_func(
        _is_list,
        lambda value, hint: [
            converter.structure(item, *get_args(hint)) for item in checks.sequence(value, "")
        ],
    )
    configure_union_passthrough(str | int | float | bool | None, converter)
    return converter


_CONVERTER = _strict_converter()
