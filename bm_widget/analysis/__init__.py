"""Measuring by playing many games: `simulate`, `compare`, `sweep` and a game's review."""

# The usual `n` of a review. It is here so that `Game` can name it without importing the review.
REVIEW_N = 64
