"""The driver: it answers the rules' requests and keeps the history."""
