"""What `Game` and `Campaign` share: in a notebook, each displays as a live board."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bm_widget.ui.widgets.board import Board


class DisplaysBoard:
    _board: "Board | None" = None

    def board(self, side: str | None = None) -> "Board":
        raise NotImplementedError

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
