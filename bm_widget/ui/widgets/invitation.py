"""A link as the host sees it.

A notebook may be saved with its widgets' traits, so the address and its QR code travel as a reply.
"""

from typing import TYPE_CHECKING

import segno
import traitlets

from bm_widget.ui.assets import asset
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import (
    CommandTable,
    Dispatcher,
    Handler,
    Senders,
    reply_to_error,
)
from bm_widget.ui.protocol.guest_scenes import LinkStatus
from bm_widget.ui.protocol.replies import Reply
from bm_widget.ui.widgets.base import LiveWidget

if TYPE_CHECKING:
    from bm_widget.ui.network.link import Link


class Invitation(LiveWidget):
    _esm = asset("invitation.js")
    _css = asset("invitation.css")
    _status = traitlets.Any().tag(sync=True)

    def __init__(self, link: "Link") -> None:
        self._link = link
        super().__init__(_status=self._new_status())
        self.on_msg(type(self)._receive)

    def show_status(self) -> None:
        self._status = self._new_status()

    def _new_status(self) -> LinkStatus:
        link = self._link
        return {
            "title": link._room.title(link.side),
            "side": link.side,
            "closed": link.closed,
            "base": link._route.address.base,
            "reach": link._route.address.reach,
            "connected": link.connected,
            "warning": link._room.problem or link._note,
        }

    def _receive(self, message: object, buffers: object) -> None:
        if isinstance(message, dict):
            dispatcher = Dispatcher(None)
            dispatcher.register(INVITATION_COMMANDS, self._link)
            try:
                reply = dispatcher.dispatch(message)
            except Exception as error:  # Raised in a message handler, it would show nowhere.
                reply = reply_to_error(error)
            self.send({"id": str(message.get("id")), **reply})


def _address(link: "Link", command: object) -> Reply:
    code = segno.make_qr(link.url).svg_data_uri(light="#fff", omitsize=True)
    return {"link": {"url": link.url, "qr": code}}


INVITATION_COMMANDS = CommandTable["Link"](
    {
        "address": Handler(commands.InvitationCommand, _address, Senders.ANYONE),
        "withdraw": Handler(
            commands.InvitationCommand, lambda link, _: link.close(), Senders.ANYONE
        ),
    }
)
