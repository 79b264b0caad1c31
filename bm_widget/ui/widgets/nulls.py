"""None, on its way to and from the browser.

In JupyterLite no JSON lies between them. Pyodide turns None into `undefined`, which is dropped with
its key, and turns `null` into an object of its own.
"""

import sys
from typing import Any

_NULL: Any = None
if sys.platform == "emscripten":
    from pyodide import ffi

    _NULL = getattr(ffi, "jsnull", None)  # Before Pyodide 0.28 there is none.


def for_browser(value: Any) -> Any:
    return value if _NULL is None else _swapped(value, None, _NULL)


def from_browser(value: Any) -> Any:
    return value if _NULL is None else _swapped(value, _NULL, None)


def _swapped(value: Any, old: object, new: object) -> Any:
    if isinstance(value, dict):
        return {key: _swapped(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_swapped(item, old, new) for item in value]
    return new if value is old else value
