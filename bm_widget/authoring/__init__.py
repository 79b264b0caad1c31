"""Making and changing scenarios: checking their parts, edits, and the editor's draft."""
