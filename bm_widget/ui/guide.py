"""`Guide`: what leads a player through a series of games on one board, as the tutorial does."""

from collections.abc import Callable, Collection

from bm_widget.core.actions import Action
from bm_widget.reports.page import Page
from bm_widget.session.match import Match
from bm_widget.storage.progress import ProgressFile
from bm_widget.ui.protocol.scenes import GuidePanel

LEAVE = "leave"  # The key of a button that takes the board back to its own game.
# These replace the game, or play it without the guide seeing.
BYPASSING_COMMANDS = (
    *("restart", "tutorial", "rewind", "seat", "step", "help", "resign", "code"),
    *("list files", "save file", "open file", "open copy", "accept offer", "decline offer"),
)


class Guide:
    """Fills the panel above a board's map, and chooses the game under it.

    `name` names its progress file. It owns `match`, which gets no recovery copy.
    """

    def __init__(self, name: str, match: Match) -> None:
        self.match = match
        self.progress = ProgressFile(name)

    @property
    def forbidden(self) -> Collection[str]:
        """The board's commands that are refused, and whose controls are hidden."""
        return BYPASSING_COMMANDS

    @property
    def allows_skipping(self) -> bool:
        """Whether the board may answer for the player where there is nothing to choose."""
        return False

    @property
    def pause(self) -> str:
        """Why the game may not be played on for now. Empty while it may."""
        return ""

    def show(self, other: Match) -> None:
        """Put another game on the board, with its players."""
        self.match.continue_from(other.saved(), other.seats)

    def panel(self) -> GuidePanel:
        raise NotImplementedError

    def resume(self) -> None:
        """Called once, when `progress` can be read. On a shared page that needs the browser."""

    def save(self) -> None:
        """Called after the reply to a command that changed something, so that no click waits."""

    def act(self, action: Action, play: Callable[[], None]) -> None:
        """The player has chosen this legal action. It is played only if `play` is called."""
        play()

    def press(self, key: str) -> Page | None:
        """One of the panel's buttons has been pressed. A page opens over the board."""
        raise NotImplementedError

    def go_to(self, index: int) -> None:
        """One of the panel's steps has been picked."""
        raise NotImplementedError
