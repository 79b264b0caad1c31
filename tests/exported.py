"""An exported battle, open in a browser that has no network."""

from contextlib import contextmanager

from playwright.sync_api import expect

from jupyter_lab import BoardView


@contextmanager
def open_export(browser, game, folder, **options):
    """Fails afterwards if the page raised an error or asked for anything."""
    path, troubles = folder / "battle.html", []
    game.to_html(path)
    options = {"viewport": {"width": 1366, "height": 768}, "offline": True} | options
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: troubles.append(error.message))
        page.on("request", lambda request: troubles.append(request.url))
        page.goto(path.as_uri())
        board = BoardView(page.locator(".bm-root"))
        expect(board.prompt).to_be_visible(timeout=30_000)
        yield page, board
    assert troubles == [path.as_uri()]
