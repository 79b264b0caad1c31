"""A game's review, on every core."""

from collections import Counter

from bm_widget.game import Game
from bm_widget.match.hindsight import Hindsight, Task
from bm_widget.match.review import Review
from bm_widget.model import checks
from bm_widget.study.running import progress_bar, read_crew, spread, workers_for

# Each worker is sent the whole game, so it gets few and large shares.
SHARES_EACH = 2


def review(game: Game, n: int, n_jobs: int | None, progress: bool) -> Review:
    crew, game = read_crew(n_jobs, progress), game.copy()
    hindsight = Hindsight(game._battle, checks.whole_number(n, "n", 1, 100_000))
    workers = workers_for(hindsight.work // 4, crew.n_jobs)
    with progress_bar(hindsight.work, crew) as bar:
        for tasks in hindsight.tasks(portion=hindsight.games):
            count = len(tasks) if workers == 1 else SHARES_EACH * workers
            shares = [tasks[start::count] for start in range(count)]
            results = spread(_play_out, [(game, share) for share in shares], workers)
            played: dict[Task, Counter[str]] = {}
            for share, wins in zip(shares, results, strict=True):
                played |= dict(zip(share, wins, strict=True))
                bar.update(sum(len(task.games) for task in share))
            for task in tasks:
                hindsight.note(task, played[task])
    return Review(hindsight, lambda turn: _board_at(game, turn))


def _play_out(game: Game, tasks: list[Task]) -> list[Counter[str]]:
    return [*map(Hindsight(game._battle, 0).play_out, tasks)]


def _board_at(game: Game, turn: int) -> object:
    board = game.board()
    board.timeline = turn
    return board
