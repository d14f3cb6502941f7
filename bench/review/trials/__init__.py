"""Measures of the steps around a review: several reviewers, the rebuttal, the check and the red team."""
