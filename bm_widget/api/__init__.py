"""What users hold: `Game`, `Campaign`, `Scenario`, `Rules` and `load`."""
