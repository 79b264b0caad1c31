"""A review for the board. It is computed in small parts, so that the kernel stays responsive."""

from itertools import chain, islice

from bm_widget.analysis import REVIEW_N
from bm_widget.analysis.review import NO_SWING, SWING_KEY, Review, chart_of, method_of, text_of
from bm_widget.analysis.rollouts import Rollouts
from bm_widget.analysis.swings import Swing, SwingSearch
from bm_widget.reports.charts import chart_shape
from bm_widget.session.match import Match
from bm_widget.ui.protocol import replies

TASKS_AT_A_TIME = 10
_STATUS = {
    "survey": "Working: playing the battle out again from each turn…",
    "search": "Working: the chart is provisional, and more games are played where it moves…",
    "measure": "Working: the chart is provisional, and the likely swings are being measured…",
}


class ReviewJob:
    def __init__(self, match: Match) -> None:
        self._subject = match, match.revision
        self._search = SwingSearch(Rollouts(match.engine), REVIEW_N)
        self._tasks = chain.from_iterable(self._search.rounds())
        self._reply: replies.Review | None = None

    def is_about(self, match: Match) -> bool:
        return self._subject == (match, match.revision)

    def advance(self) -> replies.Review:
        """Play a few more games, and return the review as it stands."""
        search, stage, done = self._search, self._search.stage, True
        for task in islice(self._tasks, TASKS_AT_A_TIME):
            search.note(task, search.rollouts.play_out(task))
            done = False
        if done:
            return _findings(search, done)
        # A chart takes as long to work out as several games, so it is drawn once for each stage.
        if not self._reply or search.stage != stage:
            self._reply = _findings(search, done)
        self._reply["progress"] = max(self._reply["progress"], round(search.progress, 2))
        return self._reply.copy()


def _findings(search: SwingSearch, done: bool) -> replies.Review:
    review, is_drawn = Review(search), search.stage != "survey"
    swings = review.swings if done else []
    method = method_of(review) if is_drawn else ""
    return {
        "progress": 1 if done else round(search.progress, 2),
        "chart": chart_shape(chart_of(review)) if is_drawn else None,
        "status": "" if done else _STATUS[search.stage],
        "key": SWING_KEY.format(search.fresh_games) if swings else "",
        "note": f"{NO_SWING} {method}" if done and not swings else method,
        "swings": [
            {
                "turn": each.turn,
                "side": each.side,
                "heading": _heading(each, search.rollouts.names[each.side]),
                "text": text_of(each, review),
            }
            for each in swings
        ],
    }


def _heading(swing: Swing, side_name: str) -> str:
    cause = "a decision" if swing.cause == "decision" else f"the {swing.cause}"
    return f"About {swing.change.value:+.0%} to {side_name}, by {cause}."
