"""A battle as it might be, for all that one side knows."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from bm_widget.core.chance import Chance
from bm_widget.engine.engine import Battle, Redraw
from bm_widget.engine.history import Moment
from bm_widget.engine.rng import draw, number_at
from bm_widget.rules.secrets import has_secrets, seen_by
from bm_widget.rules.setup.deployment import Deployment


def sample_of(battle: Battle, viewer: str, seed: int) -> Battle:
    """With new chance and secrets, and without the past, the script and the queued outcomes."""
    moment, table, draws = battle.moment(), battle.table, count()
    fresh = number_at(f"sample {seed}") >> 75

    def choose(options: Sequence[Any]) -> Any:
        return draw(Chance("secret", tuple(options)), f"{fresh} secret {next(draws)}")

    opening = moment.opening.shelved()
    opening.script = opening.script[: len(opening.script) - len(table.state.script)]
    start = Moment(moment.setup, fresh, None, opening, (), {})
    if not has_secrets(table):
        return Battle(start._replace(answers=moment.answers))
    if not table.state.step:
        notes = dict(seen_by(table, viewer).state.notes)
        for module in table.hooks.redraw_notes:
            notes[module.name] = module.redraw_notes(notes[module.name], choose)
        return Battle(start._replace(answers=(*moment.answers, Redraw(notes))))

    sample = Battle(start)
    for answer in moment.answers:
        step = sample.decision
        if isinstance(step, Deployment) and step.side != viewer:
            # Any of its units may be the one that lies face down there.
            answer = choose([a for a in step.actions if a.target == answer.target] or step.actions)
        sample.replay(answer)
    return sample
