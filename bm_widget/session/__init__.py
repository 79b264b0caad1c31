"""A game being played: transactions, seats, undo, autosave and a campaign's state."""
