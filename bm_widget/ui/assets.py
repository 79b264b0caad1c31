"""What the build makes from js/: the bundle, the style sheets and the icons."""

import json
from functools import cache
from pathlib import Path

_STATIC = Path(__file__).parent.parent / "static"

# Their licence asks for this wherever they go.
ICON_CREDIT = (
    "Icons from game-icons.net by Lorc, Delapouite and other contributors, recoloured, "
    "under CC BY 3.0 (creativecommons.org/licenses/by/3.0)."
)


@cache
def asset(name: str) -> str:
    try:
        return (_STATIC / name).read_text(encoding="utf-8")
    except FileNotFoundError:
        raise FileNotFoundError(
            f"The board is not built: {_STATIC / name} is missing. "
            'In the checkout, run: pip install -e "."'
        ) from None


@cache
def icon_paths() -> dict[str, str]:
    """The outline of each icon, on a square of 512."""
    paths: dict[str, str] = json.loads(asset("icons.json"))
    return paths
