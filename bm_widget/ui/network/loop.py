"""The one thread that serves every link, so that guests can play while a cell runs."""

import asyncio
from functools import cache
from threading import Thread


@cache
def server_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.SelectorEventLoop()  # On Windows, tornado cannot use the default kind.
    Thread(target=loop.run_forever, name="bm-widget links", daemon=True).start()
    return loop
