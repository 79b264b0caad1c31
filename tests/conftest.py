from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("helpers")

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


def pytest_collection_modifyitems(items):
    """Browser tests go last: Playwright leaves an event loop on, and boards wait for a loop."""
    items.sort(key=lambda item: "browser" in item.path.parts[-3:-1])
