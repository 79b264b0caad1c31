"""The expert bot, which also weighs the attacks that may follow."""
