"""Writing files safely: the one writer, autosaves and recovery copies."""
