"""Samples: copies of a battle in which whatever one side cannot know is drawn again."""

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
    """A copy with a new seed and new secrets, and with no past, script or queued outcomes."""
    snapshot, context, draws = engine.snapshot(), engine.context, count()
    new_seed = number_at(f"sample {seed}") >> 75

    def choose(options: Sequence[Any]) -> Any:
        return draw(Chance("secret", tuple(options)), f"{new_seed} secret {next(draws)}")

    opening = snapshot.opening.compact_copy()
    opening.script = opening.script[: len(opening.script) - len(context.state.script)]
    start = Snapshot(snapshot.config, new_seed, None, opening, (), {})
    if not has_secrets(context):
        return Engine(start._replace(answers=snapshot.answers))
    if not context.state.step:
        notes = dict(seen_by(context, viewer).state.notes)
        for module in context.hooks.redraw_notes:
            notes[module.name] = module.redraw_notes(notes[module.name], choose)
        return Engine(start._replace(answers=(*snapshot.answers, Redraw(notes))))

    sample = Engine(start)
    for answer in snapshot.answers:
        decision = sample.decision
        if isinstance(decision, Deployment) and decision.side != viewer:
            # Any of its units may be the one that lies face down there.
            same_hex = [action for action in decision.actions if action.target == answer.target]
            answer = choose(same_hex or decision.actions)
        sample.replay(answer)
    return sample
