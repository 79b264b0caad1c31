"""Plain data: hexes, maps, units, cards, dice, scenarios and the state of a battle."""
