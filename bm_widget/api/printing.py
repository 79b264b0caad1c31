"""`print_and_play`: a scenario as a game on paper."""

from collections.abc import Iterable

from bm_widget.api.game import FACTORIES, warn_of_units_without_cards
from bm_widget.api.rules import Rules
from bm_widget.api.scenario import Scenario, find_scenario
from bm_widget.core import checks
from bm_widget.core.scenario import ruleset_for
from bm_widget.engine.engine import first_snapshot
from bm_widget.modules.registry import listed, prepare
from bm_widget.rules.hooks import Module
from bm_widget.session.resume import read_path
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import PathLike, write_file
from bm_widget.ui.printing.document import to_html
from bm_widget.ui.printing.layout import PAGE_HEIGHTS


def print_and_play(
    scenario: PathLike | Scenario,
    path: PathLike,
    paper: str | None = None,
    *,
    modules: Iterable[Module | str] = (),
    rules: Rules | None = None,
    cards: Iterable[str] | None = None,
) -> None:
    """Write one HTML file with the battle's rules, cards, counters and map, to print.

    `paper` is "a4" or "letter". By default the file prints rightly on either. The other arguments
    are those of `Game`.
    """
    target, modules = read_path(path), listed(modules)
    if target.suffix.lower() == ".pdf":
        raise ValueError(f"The file is HTML, so name it {target.stem}.html, and print that to PDF.")
    paper = None if paper is None else checks.one_of(paper, PAGE_HEIGHTS, "paper")
    found = find_scenario(scenario, modules)
    config = prepare(found, ruleset_for(found, rules), modules, FACTORIES)
    snapshot = first_snapshot(config, 0, cards)
    warn_of_units_without_cards(snapshot)
    write_file(target, to_html(snapshot.config, snapshot.opening, paper), Kind.PRINT)
