"""What `Game` and `Campaign` share: each displays as a live board, and can invite guests."""

from typing import TYPE_CHECKING, Any

from bm_widget.core import checks
from bm_widget.core.units import SIDES
from bm_widget.session.match import Match
from bm_widget.session.seats import HUMAN

if TYPE_CHECKING:
    from bm_widget.session.campaign_state import CampaignState
    from bm_widget.ui.network.link import Link
    from bm_widget.ui.widgets.board import Board


class DisplaysBoard:
    _board: "Board | None" = None

    def board(self, side: str | None = None) -> "Board":
        raise NotImplementedError

    def _shared(self) -> "Match | CampaignState":
        """What a guest joins."""
        raise NotImplementedError

    def invite(
        self,
        side: str | None = None,
        *,
        host: str = "127.0.0.1",
        port: int = 0,
        url: str | None = None,
    ) -> "Link":
        """Serve the board, and show a link with which others play `side`, or with no side watch.

        Only this computer can open the link, unless `host` is "0.0.0.0" or another of its
        addresses, or `url` is the address of a proxy or tunnel that leads to `port`.
        """
        from bm_widget.ui.network.game_room import GameRoom
        from bm_widget.ui.network.link import open_link

        side = None if side is None else checks.one_of(side, SIDES, "side")
        source = self._shared()
        match = source if isinstance(source, Match) else source.match
        link = open_link(match.remote, lambda: GameRoom(source), side, host, port, url)
        if side and match.seats[side] != HUMAN:
            match.hand_over(side, HUMAN)
        return link

    @property
    def widget(self) -> "Board":
        """The live board, as an ipywidget. A campaign's goes on from battle to battle."""
        if self._board is not None and not self._board._is_live():
            self._board.close()
            self._board = None
        if self._board is None:
            self._board = self.board()
        return self._board

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.widget._repr_mimebundle_(**options)
