"""Text, tables and charts, as HTML, LaTeX, SVG, plain text or matplotlib."""
