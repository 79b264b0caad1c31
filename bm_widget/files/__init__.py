"""Files: the built-in scenarios, and saved games."""
