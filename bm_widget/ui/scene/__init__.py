"""A battle as a picture: one scene, drawn as a live board, a static SVG or text."""
