"""The board with the rules off."""
