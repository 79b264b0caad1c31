"""The progress bar that long work shows after its first second."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def progress_bar(total: int, unit: str, shown: bool, **options: Any) -> Iterator[Any]:
    from tqdm.auto import tqdm

    # tqdm's monitor is a thread, and some kernels cannot start one.
    kind = type("Bar", (tqdm,), {"monitor_interval": 0})
    bar = kind(total=total, unit=unit, delay=1, leave=False, disable=not shown, **options)
    try:
        yield bar
    finally:
        bar.close()
        if box := getattr(bar, "container", None):  # In a notebook, tqdm leaves widgets open.
            widgets = [box, *box.children]
            for part in [*widgets, *(w.layout for w in widgets), *(w.style for w in box.children)]:
                part.close()
