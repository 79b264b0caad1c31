"""Siege. docs/modules/siege.md has the rules."""
