"""The picture of a battle: one scene, drawn as a live board, a static SVG or text."""
