"""A position or a played game as Python: a cell, or a pytest test."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from textwrap import indent
from typing import Any, NamedTuple
from unicodedata import normalize

from bm_widget.bots import BOTS
from bm_widget.core.actions import END_TURN, Action
from bm_widget.core.chance import Chance
from bm_widget.core.events import CardTurned, TurnBegun
from bm_widget.core.hexes import distance
from bm_widget.core.maps import Map, steps_nearer
from bm_widget.core.ruleset import RulesData, changes_of, rules_of
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.typed import plain
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import Snapshot
from bm_widget.engine.rng import SOURCES, draw, rng_key
from bm_widget.io import builtin
from bm_widget.io.python_literals import Call, Name, source
from bm_widget.io.toml_files import scenario_data
from bm_widget.modules.registry import options_of
from bm_widget.rules.context import GameConfig
from bm_widget.rules.hooks import Module
from bm_widget.rules.units.cannon import Placement
from bm_widget.rules.victory import who_resigned

IMPORT = "import bm_widget as bm\n\n"


class Script(str):
    """Code, which displays as itself."""

    def __repr__(self) -> str:
        return str(self)


class Draw(NamedTuple):
    """The outcome of one chance."""

    source: str
    outcome: Any
    by_seed: bool  # Whether the seed would give it anyway.
    of_dice: bool


class ScriptStep(NamedTuple):
    """An action (None for the start), the draws before the next action, and the turn's heading."""

    action: Action | None
    draws: list[Draw]
    heading: str = ""
    path: tuple[str, ...] | None = None  # The tiles laid, if it is a whole shot.


def scenario_script(scenario: ScenarioData) -> Script:
    lines = [*_module_reminders(scenario.modules), *_scenario_lines(scenario)]
    return Script(IMPORT + "\n".join([*lines, ""]))


def game_script(engine: Engine, seats: Mapping[str, str], test: bool | str) -> Script:
    first, *steps = _steps(engine)
    lines = [*_beginning(engine, first)]
    heading = ""
    for step in _with_whole_shots(steps, engine):
        if step.heading != heading:
            lines += ["", f"# {_one_line(heading := step.heading)}"]
        lines += _calls(step, engine.config.scenario.map)
    if loser := who_resigned(engine.context):
        lines.append(source(Call("game.resign", (loser,))))
    if not test:
        bots = [f'game.seats["{s}"] = "{seat}"' for s, seat in seats.items() if seat in BOTS]
        return Script(IMPORT + "\n".join([*lines, "", *bots, "game\n"]))
    name = _test_name(test if isinstance(test, str) else "")
    body = "\n".join([*lines, "", *_assertions(engine)])
    return Script(f"{IMPORT}\ndef {name}():\n{indent(body, '    ')}\n")


def _test_name(title: str) -> str:
    """Python reads a name in this normal form, in which "χ²" is "χ2"."""
    letters = normalize("NFKC", normalize("NFKC", title).lower())
    words = "".join(c if f"a{c}".isidentifier() else " " for c in letters).replace("_", " ").split()
    return "test_" + ("_".join(words).removeprefix("test_") or "battle")


def _assignment(name: str, value: object) -> str:
    return f"{name} = {source(value, lead=len(name) + 3)}"


