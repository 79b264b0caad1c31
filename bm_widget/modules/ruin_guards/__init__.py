"""Ruin Guards. docs/modules/ruin-guards.md has the rules."""
