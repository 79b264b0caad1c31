"""The board as an anywidget, and what it shares with the editor and the dice lab."""
