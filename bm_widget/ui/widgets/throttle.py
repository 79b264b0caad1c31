"""Coalescing a flood of updates, with no thread."""

import asyncio
from collections.abc import Callable
from time import monotonic

BURST = 10
INTERVAL = 0.1


class Throttle:
    """Calls `publish` for each request, but after a burst only every `INTERVAL` seconds.

    Jupyter drops messages that come too fast, sometimes the last. What is held back here is sent by
    the kernel's event loop when the cell ends. With no loop running, nothing is held back.
    """

    def __init__(self, publish: Callable[[], None]) -> None:
        self._publish = publish
        self._allowance = float(BURST)
        self._counted_at = monotonic()
        self._waiting_on: asyncio.AbstractEventLoop | None = None
        self._due = False

    def request(self) -> None:
        self._due = True
        now = monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) / INTERVAL)
        self._counted_at = now
        if self._allowance >= 1:
            self._allowance -= 1
            self.flush()
        elif not self._put_off():
            self.flush()

    def flush(self) -> None:
        if self._due:
            self._due = False
            try:
                self._publish()
            except KeyboardInterrupt:
                self._due = True
                self._put_off()
                raise

    def _put_off(self) -> bool:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return False
        if self._waiting_on is not loop:
            self._waiting_on = loop
            loop.call_soon(self._catch_up)
        return True

    def _catch_up(self) -> None:
        self._waiting_on = None
        self.flush()
