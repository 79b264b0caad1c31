"""Whatever the user's code is, workers give the rows that `n_jobs=1` gives."""

import importlib
import itertools
import os
import random
import subprocess
import sys
import textwrap
import threading
import warnings

import joblib
import numpy as np
import pytest

import bm_widget as bm

DUEL = bm.Scenario({"c7": "imperial knights", "d7": "orcs"}, turn_limit=12)
PROCESS = {"process": lambda game: os.getpid()}


def table(n_jobs=2, n=16, **options):
    return bm.simulate(DUEL, n, seed=0, n_jobs=n_jobs, **options).to_pandas()


def from_workers(metrics=(), **options):
    """The table, having checked that no game was played in this process."""
    with warnings.catch_warnings(action="error"):
        rows = table(metrics=PROCESS | dict(metrics), **options)
    assert os.getpid() not in set(rows.process)
    return rows.drop(columns="process")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a Python file, and imports or reloads it."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    names = set()

    def write(name, code, load=True):
        path = tmp_path / f"{name.replace('.', '/')}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(textwrap.dedent(code))
        importlib.invalidate_caches()
        names.update({name, name.partition(".")[0]})
        if load and name in sys.modules:
            return importlib.reload(sys.modules[name])
        return importlib.import_module(name) if load else None

    yield write
    for name in names:
        sys.modules.pop(name, None)


DECREE = """
import bm_widget as bm
class Decree(bm.Module):
    def victory(self, view):
        return bm.Outcome({!r}) if view.turn else None
"""


def test_a_reloaded_bot_module_and_metric_are_the_ones_that_play(write):
    for side, index in [("imperial", 0), ("chaos", -1)]:
        mine = write(
            "mine",
            DECREE.format(side)
            + f"def bot(view, actions): return actions[{index}]\n"
            + f"def metric(game): return {index}\n",
        )
        assert set(from_workers(modules=[mine.Decree()]).winner) == {side}
        assert set(from_workers({"mine": mine.metric}).mine) == {index}
        assert from_workers(chaos=mine.bot).equals(table(1, chaos=mine.bot))


def test_a_review_plays_the_reloaded_module(write):
    for side in ("imperial", "chaos"):
        mine = write("mine", DECREE.format(side).replace("view.turn", "view.turn > 1"))
        game = bm.Game(DUEL.add("a8", "archers").add("k8", "goblins"), modules=[mine.Decree()])
        game.play()
        assert game.review(4, n_jobs=2).chance(side, 1).value > 0.9


@pytest.mark.parametrize(
    "code",
    [
        "import helper\ndef metric(game): return helper.number()",
        "from helper import number\ndef metric(game): return number()",
        "from helper import remembered\ndef metric(game): return remembered()",
        "import folder.inner\ndef metric(game): return folder.inner.helper.number()",
    ],
)
def test_so_is_what_they_import_and_call(write, code):
    for number in (1, 2):
        write(
            "helper",
            f"""
            import functools
            def number(): return {number}
            @functools.cache
            def remembered(): return {number}
            """,
        )
        write("folder.inner", "import helper, folder")
        assert set(from_workers({"mine": write("mine", code).metric}).mine) == {number}


def test_the_code_in_memory_counts_and_not_the_file(write):
    mine = write("mine", "LEVEL = 1\ndef metric(game): return LEVEL")
    write("mine", "LEVEL = 2\ndef metric(game): return LEVEL", load=False)
    assert set(from_workers({"mine": mine.metric}).mine) == {1}
    mine.LEVEL = 3
    assert set(from_workers({"mine": mine.metric}).mine) == {3}


@pytest.mark.parametrize(
    "line", ["import helper", "import importlib; helper = importlib.import_module('helper')"]
)
def test_an_import_inside_a_function_is_played_here(write, line):
    mine = write("mine", f"def metric(game):\n    {line}\n    return helper.LEVEL")
    for level in (1, 2):
        write("helper", f"LEVEL = {level}")
        with pytest.warns(UserWarning, match="metric imports .* top of the file"):
            assert set(table(metrics={"mine": mine.metric}).mine) == {level}