def _one_line(text: str) -> str:
    """A name with a line break in it must not turn the rest of a comment into code."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _scenario_lines(scenario: ScenarioData) -> Iterator[str]:
    if scenario.rules != RulesData():
        yield _rules_line(scenario.rules)
    yield _assignment("scenario", _scenario_call(scenario))


def _scenario_call(scenario: ScenarioData) -> Call:
    data = scenario_data(scenario)
    if "map" in data:
        rows = Call('"\\n".join', (data["map"].splitlines(),))
        data["map"] = Call("bm.Map", (rows,))
    if "modules" in data:
        data["modules"] = scenario.modules
    if "rules" in data:
        data["rules"] = Name("rules")
    if "units" in data:
        data["units"] = {hex: _unit_call(unit) for hex, unit in data["units"].items()}
    return Call("bm.Scenario", (), data)


def _unit_call(unit: str | dict[str, Any]) -> str | Call:
    return unit if isinstance(unit, str) else Call("bm.Unit", (unit.pop("kind"),), unit)


def _module_reminders(modules: tuple[Module, ...]) -> Iterator[str]:
    for module in modules:
        if options_of(module) is None:
            more = ": fill in its arguments" if vars(module) and not is_dataclass(module) else ""
            yield f"# This needs your own module, {_one_line(type(module).__name__)}{more}."


def _rules_line(rules: RulesData) -> str:
    changes = changes_of(rules)
    return _assignment("rules", Call("bm.Rules().replace" if changes else "bm.Rules", (), changes))


def _beginning(engine: Engine, first: ScriptStep) -> Iterator[str]:
    config = engine.config
    yield from _module_reminders(config.modules)
    key = next((key for key in builtin.scenarios() if builtin.scenario(key) == config.scenario), "")
    if not key:
        yield from _scenario_lines(config.scenario)
    given: dict[str, Any] = {"seed": engine.seed}
    if added := [module for module in config.modules if module not in config.scenario.modules]:
        given["modules"] = added
    if (rules := rules_of(config.ruleset)) != config.scenario.rules:
        yield _rules_line(rules)
        given["rules"] = Name("rules")
    cards = engine.records()[0][0].script
    if cards != config.scenario.cards and not config.hooks.take_turn:
        given["cards"] = cards
    if forced := _to_force(first.draws):
        given["force"] = forced
    yield _assignment("game", Call("bm.Game", (key or Name("scenario"),), given))


def _steps(engine: Engine) -> list[ScriptStep]:
    """Each turn is replayed, to learn which decision or chance each of its answers was for."""
    steps, forcible = [ScriptStep(None, [])], _forcible(engine.config)
    notes = None  # As the last turn's replay left them.
    for count, (opening, answers) in enumerate(engine.records()):
        if notes is not None and not opening.outcome and notes != plain(opening.notes):
            raise _not_replayable(opening.turn, "It would not leave the modules as it did.")
        turn = Engine(Snapshot(engine.config, engine.seed, None, opening, (), {}))
        for index, answer in enumerate(answers):
            if chance := turn.chance:
                by_seed = draw(chance, rng_key(engine.seed, count, index)) == answer
                # Forcing a roll that leaves two kinds of face open would draw those afresh.
                is_settled = chance.parts and sum(p not in forcible for p in chance.parts) <= 1
                of_dice = bool(is_settled) or chance.source in ("skulls", "shields")
                for name, outcome in _by_source(chance, answer):
                    if name in forcible:
                        steps[-1].draws.append(Draw(name, outcome, by_seed, of_dice))
            else:
                begun = (e for e in turn.context.events if isinstance(e, CardTurned | TurnBegun))
                steps.append(ScriptStep(answer, [], str(next(begun, "Setting up."))))
            try:
                turn.replay(answer)
            except ValueError as error:
                raise _not_replayable(opening.turn + 1, error) from None
        notes = plain(turn.context.state.notes)
    return steps


def _not_replayable(turn: int, cause: object) -> ValueError:
    return ValueError(
        f"Turn {turn} cannot be played again by today's rules. {cause} "
        "game.position.to_python() gives the board as it stands."
    )


def _with_whole_shots(steps: list[ScriptStep], engine: Engine) -> list[ScriptStep]:
    """A shot and its placements become one step, unless the ball is still in the air."""
    unfinished = isinstance(engine.decision, Placement)
    verbs = [step.action and step.action.verb for step in steps]
    last = len(verbs) - 1 - verbs[::-1].index("fire") if unfinished else len(steps)
    joined: list[ScriptStep] = []
    for step, verb in zip(steps[:last], verbs, strict=False):
        if step.action and verb == "place" and joined and joined[-1].path is not None:
            shot = joined.pop()
            path = (*(shot.path or ()), step.action.target)
            joined.append(shot._replace(draws=shot.draws + step.draws, path=path))
        else:
            joined.append(step._replace(path=()) if verb == "fire" else step)
    return joined + steps[last:]


def _forcible(config: GameConfig) -> set[str]:
    return {*SOURCES, *(name for module in config.modules for name in module.chance_sources)}


def _by_source(chance: Chance, outcome: Any) -> Iterator[tuple[str, Any]]:
    if chance.parts:
        return zip(chance.parts, outcome, strict=True)
    return iter([(chance.source, chance.naming(outcome) if chance.naming else outcome)])


def _to_force(draws: list[Draw]) -> dict[str, list[Any]]:
    """Forced outcomes are used in order, so a source is forced in all its draws or in none."""
    forced = dict.fromkeys(each.source for each in draws if not each.by_seed)
    return {name: [each.outcome for each in draws if each.source == name] for name in forced}


def _calls(step: ScriptStep, map: Map) -> Iterator[str]:
    assert step.action
    action, draws = step.action, step.draws
    dice: dict[str, Any] = {}
    if action.verb == "attack":
        # The dice are always spelt out, so that a reader sees what happened.
        while draws and draws[0].of_dice and draws[0].source not in dice:
            dice[draws[0].source], draws = draws[0].outcome, draws[1:]
    if step.path is not None and distance(action.origin, action.target) > 1:
        path = [action.origin, *step.path]
        while distance(path[-1], action.target) > 1:  # The ball never came this far.
            path.append(steps_nearer(map, path[-1], action.target)[0])
        dice = {"path": path[1:], "tiles": [d.outcome for d in draws if d.source == "tiles"]}
        draws = [each for each in draws if each.source != "tiles"]
    if forced := _to_force(draws):
        yield source(Call("game.force", (), forced))
    if action.verb in ("move", "attack") or step.path is not None:
        yield source(Call(f"game.{action.verb}", (action.origin, action.target), dice))
    elif action.verb == "deploy":
        yield source(Call("game.deploy", (action.piece, action.target)))
    else:
        yield "game.end_turn()" if action == END_TURN else source(Call("game.act", (action,)))


def _assertions(engine: Engine) -> Iterator[str]:
    state = engine.context.state
    if state.outcome:
        winner = state.outcome.winner
        yield f"assert game.outcome.winner {'==' if winner else 'is'} {source(winner)}"
    else:
        side = engine.require_decision().side
        yield f"assert [game.turn, game.to_act] == {source([state.turn, side])}"
    units = {unit.hex: [unit.kind, unit.lives] for unit in state.units.values()}
    check = "assert {unit.hex: [unit.kind, unit.lives] for unit in game.units} == "
    yield check + source(units, lead=len(check))
