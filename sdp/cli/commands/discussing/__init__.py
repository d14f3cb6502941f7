"""The commands that serve a team discussion."""