def test_autoreload_reaches_the_workers_even_when_it_removes_a_hook(tmp_path):
    script = f"""
import os, pathlib
from IPython import InteractiveShell
shell, file = InteractiveShell(), pathlib.Path("mine.py")
def cell(code):
    shell.run_cell(code).raise_error()
file.write_text({DECREE.format("chaos")!r})
cell("%load_ext autoreload\\n%autoreload 2\\nimport sys; sys.path.insert(0, '')")
cell("import bm_widget as bm, mine; decree = mine.Decree()")
study = "print(bm.simulate(n=8, seed=0, modules=[decree], max_turns=2, n_jobs=2).wins['chaos'])"
cell(study)
file.write_text({DECREE.format("chaos").replace("victory", "_unused")!r})
os.utime(file, (2e9, 2e9))
cell(study)
"""
    environment = os.environ | {"IPYTHONDIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == ["8", "0"], done.stderr


def own_generator():
    chance = random.Random(0)
    return {"chaos": lambda view, actions: chance.choice(actions)}


def shared_generator():
    random.seed(0)
    return {"chaos": lambda view, actions: random.choice(actions)}


def numpys_generator():
    np.random.seed(0)
    return {"metrics": {"noise": lambda game: np.random.random()}}


def counting_metric():
    count = itertools.count()
    return {"metrics": {"count": lambda game: next(count)}}


def counting_module():
    class Tiring(bm.Module):
        blows = 0

        def after_attack(self, play, blow):
            Tiring.blows += 1

        def attack_bonus(self, fight):
            return self.blows % 3

    return {"modules": [Tiring()]}


def state_that_changes_late():
    lost = []

    def losses(game):
        if game.outcome.winner == "chaos":
            lost.append(game.seed)
        return len(lost)

    return {"metrics": {"losses": losses}}


def holding_a_lock():
    lock = threading.Lock()
    return {"metrics": {"locked": lambda game: lock.locked()}}


def giving_its_own_class():
    class Score(int):
        pass

    return {"metrics": {"score": lambda game: Score(game.turn)}}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (own_generator, "Chaos's bot keeps state"),
        (shared_generator, "Chaos's bot .* has chance of its own"),
        (numpys_generator, "draws from numpy.random"),
        (counting_metric, "the metric 'count' (keeps state|cannot be sent)"),
        (counting_module, "the module 'tiring' keeps state"),
        (state_that_changes_late, "the metric 'losses' keeps state"),
        (holding_a_lock, "cannot be sent.*lock"),
        (giving_its_own_class, "cannot be sent back"),
    ],
)
def test_code_that_workers_would_get_wrong_is_played_here_with_the_reason(options, reason):
    alone = table(1, 60, **options())
    with pytest.warns(UserWarning, match=reason):
        assert table(2, 60, **options()).equals(alone)


def test_a_change_that_cannot_be_sent_is_noticed(monkeypatch):
    from_workers()  # The workers are running, with the old environment.
    monkeypatch.setenv("BM_TEST_WINNER", "chaos")

    def decree(read):
        class Decree(bm.Module):
            def victory(self, view):
                return bm.Outcome(read()) if view.turn else None

        return [Decree()]

    with pytest.warns(UserWarning, match="game 0 went differently"):
        assert set(table(modules=decree(lambda: os.getenv("BM_TEST_WINNER"))).winner) == {"chaos"}
    with pytest.warns(UserWarning, match="failed only on a worker.*KeyError"):
        assert set(table(modules=decree(lambda: os.environ["BM_TEST_WINNER"])).winner) == {"chaos"}


def test_reading_rules_a_scenario_or_pandas_is_not_keeping_state():
    house = bm.Rules().replace(units={"orcs": {"combat": 4}})

    def metric(game):
        return len(game.log.to_pandas()) + bm.Game(DUEL, rules=house, seed=0).turn

    options = {"rules": house, "modules": ["hands", "siege", "ruin_guards"]}
    assert from_workers({"rows": metric}, **options).equals(
        table(1, metrics={"rows": metric}, **options)
    )


@pytest.mark.parametrize("backend", ["multiprocessing", "threading"])
def test_joblibs_other_backends_give_the_same_study(backend):
    options = {"n": 70, "chaos": lambda view, actions: view.choice(actions)}
    with joblib.parallel_config(backend=backend):
        shared = table(**options)
    assert shared.equals(table(1, **options))


def test_a_study_leaves_no_widget_behind(monkeypatch):
    import tqdm.auto
    import tqdm.notebook
    from ipywidgets.widgets.widget import _instances

    monkeypatch.setattr(tqdm.auto, "tqdm", tqdm.notebook.tqdm)
    before = set(_instances)
    during = table(1, metrics={"widgets": lambda game: len(_instances)}).widgets
    with pytest.raises(bm.StudyError):
        table(1, metrics={"bad": lambda game: 1 / 0})
    assert min(during) > len(before)
    assert set(_instances) <= before
