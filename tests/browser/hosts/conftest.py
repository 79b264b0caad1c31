import pytest
from playwright.sync_api import expect

from notebook_hosts import build_lessons_site, serving_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_lessons_site(folder)
    with serving_site(folder) as url:
        yield url


@pytest.fixture(autouse=True)
def patience():
    """A kernel in the browser is slow to answer."""
    expect.set_options(timeout=60_000)
    yield
    expect.set_options(timeout=None)
