"""Pages of text, tables and charts, and how they become HTML, LaTeX, SVG or plain text."""
