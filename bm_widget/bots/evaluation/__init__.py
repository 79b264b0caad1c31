"""What the bots share: the value of units, of moves and of cannon shots."""
