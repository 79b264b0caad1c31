"""A battle as it might be, for all that one side knows."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from bm_widget.core.chance import Chance
from bm_widget.engine.engine import Engine, Redraw
from bm_widget.engine.history import Snapshot
from bm_widget.engine.rng import draw, number_at
from bm_widget.rules.secrets import has_secrets, seen_by
from bm_widget.rules.setup.deployment import Deployment


def sample_of(engine: Engine, viewer: str, seed: int) -> Engine:
    """With new chance and secrets, and without the past, the script and the queued outcomes."""
    snapshot, context, draws = engine.snapshot(), engine.context, count()
    fresh = number_at(f"sample {seed}") >> 75

    def choose(options: Sequence[Any]) -> Any:
        return draw(Chance("secret", tuple(options)), f"{fresh} secret {next(draws)}")

    opening = snapshot.opening.snapshot()
    opening.script = opening.script[: len(opening.script) - len(context.state.script)]
    start = Snapshot(snapshot.config, fresh, None, opening, (), {})
    if not has_secrets(context):
        return Engine(start._replace(answers=snapshot.answers))
    if not context.state.step:
        notes = dict(seen_by(context, viewer).state.notes)
        for module in context.hooks.redraw_notes:
            notes[module.name] = module.redraw_notes(notes[module.name], choose)
        return Engine(start._replace(answers=(*snapshot.answers, Redraw(notes))))

    sample = Engine(start)
    for answer in snapshot.answers:
        step = sample.decision
        if isinstance(step, Deployment) and step.side != viewer:
            # Any of its units may be the one that lies face down there.
            answer = choose([a for a in step.actions if a.target == answer.target] or step.actions)
        sample.replay(answer)
    return sample
