"""The commands that start something other than a review."""
