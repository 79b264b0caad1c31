import gc
import random
import sys
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("helpers")

TESTS = Path(__file__).parent
HOSTS = TESTS / "browser" / "hosts"
SLOW_SUITES = [TESTS / "browser", TESTS / "installing", TESTS / "notebooks"]
LONGEST = {
    HOSTS,
    TESTS / "installing",
    *(TESTS / "browser" / f"test_{name}.py" for name in ("playing", "timeline", "two_computers")),
}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    """Each test has its own recovery copies, and none goes among the developer's."""
    folder = tmp_path_factory.getbasetemp() / "state" / uuid4().hex
    monkeypatch.setattr("platformdirs.user_state_path", lambda *names, **options: folder)
    return folder


@pytest.fixture(autouse=True)
def no_link_outlasts_its_test(state_folder):
    yield
    if links := sys.modules.get("bm_widget.ui.network.link"):
        for link in links.OPEN_LINKS.copy():
            link.close()


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """Games with no seed differ from each other, but are the same in every run of a test."""
    monkeypatch.setattr("bm_widget.session.match.urandom", random.Random(0).randbytes)


def pytest_addoption(parser):
    parser.addoption(
        "--all", action="store_true", help="also run the browser, host and installation tests"
    )


def pytest_ignore_collect(collection_path, config):
    """A slow suite that is named on the command line runs without the flag."""
    return (collection_path in SLOW_SUITES and not config.getoption("--all")) or None


def pytest_report_header(config):
    return None if config.getoption("--all") else "For the slow suites too, run: pytest --all"


@pytest.hookimpl(tryfirst=True)  # Before pytest-xdist reads the groups.
def pytest_collection_modifyitems(items):
    """Slow tests that share a server or a build go to one worker, as a group."""
    for item in items:
        if HOSTS in item.path.parents:
            item.add_marker(pytest.mark.xdist_group("hosts"))
        elif item.path.parent in (TESTS / "browser", TESTS / "installing"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))

    def place(item):
        # Playwright leaves an event loop running, which changes how a board in this process
        # behaves, so browser tests go last. In each part, the longest start first.
        in_browser = TESTS / "browser" in item.path.parents
        return in_browser, LONGEST.isdisjoint([item.path, item.path.parent])

    items.sort(key=place)


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk every test and library again.
