"""The rules, as generators that yield decisions and chances. See docs/architecture.md."""
