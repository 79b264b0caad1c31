"""Links that let other people's browsers join a game or a dice lab, served from the kernel."""

import sys

# Before tornado is imported, since it is not installed there.
if sys.platform == "emscripten":
    raise RuntimeError(
        "Python is running inside this browser, where it cannot serve a link to anyone else. "
        "To invite people, install bm-widget on a computer and use JupyterLab there."
    )
