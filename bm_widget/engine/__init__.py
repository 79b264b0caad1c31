"""Runs the rules: it draws their chances, asks for decisions and keeps the history."""
