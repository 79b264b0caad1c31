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


def pytest_collection_modifyitems(items):
    """Browser tests go last: Playwright leaves an event loop on, and boards wait for a loop."""
    items.sort(key=lambda item: "browser" in item.path.parts[-3:-1])
