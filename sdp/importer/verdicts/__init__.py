"""Finds a review's verdict on the whole work."""
