"""Writes handoffs, repair notes and reports from `templates/`."""
