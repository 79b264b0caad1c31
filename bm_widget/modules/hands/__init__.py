"""Card hands. docs/modules/hands.md has the rules."""
