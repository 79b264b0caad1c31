"""Train the expert from nothing, and write its weights. docs/training.md explains the method.

With the rl extra: python tools/train_expert.py
"""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from zipfile import BadZipFile

import cloudpickle
import joblib
import tomlkit
import training
from training.games import GAMES, joined, play_battle
from training.learner import Learner
from training.positions import worth_table

from bm_widget.core.package_data import DATA

# In these first rounds the rollouts are played by greedy, which is faster and at first as good.
QUICK_ROUNDS = 2


def train(learner: Learner, rounds: int, jobs: int, checkpoint: Path) -> None:
    battles = learner.battles
    with joblib.Parallel(jobs, batch_size=1) as parallel:
        while learner.rounds < rounds:
            value, scores = learner.value(), learner.scores()
            seeds = (f"{learner.seed} {learner.rounds} {battle}" for battle in range(battles))
            play, quick = joblib.delayed(play_battle), learner.rounds < QUICK_ROUNDS
            records = joined(parallel(play(seed, value, scores, quick) for seed in seeds))
            learner.learn(records)
            learner.save(checkpoint)
            won = f"won {records.wins.mean():.0%} against greedy"
            print(f"Round {learner.rounds}: {battles * len(GAMES)} games, {won}", flush=True)


def weights_text(learner: Learner) -> str:
    options = f"--seed {learner.seed} --rounds {learner.rounds} --battles {learner.battles}"
    made = tomlkit.dumps({"command": f"python tools/train_expert.py {options}"})
    worth = tomlkit.dumps({"worth": worth_table(learner.value())})
    scores = tomlkit.dumps({"scores": learner.scores()})
    return (
        f"# The weights of the expert. bots/expert/features.py explains the names.\n{made}"
        f"\n# For each life of a unit, and for destroying it.\n{worth}"
        f"\n# For each feature of a hex or an attack.\n{scores}"
    )


def read_options(arguments: list[str] | None) -> tuple[argparse.Namespace, Learner]:
    """The options, and the learner to go on from. Exits with a message if they do not fit."""
    parser = argparse.ArgumentParser(
        description="Train the expert.", formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--seed", type=int, default=0, help="the same seed gives the same weights")
    add("--rounds", type=int, default=40, help="how many in all, with those of a checkpoint")
    add("--battles", type=int, default=24, help="the random battles in a round")
    add("--jobs", type=int, default=-1, help="the processes to play in; -1 is one for each core")
    add("--dask", metavar="ADDRESS", help="play on the Dask cluster with this scheduler")
    add("--checkpoint", type=Path, default="build/expert.npz", help="resumed, if it exists")
    add("--output", type=Path, default=DATA / "expert.toml", help="where to write the weights")
    options = parser.parse_args(arguments)
    if min(options.battles, options.rounds) < 1:
        parser.error("--battles and --rounds must be at least 1.")
    if options.jobs == 0:
        parser.error("--jobs must be at least 1, or -1 for every core.")
    checkpoint = options.checkpoint
    if not checkpoint.exists():
        return options, Learner.new(options.seed, options.battles)
    try:
        learner = Learner.load(checkpoint)
    except (ValueError, EOFError, BadZipFile):
        parser.error(
            f"{checkpoint} is not a checkpoint, or was made with other features. "
            "Give another --checkpoint to start again."
        )
    same_run = (learner.seed, learner.battles) == (options.seed, options.battles)
    if not same_run or learner.rounds > options.rounds:
        parser.error(
            f"{checkpoint} has --seed {learner.seed} --battles {learner.battles}, and has reached "
            f"--rounds {learner.rounds}. Resume from those, or give another --checkpoint."
        )
    return options, learner


def main(arguments: list[str] | None = None) -> None:
    options, learner = read_options(arguments)
    for path in options.checkpoint, options.output:
        path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if options.dask:
            from distributed import Client

            cloudpickle.register_pickle_by_value(training)  # Workers have only the package.
            stack.enter_context(Client(options.dask))
            stack.enter_context(joblib.parallel_config("dask"))
        try:
            train(learner, options.rounds, options.jobs, options.checkpoint)
        except KeyboardInterrupt:
            sys.exit(
                "Stopped before writing the weights. "
                "Run the same command to go on from the last finished round."
            )
    options.output.write_text(weights_text(learner), encoding="utf-8")


if __name__ == "__main__":
    main()
