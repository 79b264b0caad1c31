"""Calling a module's hooks so that a forgotten `yield from` is an error, and not a silent fault.

A generator that is never run does nothing. So each call of a hook gets a referee of its own, which
lists the generators made with it, and none may be left unstarted when the hook ends.
"""

from collections.abc import Callable, Iterator
from functools import wraps
from inspect import GEN_CREATED, getgeneratorstate
from types import GeneratorType
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from bm_widget.core.chance import Chance
from bm_widget.rules.decisions import Decision, Procedure

if TYPE_CHECKING:
    from bm_widget.rules.context import RuleContext
    from bm_widget.rules.hooks import Module

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Tracker:
    """The part of a referee that lists those generators, each with the method that made it."""

    made_procedures: list[tuple[str, Procedure[Any]]]


def tracked(method: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Wrap a method that is passed a referee, so that the referee lists any generator returned."""

    @wraps(method)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        result = method(*arguments, **options)
        if isinstance(result, GeneratorType):
            for argument in (*arguments, *options.values()):
                if isinstance(argument, Tracker):
                    argument.made_procedures.append((method.__name__, result))
        return result

    return call


def with_checked_items(hook: Callable[..., Iterator[Result]]) -> Callable[..., Iterator[Result]]:
    """Wrap a hook that yields items, such as `status_lines`, to refuse a generator as an item."""

    @wraps(hook)
    def items(module: "Module", *arguments: Any, **options: Any) -> Iterator[Result]:
        for item in hook(module, *arguments, **options):
            if isinstance(item, GeneratorType):
                raise _wrong_yield(module, hook.__name__, item)
            yield item

    return items


def call_hook(
    context: "RuleContext", module: "Module", hook: str, *arguments: Any
) -> Procedure[Any]:
    """Call a hook that is given `play`, and pass on each decision and chance that it yields."""
    play = context.make_referee(context, hook, arguments)
    try:
        result = getattr(module, hook)(play, *arguments)
    except (AttributeError, TypeError):  # As when a generator is used in place of its result.
        _refuse_unstarted(play, module, hook)
        raise
    if isinstance(result, GeneratorType):
        steps, answer = result, None
        while True:  # As `yield from steps`, but it checks each thing that is yielded.
            try:
                request = steps.send(answer)
            except StopIteration as end:
                result = end.value
                break
            except (AttributeError, TypeError):
                _refuse_unstarted(play, module, hook)
                raise
            if not isinstance(request, (Decision, Chance)):
                raise _wrong_yield(module, hook, request)
            answer = yield request
    elif result and hook not in ("cancels_card", "cancels_turn"):
        _refuse_unstarted(play, module, hook)
        advice = "Yield a kit.Chance, call a procedure with `yield from`, or return nothing."
        raise _mistake(module, hook, f"returned {result!r:.60}", advice)
    if play.made_procedures:
        _refuse_unstarted(play, module, hook)
    return result


def _refuse_unstarted(play: Tracker, module: "Module", hook: str) -> None:
    for name, procedure in play.made_procedures:
        if getgeneratorstate(procedure) == GEN_CREATED:
            advice = "Put `yield from` before that call, or it does nothing."
            raise _mistake(module, hook, f"called {name}(...) and never ran it", advice)


def _wrong_yield(module: "Module", hook: str, value: object) -> TypeError:
    if isinstance(value, GeneratorType):
        return _mistake(module, hook, "yielded a generator", "Write `yield from`, not `yield`.")
    advice = "Yield a kit.Chance, or call a procedure such as play.ask with `yield from`."
    return _mistake(module, hook, f"yielded {value!r:.60}", advice)


def _mistake(module: "Module", hook: str, what: str, advice: str) -> TypeError:
    return TypeError(f"The module {module.name!r} {what}, in {hook}. {advice}")
