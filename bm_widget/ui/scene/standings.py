"""The campaign as a board shows it."""

from bm_widget.core.words import counted, listing
from bm_widget.session.campaign_state import CampaignState
from bm_widget.ui.protocol.scenes import Campaign


def standings_of(campaign: CampaignState) -> Campaign:
    standings, outcome = campaign.standings, campaign.outcome
    over = len(campaign.results) == campaign.number
    return {
        "heading": _heading(campaign),
        "over": bool(outcome),
        "winner": outcome.winner if outcome else None,
        "points": campaign.points,
        "battles": [
            {
                "name": battle.name,
                "worth": counted(battle.points, "point"),
                "winner": battle.winner,
                "result": str(battle.outcome or ""),
                "current": battle.number == campaign.number,
            }
            for battle in standings
        ],
        "elitesTitle": "Survivors"
        if outcome
        else f"Elite in {'the next' if over else 'this'} battle",
        "elites": _elites(campaign),
        "next": standings[campaign.number].name if over and not outcome else "",
    }


def standings_text(campaign: CampaignState) -> str:
    names = campaign.sides
    elites = (f"{names[side]} elites: {units}." for side, units in _elites(campaign).items())
    return "\n".join(
        [f"{_heading(campaign)}. {campaign.score}.", repr(campaign.standings), *elites]
    )


def _heading(campaign: CampaignState) -> str:
    if outcome := campaign.outcome:
        if not outcome.winner:
            return "The campaign is drawn"
        return f"{campaign.sides[outcome.winner].does('win')} the campaign"
    return f"Battle {campaign.number} of {len(campaign.standings)}"


def _elites(campaign: CampaignState) -> dict[str, str]:
    return {
        side: listing(f"{count} × {kind}" for kind, count in kinds.items()) if kinds else "none"
        for side, kinds in campaign.elites.items()
    }
