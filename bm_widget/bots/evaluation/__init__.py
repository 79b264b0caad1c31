"""What the bots share: the value of units, attacks, moves and cannon shots."""
