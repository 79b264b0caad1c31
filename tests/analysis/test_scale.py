"""Studies on other processes, with a bot and a module that exist only in the user's session."""

import os
import signal
import subprocess
import sys

import pytest

# Run as a script, so that these live in __main__ as they do in a notebook.
CELL = """
import os, random, joblib
import bm_widget as bm

class LastStand(bm.Module):
    def defense_bonus(self, fight):
        return 1 if fight.defender.lives == 1 else 0

def berserk(view, actions):
    blows = [action for action in actions if action.verb == "attack"]
    return random.Random(view.turn).choice(blows) if blows else view.choice(actions)

house = bm.Rules().replace(units={"trolls": {"side": "chaos", "combat": 5}}, deck={"trolls": 9})
field = bm.Scenario({"c7": "lord knights", "c8": "archers", "d7": "trolls", "d8": "orcs"})
rules = dict(rules=house, modules=[LastStand(), "ruin_guards"])
begun = bm.Game(field, seed=1, **rules)

def results(**options):
    metrics = {"process": lambda game: os.getpid()}
    options |= dict(n=40, seed=5, chaos=berserk, metrics=metrics)
    studies = [bm.simulate(field, **rules, **options), bm.simulate(begun, **options)]
    elsewhere = os.getpid() not in set(studies[0].to_pandas().process)
    return elsewhere, [
        [s.to_pandas().drop(columns="process").to_csv(), dict(s.by_kind), dict(s.falls)]
        for s in studies
    ]

_, alone = results(n_jobs=1)
"""


def run(code):
    done = subprocess.run([sys.executable, "-c", CELL + code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_any_number_of_workers_gives_the_same_study():
    code = """
print(results(n_jobs=2) == results(n_jobs=3) == (True, alone))
with joblib.parallel_config(n_jobs=2):
    print(results() == (True, alone))

def brittle(view, actions):
    return actions[-1] if view.turn < 12 else 1 / 0

numbers = set()
for n_jobs in (1, 2):
    try:
        bm.simulate(field, 200, seed=0, chaos=brittle, n_jobs=n_jobs, **rules)
    except bm.StudyError as error:
        numbers.add((error.number, error.replay().turn))
print(len(numbers))
"""
    assert run(code).split() == ["True", "True", "1"]


def test_a_dask_cluster_gives_the_same_study():
    code = """
from dask.distributed import Client
with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
    with joblib.parallel_config(backend="dask"):
        print(results() == (True, alone))
"""
    assert run(code).split() == ["True"]


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a process group.")
def test_an_interrupt_reaches_the_workers_too_and_loses_no_finished_game():
    code = """
import signal, tqdm.auto
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would ignore it.
tqdm.auto.tqdm.update = lambda bar, games: print("progress", flush=True)
cut = bm.simulate(field, 10**6, seed=0, n_jobs=2, **rules)
again = bm.simulate(field, cut.n, seed=0, n_jobs=2, **rules)
print("kept", cut.interrupted and cut.to_pandas().equals(again.to_pandas()))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", CELL + code], start_new_session=True, **pipes
    ) as job:
        for _ in range(3):
            job.stdout.readline()
        os.killpg(job.pid, signal.SIGINT)  # As Jupyter's stop button does.
        out, errors = job.communicate(timeout=120)
    assert "kept True" in out, errors


def test_a_dask_cluster_with_no_worker_yet_is_waited_for_but_not_for_ever():
    code = """
import threading
from dask.distributed import Client
from bm_widget.analysis import workers
with Client(n_workers=0, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as client:
    with joblib.parallel_config(backend="dask", wait_for_workers_timeout=0.2):
        workers.CLUSTER_WAIT = 0
        try:
            results()
        except TimeoutError as error:
            print(error)
        workers.CLUSTER_WAIT = 300
        threading.Timer(1, client.cluster.scale, [1]).start()
        print(results() == (True, alone))
"""
    refusal, waiting, same = run(code).splitlines()
    assert "The cluster has no worker" in refusal
    assert "Waiting" in waiting
    assert same == "True"
