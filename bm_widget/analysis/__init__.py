"""Measuring by playing many games: `simulate`, `compare`, `sweep` and a game's review."""
