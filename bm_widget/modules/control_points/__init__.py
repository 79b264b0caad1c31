"""Control points. docs/modules/control-points.md has the rules."""
