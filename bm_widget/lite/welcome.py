"""The site's first page. It is plain HTML, so it opens before any Python has been fetched."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from nbformat import NotebookNode

from bm_widget.lite.answers import headings
from bm_widget.lite.notebooks import GAMES
from bm_widget.reports.markup import Shape, element, to_markup
from bm_widget.ui.assets import ICON_CREDIT, asset

# JupyterLite's own pages read their settings from the script element of this one.
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Battle Masters</title>
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
<style>{style}</style>
</head>
<body class="bm-welcome">
<main>
<h1>Battle Masters</h1>
<p>Two armies, a deck of cards and a handful of dice. Everything here runs in your browser.</p>
<p>Choose a notebook. Then click its first cell of code and press <kbd>Shift</kbd>+<kbd>Enter</kbd>,
or the ▶ button. Python takes a little while to start the first time.</p>
{sections}
<p>Your work is kept in this browser, on this computer.
<a href="lab/index.html">See all your files</a>.</p>
<p><small>An unofficial fan version of the board game. {credit}</small></p>
</main>
</body>
</html>
"""


def welcome_page(notebooks: Mapping[str, NotebookNode]) -> str:
    groups = {"Play": [*GAMES], "Lessons": [name for name in notebooks if name not in GAMES]}
    sections = (
        element(
            "section",
            element("h2", heading),
            element("ul", *(_entry(name, notebooks[name]) for name in names)),
        )
        for heading, names in groups.items()
        if names
    )
    return _PAGE.format(
        style=asset("welcome.css"), sections="".join(map(to_markup, sections)), credit=ICON_CREDIT
    )


def _entry(name: str, notebook: NotebookNode) -> Shape:
    """A link with the notebook's first heading, and any line in italics in the same cell."""
    text = next((cell.source for cell in notebook.cells if cell.cell_type == "markdown"), "")
    title = next((words for *_, words in headings(text) if words), name.removesuffix(".ipynb"))
    summary = re.search(r"^\*([^*\s][^*\n]*)\*", text, re.MULTILINE)
    link = element("a", title, href=f"notebooks/index.html?path={quote(name)}")
    return element("li", link, element("p", summary[1] if summary else ""))
