"""A battle between two browsers in different network namespaces, with the cable pulled out."""

import os
import re
import subprocess
import sys
from pathlib import Path

from jupyter_lab import NO_BROWSER, find_chromium
from needs import need, need_program

HERE = Path(__file__).parent


def test_a_whole_battle_with_hands_outlasts_two_cuts():
    need(find_chromium(), NO_BROWSER)
    need_program("ip")
    unshare = [need_program("unshare"), "--map-root-user", "--net"]
    trial = subprocess.run([*unshare, "true"], capture_output=True, text=True)
    need(not trial.returncode, f"This machine makes no network namespace: {trial.stderr}")
    paths = os.pathsep.join(filter(None, [str(HERE.parent), os.environ.get("PYTHONPATH")]))
    said = subprocess.check_output(
        [*unshare, sys.executable, HERE / "two_computers.py"],
        env=os.environ | {"PYTHONPATH": paths},
        text=True,
    )
    assert "Before it was widened: net::ERR_CONNECTION_REFUSED" in said
    assert re.search(r"(Imperial|Chaos) wins.* It took \d\d+ clicks", said)
