"""Picks the findings out of a review's tree."""
