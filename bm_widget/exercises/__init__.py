"""Exercises that mark themselves, and sets of worksheets."""
