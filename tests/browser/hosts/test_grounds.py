"""The grounds that other hosts put a widget on, imitated in JupyterLab."""

import pytest
from playwright.sync_api import expect

from notebook_hosts import in_jupyter

CELLS = ["import bm_widget as bm\nbm.Game()", "bm.DiceLab()", "bm.Scenario({}).edit()"]
CLEAR = "html, body, body :not(.bm-host *) { background: none !important }"
GROUNDS = {
    "VS Code, which forces white in a dark theme": (
        "body { color-scheme: dark } .jp-OutputArea { background: white; color: #ccc }",
        "light",
    ),
    "a clear frame on a dark page": (CLEAR + ".bm-host { color: #d5d5d5 }", "dark"),
    "a clear frame on a light page": (CLEAR + ".bm-host { color: #212121 }", "light"),
    "dark in oklch": (".jp-OutputArea { background: oklch(0.2 0.02 260) }", "dark"),
    "light in oklch": (".jp-OutputArea { background: oklch(0.98 0 0) }", "light"),
    "dark in lab": (".jp-OutputArea { background: lab(12 2 -8) }", "dark"),
    "light in color()": (".jp-OutputArea { background: color(srgb 0.9 0.9 1) }", "light"),
}


@pytest.fixture(scope="module")
def page(lab):
    with in_jupyter(lab, CELLS) as notebook:
        expect(notebook.page.locator(".bm-root")).to_have_count(3, timeout=180_000)
        yield notebook.page


def lay(page, css):
    """Swap the ground, and mark the body as a host does when its theme changes."""
    page.evaluate(
        """css => {
            window.ground ??= document.body.appendChild(document.createElement("style"));
            ground.textContent = document.body.dataset.ground = css;
        }""",
        css,
    )


def expect_scheme(page, scheme):
    for root in page.locator(".bm-root").all():
        expect(root).to_have_css("color-scheme", scheme)
        ink = root.evaluate(r"root => getComputedStyle(root).color.match(/\d+/g).map(Number)")
        assert min(ink) > 128 if scheme == "dark" else max(ink) < 128


@pytest.mark.parametrize("ground", GROUNDS)
def test_each_widget_suits_the_ground_that_it_sits_on(page, ground):
    css, scheme = GROUNDS[ground]
    colour, opposite = ("white", "light") if scheme == "dark" else ("black", "dark")
    lay(page, f".jp-OutputArea {{ background: {colour} }}")
    expect_scheme(page, opposite)
    lay(page, css)
    expect_scheme(page, scheme)
