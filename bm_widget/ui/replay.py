"""A battle as one HTML file, which replays it with no kernel and no network."""

import base64
import gzip
import json
from typing import Any

from bm_widget.engine.engine import Engine
from bm_widget.reports.markup import element, to_markup
from bm_widget.rules.secrets import seen_by
from bm_widget.session.match import Match
from bm_widget.session.seats import seat_name
from bm_widget.ui.assets import ICON_CREDIT, asset
from bm_widget.ui.protocol.scenes import Controls, Picture
from bm_widget.ui.scene.log_entries import LogEntryWriter
from bm_widget.ui.scene.scene import LOG_ENTRIES, opening_picture, picture_of
from bm_widget.ui.scene.sheet import sheet_of
from bm_widget.ui.scene.text import to_text

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
{title}
<style>{style}</style>
</head>
<body class="bm-replay-page">
<main>
{heading}
<div id="replay" data-recording="{recording}"></div>
<noscript><p>The replay needs JavaScript. In JupyterLab, press <b>Trust HTML</b> above;
or open this file in a browser. This is its last position.</p>{board}</noscript>
</main>
<footer>Made with bm-widget, an unofficial fan version of Battle Masters. {credit}</footer>
<!-- The script includes Preact.
{licence}-->
<script>{script}</script>
</body>
</html>
"""


def to_html(match: Match, viewer: str | None) -> str:
    """With no `viewer`, it holds neither side's secrets."""
    recording = recording_of(match, viewer)
    name = recording["sheet"]["name"]
    # Compressed, it is a tenth of the size. In base64, no user's text can be taken for markup.
    packed = gzip.compress(json.dumps(recording, allow_nan=False).encode(), mtime=0)
    return _PAGE.format(
        title=to_markup(element("title", name)),
        heading=to_markup(element("h1", name)),
        style=asset("picture.css") + asset("replay.css"),
        recording=base64.b64encode(packed).decode(),
        board=to_markup(element("pre", to_text(match.engine, viewer))),
        credit=to_markup(ICON_CREDIT),
        licence=asset("PREACT-LICENSE"),
        script=asset("replay.js"),
    )


def recording_of(match: Match, viewer: str | None) -> dict[str, Any]:
    """The whole log, and a scene for each stop of the timeline. It does not hold the seed."""
    engine = match.engine
    writer = LogEntryWriter(seen_by(engine.context, viewer))
    controls: Controls = {
        "revision": 0,
        "epoch": 0,
        "side": None,
        "seats": {side: seat_name(seat) for side, seat in match.seats.items()},
        "players": [],
        "changeableSeats": [],
        "forbidden": [],
        "canUndo": False,
        "selected": None,
        "campaign": None,
        "guide": None,
        "serial": 0,
    }
    stops, last_end = [], 0
    for picture in [*_openings(engine, viewer), _ending(engine, viewer)]:
        stop: dict[str, object] = {**picture, **controls, "opening": None}
        end = picture["log"][-1]["id"] + 1 if picture["log"] else 0
        # In place of its log, a stop has a span of the whole log. The span reaches back at least
        # to the stop before, so that all that lies between can be animated.
        del stop["log"]
        stops.append(stop | {"span": [max(0, min(last_end, end - LOG_ENTRIES)), end]})
        last_end = end
    return {
        "sheet": sheet_of(engine.config),
        "log": [writer.entry(index, event) for index, event in enumerate(engine.events_from(0))],
        "stops": stops,
    }


def _openings(engine: Engine, viewer: str | None) -> list[Picture]:
    """The start of each turn. Setting up, if there was any, is turn 0."""
    (first, answers), last = engine.records()[0], engine.context.state.turn
    scenes: list[Picture] = []
    for turn in range(0 if first.step and answers else first.turn + 1, last + 1):
        scene = opening_picture(engine, viewer, turn)
        heading = f"Turn {turn} of {last}." if turn else "Setting up."
        side = scene["card"]["side"] if scene["card"] else None
        scenes.append({**scene, "prompt": {"side": side, "heading": heading, "text": ""}})
    return scenes


def _ending(engine: Engine, viewer: str | None) -> Picture:
    scene = picture_of(engine, viewer)
    if not scene["over"]:
        scene["prompt"]["text"] = "The battle had got this far."
    return scene
