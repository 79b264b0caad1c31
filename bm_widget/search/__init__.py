"""The exact best play: a search of every decision and chance, and its results."""
