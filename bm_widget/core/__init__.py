"""Plain data: hexes, terrain, units, cards, scenarios, state and events."""
