"""Files on disk: decoding them, writing them safely, autosaves and recovery copies."""
