"""Exact odds, worked out from the same chances that the game rolls."""
