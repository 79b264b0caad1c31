"""The page that a link opens, and the only files that are served with it."""

from typing import NamedTuple

from bm_widget.reports.markup import to_markup
from bm_widget.ui.assets import ICON_CREDIT, asset

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<link rel="stylesheet" href="style.css">
<!-- The scripts include Preact.
{licence}-->
<script type="module" src="{script}"></script>
</head>
<body class="bm-guest-page">
<main id="page"><noscript>This page needs JavaScript.</noscript></main>
<footer>Made with bm-widget, an unofficial fan version of Battle Masters. {credit}</footer>
</body>
</html>
"""


class Page(NamedTuple):
    title: str
    scripts: tuple[str, ...]  # The first one starts the page.
    styles: tuple[str, ...]
    credit: str = ""


# A guest's board is the notebook's own widget.js, which guest.js connects to a WebSocket.
BOARD_PAGE = Page(
    "Battle Masters",
    ("guest.js", "widget.js"),
    ("picture.css", "widget.css", "guest.css"),
    ICON_CREDIT,
)
PUPIL_PAGE = Page("Dice lab", ("pupil.js",), ("pupil.css",))


class File(NamedTuple):
    type: str
    text: str


def file_of(page: Page, name: str) -> File | None:
    if name in page.scripts:
        return File("text/javascript", asset(name))
    if name == "style.css":
        return File("text/css", "".join(map(asset, page.styles)))
    if name:
        return None
    parts = {"title": page.title, "script": page.scripts[0], "credit": to_markup(page.credit)}
    return File("text/html", _PAGE.format(licence=asset("PREACT-LICENSE"), **parts))
