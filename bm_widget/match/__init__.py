"""A battle with its players: seats, whole calls, undo and autosave."""
