"""Merging the answer to a repair note with the refused try."""
