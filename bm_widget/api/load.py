"""`load`: opens any file that a game, campaign, puzzle, editor or dice lab has saved."""

from collections.abc import Iterable
from typing import Any

from bm_widget.api.campaign import campaign_of
from bm_widget.api.game import FACTORIES, Game, game_of
from bm_widget.api.scenario import Scenario
from bm_widget.core.errors import FileFormatError
from bm_widget.modules.registry import instances, listed
from bm_widget.rules.hooks import Module
from bm_widget.session.campaign_state import CampaignState
from bm_widget.session.resume import open_save, read_path
from bm_widget.session.seats import Seat
from bm_widget.storage.kinds import Kind, kind_of
from bm_widget.storage.writer import PathLike, read_file

_OPENED_BY = {
    Kind.SCENARIO: "bm.Scenario.load",
    Kind.RULES: "bm.Rules.load",
    Kind.TUTORIAL: "bm.tutorial",
    Kind.ROLLS: "a distribution's read_csv",
}


def load(
    path: PathLike,
    *,
    modules: Iterable[Module | str] = (),
    imperial: Seat | None = None,
    chaos: Seat | None = None,
) -> Game | Any:  # Any for the other kinds, so that a caller who knows its file need not check.
    """Open a saved game or campaign, a puzzle, an editor's draft or a dice lab's tally.

    A file holds no code, so pass your own modules and bots.
    """
    file = read_path(path)
    kind = kind_of(read_file(file))
    if kind in _OPENED_BY:
        raise FileFormatError(f"{file} holds {kind.described}. Open it with {_OPENED_BY[kind]}.")
    if kind is Kind.DRAFT:
        editor = Scenario(modules=instances(listed(modules))).edit()
        editor._load(file)
        return editor
    if kind is Kind.PUZZLE or (kind is None and file.suffix.lower() == ".toml"):
        from bm_widget.api.puzzle import load_puzzle

        return load_puzzle(file, instances(listed(modules)))
    if kind is Kind.LAB:
        from bm_widget.ui.lab.widget import DiceLab

        lab = DiceLab()
        lab._load(file)
        return lab
    match, progress, _ = open_save(file, modules, {"imperial": imperial, "chaos": chaos}, FACTORIES)
    return campaign_of(CampaignState(progress, match)) if progress else game_of(match)
