"""The campaign as a board shows it."""

from typing import Any

from bm_widget.core.words import counted, listing, sentence
from bm_widget.session.campaign_state import CampaignState


def standings_of(series: CampaignState) -> dict[str, Any]:
    standings, outcome = series.standings, series.outcome
    over = len(series.results) == series.number
    return {
        "heading": _heading(series),
        "over": bool(outcome),
        "winner": outcome and outcome.winner,
        "points": series.points,
        "battles": [
            {
                "name": engine.name,
                "worth": counted(engine.points, "point"),
                "winner": engine.winner,
                "result": str(engine.outcome or ""),
                "current": engine.number == series.number,
            }
            for engine in standings
        ],
        "elitesTitle": "Survivors"
        if outcome
        else f"Elite in {'the next' if over else 'this'} battle",
        "elites": _elites(series),
        "next": standings[series.number].name if over and not outcome else "",
    }


def standings_text(series: CampaignState) -> str:
    elites = (f"{side.title()} elites: {units}." for side, units in _elites(series).items())
    return "\n".join([f"{_heading(series)}. {series.score}.", repr(series.standings), *elites])


def _heading(series: CampaignState) -> str:
    if outcome := series.outcome:
        return sentence(
            f"{outcome.winner} wins the campaign" if outcome.winner else "the campaign is drawn"
        )
    return f"Battle {series.number} of {len(series.standings)}"


def _elites(series: CampaignState) -> dict[str, str]:
    return {
        side: listing(f"{count} × {kind}" for kind, count in kinds.items()) if kinds else "none"
        for side, kinds in series.elites.items()
    }
