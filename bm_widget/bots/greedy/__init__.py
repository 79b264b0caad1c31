"""The greedy bot, which takes the best attack that it can make now."""
