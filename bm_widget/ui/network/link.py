"""`Link`, which `invite` returns; and the links and servers that this kernel has open."""

import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from threading import RLock
from typing import TYPE_CHECKING, Any

from bm_widget.storage import links
from bm_widget.storage.links import LinkRecord
from bm_widget.ui.network.address import Address, read_address
from bm_widget.ui.network.room import Room
from bm_widget.ui.network.server import MOVED, WITHDRAWN, Route, Server

if TYPE_CHECKING:
    from bm_widget.ui.widgets.invitation import Invitation

OPEN_LINKS: list["Link"] = []
_LOCK = RLock()  # A click on Withdraw may be handled on another thread than the cells'.


class Link:
    """An invitation to one side of a game, to watch it, or to a dice lab.

    Display it to see its address and QR code. They are not stored in the notebook.
    """

    def __init__(self, room: Room, side: str | None, token: str) -> None:
        self.side = side
        self._room, self._token = room, token
        self._resumptions = room.resumptions
        self._record: LinkRecord | None = None
        self._note = ""  # For the host, if an old link could not be kept.
        self._widget: Invitation | None = None
        self._shown_in: int | None = None  # The number of the cell that `_show` showed it in.
        self._server: Server
        self._route: Route

    @property
    def url(self) -> str:
        """The address to send. Whoever has it is let in, so do not leave it in a cell's output."""
        return f"{self._route.address.base}/{self._token}/"

    @property
    def connected(self) -> list[str]:
        """The name of each person who has the link open now."""
        guests = [] if self.closed else self._room.guests.copy()
        return [guest.name or "(no name yet)" for guest in guests if guest.side == self.side]

    @property
    def closed(self) -> bool:
        return self not in OPEN_LINKS

    def close(self) -> None:
        """Withdraw the link for good, and disconnect those who use it."""
        with _LOCK:
            if not self.closed:
                self._stop(WITHDRAWN)
                links.forget(self._token)

    def _start(self, server: Server, address: Address) -> None:
        self._server = server
        self._route = Route(self._room, self.side, address._replace(port=server.port))
        OPEN_LINKS.append(self)
        with self._room.lock:
            self._room.observers.append(self._follow)
            self._tell_room()
        server.routes[self._token] = self._route

    def _stop(self, code: int) -> None:
        self._server.remove(self._token, code)
        OPEN_LINKS.remove(self)
        with self._room.lock:
            self._room.observers.remove(self._follow)
            self._tell_room()

    def _tell_room(self) -> None:
        self._room.invite(frozenset(link.side for link in OPEN_LINKS if link._room is self._room))
        self._follow()

    def _follow(self) -> None:
        record = _record_of(self._room, self.side, self._token, self._server.port)
        if record != self._record and not self.closed:
            self._record = record
            try:
                record.write()
            except OSError as error:
                self._note = f"This link will not outlast the kernel ({error.strerror or error})."
        if self._widget:
            self._widget.show_status()

    @property
    def widget(self) -> "Invitation":
        """The link's display, as an ipywidget."""
        from bm_widget.ui.widgets.invitation import Invitation

        if not (self._widget and self._widget._is_live()):
            self._widget = Invitation(self)
        return self._widget

    def _show(self) -> None:
        """In Jupyter, show it at once, since the cell may keep it in a variable."""
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(shell := ipython.get_ipython(), "kernel"):
            self._shown_in = None
            self._ipython_display_()
            self._shown_in = shell.execution_count

    def _ipython_display_(self) -> None:
        """A cell that ends with `invite()` shows the link only once."""
        shown_in, self._shown_in = self._shown_in, None
        if shown_in is None or shown_in != import_module("IPython").get_ipython().execution_count:
            data, metadata = self._repr_mimebundle_()
            import_module("IPython.display").display(data, metadata=metadata, raw=True)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.widget._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        status = "It has been withdrawn." if self.closed else self._route.address.reach
        return f"<{self._room.title(self.side)}. Its address is in .url. {status}>"


def open_link(
    owner: object,
    new_room: Callable[[], Room],
    side: str | None,
    host: str,
    port: int,
    url: str | None,
) -> Link:
    """The link for that side of a game or lab. Asking again gives the same one, at this address."""
    address = read_address(host, port, url)
    with _LOCK:
        room = next((link._room for link in OPEN_LINKS if link._room.owner is owner), None)
        room = room or new_room()
        link = next((each for each in OPEN_LINKS if (each._room, each.side) == (room, side)), None)
        # A link that was made before Resume was pressed gives way to the old one, unless in use.
        is_settled = link and (link.connected or link._resumptions == room.resumptions)
        record = None if is_settled else _recall(room, side)
        if link and record:
            link.close()
        link = _move(link, address) if link and not record else _open(room, side, address, record)
    link._show()
    return link


def _recall(room: Room, side: str | None) -> LinkRecord | None:
    """The link that this work had before it was resumed."""
    if not room.resumptions:
        return None
    # A cell with an autosave has been run again, and its new game takes the old one's guests.
    replaced = [link for link in OPEN_LINKS if (a := link._room.document().autosave) and a.replaced]
    with room.lock:
        wanted = _record_of(room, side, "", 0)
    record = links.recall(wanted, {link._token for link in OPEN_LINKS if link not in replaced})
    for link in replaced:
        if record and link._token == record.token:
            link._stop(MOVED)
    return record


def _open(room: Room, side: str | None, address: Address, record: LinkRecord | None) -> Link:
    server = None
    if record:
        with suppress(OSError):
            server = _server_at(address.host, address.port or record.port)
    link = Link(room, side, record.token if record and server else secrets.token_urlsafe(16))
    if record and not server:
        link._note = f"This is a new link, since the old one's port, {record.port}, is in use."
    link._start(server or _server_at(address.host, address.port), address)
    return link


def _move(link: Link, address: Address) -> Link:
    old = link._route.address
    if address._replace(port=address.port or old.port) == old:
        return link
    link._stop(MOVED)
    try:
        server = None
        with suppress(OSError):  # On the same port, the links that were sent may still work.
            server = _server_at(address.host, address.port or old.port)
        link._start(server or _server_at(address.host, address.port), address)
    except OSError:
        link._start(_server_at(old.host, old.port), old)
        raise
    return link


def _server_at(host: str, port: int) -> Server:
    """With port 0, any server of ours on that host will do."""
    for link in OPEN_LINKS:
        if link._server.host == host and port in (0, link._server.port):
            return link._server
    try:
        return Server(host, port)
    except OSError as error:
        raise OSError(
            error.errno,
            f"Cannot listen on {host}, port {port}: {error.strerror}. The host must be an "
            'address of this computer, or "0.0.0.0" for all of them, and the port must be free.',
        ) from None


def _record_of(room: Room, side: str | None, token: str, port: int) -> LinkRecord:
    autosave = room.document().autosave
    path = str(autosave.path) if autosave else ""
    return LinkRecord(token, port, side, path, links.digests(room.history()))
