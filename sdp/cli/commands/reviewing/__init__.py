"""The commands that take a review from start to end."""
