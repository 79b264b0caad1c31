"""The expert's parts. `advice.py` puts them together."""
