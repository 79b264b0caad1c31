"""The web server. Under each link's token it serves a page, its files and its WebSocket.

Whatever else is asked for, or is asked for by another site's page, gets the same "not found".
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any
from weakref import WeakSet

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from bm_widget.ui.network.address import Address
from bm_widget.ui.network.loop import server_loop
from bm_widget.ui.network.page import HEADERS, file_of
from bm_widget.ui.network.room import Guest, Room

MAX_MESSAGE = 4096  # In bytes, from a guest.
MAX_GUESTS = 100  # On one link.
MAX_CONNECTIONS = 400  # To one port, with or without a token.
MAX_UNSENT = 2_000_000  # In bytes, for a guest who is not reading. The page then connects again.
RATE, BURST = 20, 60  # Messages a second from one guest, and how many may come at once.
IDLE_SECONDS = 15

# Why a WebSocket was closed. The page connects again, unless the link was withdrawn.
WITHDRAWN, FULL, MOVED = 4000, 4001, 4002


@dataclass(eq=False)
class Route:
    """What one token leads to."""

    room: Room
    side: str | None
    address: Address
    sockets: set["_Socket"] = field(default_factory=set)


class Server:
    """Listens on one address. It is made and closed on the caller's thread."""

    def __init__(self, host: str, port: int) -> None:
        sockets = bind_sockets(port, host)
        self.host, self.port = host, int(sockets[0].getsockname()[1])
        self.routes: dict[str, Route] = {}
        route = r"(.*)/([\w-]{22})"
        application = Application(
            [(f"{route}/socket", _Socket), (rf"{route}(/[\w.]*)?", _File)],
            default_handler_class=_Guarded,
            log_function=lambda handler: None,  # It would print tokens into the notebook.
            compress_response=True,
            websocket_max_message_size=MAX_MESSAGE,
            websocket_ping_interval=IDLE_SECONDS,
            routes=self.routes,
        )
        self._http = _LimitedServer(
            application,
            max_body_size=MAX_MESSAGE,
            max_header_size=32_768,
            idle_connection_timeout=IDLE_SECONDS,
            body_timeout=IDLE_SECONDS,
        )
        server_loop().call_soon_threadsafe(self._http.add_sockets, sockets)

    def remove(self, token: str, code: int) -> None:
        """The token stops working at once. With the last one, the port is closed."""
        route = self.routes.pop(token)

        async def disconnect() -> None:
            for socket in route.sockets.copy():
                socket.drop(code)
            if not self.routes:
                self._http.stop()
                await self._http.close_all_connections()

        # Not for long: an observer of the game may call this with a lock that the server needs.
        wait([asyncio.run_coroutine_threadsafe(disconnect(), server_loop())], timeout=1)


class _LimitedServer(HTTPServer):
    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, **options)
        self._streams = WeakSet[IOStream]()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if sum(not each.closed() for each in self._streams) >= MAX_CONNECTIONS:
            stream.close()
        else:
            self._streams.add(stream)
            super().handle_stream(stream, address)


class _Guarded(RequestHandler):
    route: Route

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        path, token, *_ = self.path_args or ("", "")
        route, request = self.settings["routes"].get(token), self.request
        local_address = request.connection.stream.socket.getsockname()[0]  # type: ignore[union-attr]
        origin = request.headers.get("Origin")
        if not (route and route.address.accepts(path, request.host, origin, local_address)):
            raise HTTPError(404)
        self.route = route

    def write_error(self, status_code: int, **details: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("There is nothing here. If you were invited, ask the host for a new link.")

    def log_exception(self, kind: object, error: BaseException | None, trace: object) -> None:
        """tornado's own would print the token into the notebook."""
        if hasattr(self, "route") and not isinstance(error, HTTPError):
            self.route.room.problem = f"A guest could not be served. {error!r:.500}"
            self.route.room.changed()


class _File(_Guarded):
    def get(self, path: str, token: str, name: str | None) -> None:
        if name is None:  # The page names its files relative to a folder.
            self.redirect(f"{token}/")
        elif found := file_of(self.route.room.page, name[1:]):
            self.set_header("Content-Type", f"{found.type}; charset=utf-8")
            self.finish(found.text)
        else:
            raise HTTPError(404)


class _Socket(_Guarded, WebSocketHandler):
    _guest: Guest | None = None
    _page = ""

    def check_origin(self, origin: str) -> bool:
        return True  # `prepare` has checked it, and knows about proxies.

    def open(self, *path: str, **named: str) -> None:
        route, self._page = self.route, self.get_query_argument("page", "")
        for old in [each for each in route.sockets if self._page and each._page == self._page]:
            old.drop(MOVED)  # The same page, whose last connection was cut without notice.
        if len(route.sockets) >= MAX_GUESTS or not self._is_invited():
            self.close(FULL)
            return
        self.set_nodelay(True)
        self._unsent, self._allowance, self._counted_at = 0, float(BURST), monotonic()
        self._guest = Guest(self._send, route.side)
        route.sockets.add(self)
        route.room.join(self._guest)

    async def on_message(self, message: str | bytes) -> None:
        """A guest who sends too fast is made to wait, so that nothing is lost."""
        started = monotonic()
        self._allowance = min(BURST, self._allowance + (started - self._counted_at) * RATE)
        if self._guest and self._is_invited():
            self.route.room.receive(self._guest, message)
        # A slow command, such as a hint, also uses up the allowance of the time that it took.
        self._counted_at = monotonic()
        self._allowance -= 1 + min(BURST, (self._counted_at - started) * RATE)
        await asyncio.sleep(max(0, -self._allowance / RATE))

    def _is_invited(self) -> bool:
        return self.settings["routes"].get(self.path_args[1]) is self.route

    def drop(self, code: int) -> None:
        self.close(code)
        self.on_close()

    def on_close(self) -> None:
        if guest := self._guest:
            self._guest = None
            self.route.sockets.discard(self)
            self.route.room.leave(guest)

    def _send(self, text: str) -> None:
        if self._unsent > MAX_UNSENT:
            server_loop().call_soon(self.drop, MOVED)
            return
        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(self._count_sent(len(text)))

    def _count_sent(self, size: int) -> Callable[["asyncio.Future[None]"], None]:
        def done(write: "asyncio.Future[None]") -> None:
            self._unsent -= size
            write.exception()  # Or asyncio would print that the guest has left.

        self._unsent += size
        return done
