"""The editor: a board on which anything may be put anywhere."""
