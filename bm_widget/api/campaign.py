"""`Campaign`: the five battles in sequence, for points."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from bm_widget.api.display import DisplaysBoard
from bm_widget.api.game import FACTORIES, Game, game_of
from bm_widget.api.rules import Rules
from bm_widget.core.campaign import Progress, Standings
from bm_widget.core.log import Events
from bm_widget.core.ruleset import read_rules
from bm_widget.core.state import Outcome
from bm_widget.rules.hooks import Module
from bm_widget.session.campaign_state import CampaignState, start_battle
from bm_widget.session.match import read_seed
from bm_widget.session.resume import open_autosave, read_path, resume_message, unpickle
from bm_widget.session.seats import HUMAN, Seat
from bm_widget.storage.writer import PathLike

if TYPE_CHECKING:
    from bm_widget.ui.widgets.board import Board


class Campaign(DisplaysBoard):
    """The campaign, at its first battle. Display it to get the board with the standings.

    The arguments are `Game`'s, and apply to every battle. With `autosave`, the campaign is kept in
    that file and resumed from it.
    """

    def __init__(
        self,
        *,
        modules: Iterable[Module | str] = (),
        rules: Rules | None = None,
        imperial: Seat = HUMAN,
        chaos: Seat = HUMAN,
        seed: int | None = None,
        autosave: PathLike | None = None,
    ) -> None:
        seats = {"imperial": imperial, "chaos": chaos}
        path = None if autosave is None else read_path(autosave).absolute()
        if path and path.exists():
            match, progress, content = open_autosave(path, modules, seats, FACTORIES, campaign=True)
            assert progress
            self._adopt(CampaignState(progress, match))
            match.start_autosave(path, content)
            differs = rules not in (None, self.game.rules)
            warning = " It keeps its own rules, which differ from this call's."
            print(resume_message(autosave, self._summary(), match, warning if differs else ""))
            return
        progress = Progress(read_seed(seed))
        match = start_battle(progress, read_rules(rules), modules, seats, {}, FACTORIES)
        self._adopt(CampaignState(progress, match))
        if path:
            match.start_autosave(path, None)

    def _adopt(self, campaign_state: CampaignState) -> None:
        self._campaign_state = campaign_state
        self._game = game_of(campaign_state.match)
        self._game._campaign_state = campaign_state

    @property
    def seed(self) -> int:
        return self._campaign_state.progress.seed

    @property
    def game(self) -> Game:
        """The current battle. A finished one stays here until `next_battle()`."""
        if self._game._match is not self._campaign_state.match:
            self._adopt(self._campaign_state)
        return self._game

    @property
    def points(self) -> dict[str, int]:
        """Each side's points, counted as each battle ends."""
        return self._campaign_state.points

    @property
    def elites(self) -> dict[str, dict[str, int]]:
        """Each side's elites by kind: in this battle, or once it is over in the next."""
        return self._campaign_state.elites

    @property
    def standings(self) -> Standings:
        """The five battles, each with its `points`, and its `winner` and `outcome` so far."""
        return self._campaign_state.standings

    @property
    def outcome(self) -> Outcome | None:
        """None until the last battle is over; then the `winner` on points, or a draw."""
        return self._campaign_state.outcome

    def next_battle(self) -> Events:
        """Begin the next battle, with the survivors of this one as elites."""
        self._campaign_state.next_battle()
        return self.game.log

    def save(self, path: PathLike) -> None:
        """Write the campaign for `bm.load`, even in mid-battle."""
        with self._campaign_state.match.lock:
            self._campaign_state.match.save(read_path(path), self._campaign_state.progress)

    def board(self, side: str | None = None) -> "Board":
        """Another live board. With a `side`, it plays only that side and shows only its secrets."""
        from bm_widget.ui.widgets.board import Board

        return Board(self._campaign_state, side)

    def _shared(self) -> CampaignState:
        return self._campaign_state

    def __str__(self) -> str:
        from bm_widget.ui.scene.standings import standings_text

        return standings_text(self._campaign_state)

    def __repr__(self) -> str:
        return f"<Campaign: {self._summary()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        match = self._campaign_state.match
        with match.lock:
            text = match.to_text(match.progress)
            return _unpickle, (text, match.engine.config.modules, match.seats)

    def _summary(self) -> str:
        if self.outcome:
            return str(self.outcome).rstrip(".")
        state = self._campaign_state
        return f"{state.score}, in battle {state.number}, {self.game._summary()}"


def campaign_of(campaign_state: CampaignState) -> Campaign:
    campaign = Campaign.__new__(Campaign)
    campaign._adopt(campaign_state)
    return campaign


def _unpickle(text: str, modules: tuple[Module, ...], seats: Mapping[str, Seat]) -> Campaign:
    match, progress, _ = unpickle(text, modules, seats, FACTORIES)
    assert progress
    return campaign_of(CampaignState(progress, match))
