"""Comparing texts: shared lines, diffs, and where a quote stands."""
