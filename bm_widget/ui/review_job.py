"""A review for the board. It is computed in small parts, so that the kernel stays responsive."""

from itertools import chain, islice

from bm_widget.analysis.review import METHOD, NO_SWING, SWING_KEY, Review, Swing, chart_of
from bm_widget.analysis.rollouts import RolloutAnalysis
from bm_widget.reports.charts import chart_shape
from bm_widget.session.match import Match
from bm_widget.ui.protocol import replies

GAMES = 48  # Played from each turn.
GAMES_PER_TASK = 4
TASKS_AT_A_TIME = 10


class ReviewJob:
    def __init__(self, match: Match) -> None:
        self._subject = match, match.revision
        self._rollouts = RolloutAnalysis(match.engine, GAMES)
        self._tasks = chain.from_iterable(self._rollouts.tasks(GAMES_PER_TASK))
        self._played = 0

    def is_about(self, match: Match) -> bool:
        return self._subject == (match, match.revision)

    def advance(self) -> replies.Review:
        """Play a few more games, and return the review as it stands."""
        rollouts, done = self._rollouts, True
        for task in islice(self._tasks, TASKS_AT_A_TIME):
            rollouts.note(task, rollouts.play_out(task))
            self._played, done = self._played + len(task.games), False
        review = Review(rollouts)
        swings = review.swings if done else []
        games = rollouts.games_so_far
        method = METHOD.format(games) if games else ""
        return {
            "progress": 1 if done else min(0.99, round(self._played / rollouts.work, 2)),
            "chart": chart_shape(chart_of(review, swings)) if games else None,
            "status": "" if done else _status(games),
            "key": SWING_KEY.format(rollouts.fresh_games) if swings else "",
            "note": f"{NO_SWING} {method}" if done and not swings else method,
            "swings": [
                {
                    "turn": each.turn,
                    "side": each.side,
                    "heading": _heading(each, rollouts.names[each.side]),
                    "text": each.text,
                }
                for each in swings
            ],
        }


def _status(games: int) -> str:
    if not games:
        return "Working: playing the battle out again from each turn…"
    if games < GAMES:
        return f"Working: the chart is provisional, with {games} of {GAMES} games a turn so far…"
    return "Working: the chart is finished, and the turns that may be swings are being measured…"


def _heading(swing: Swing, side_name: str) -> str:
    cause = "a decision" if swing.cause == "decision" else f"the {swing.cause}"
    return f"About {swing.change.value:+.0%} to {side_name}, by {cause}."
