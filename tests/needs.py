"""A test that lacks a tool skips for a user, but fails in CI."""

import os
import shutil
from importlib.util import find_spec

import pytest


def need(found, advice):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return found


def need_module(name):
    need(find_spec(name), f'{name} is not installed. Run: pip install ".[test]"')


def need_program(name):
    return need(shutil.which(name), f"This test needs {name}, which is not on the PATH.")
