"""The commands that check and freeze a deliverable."""
