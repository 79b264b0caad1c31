"""A battle on paper: its sheet, cards, counters and map, as one HTML file."""
