"""Many games at once: `simulate`, `compare` and `sweep`."""
