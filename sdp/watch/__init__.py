"""The loop that takes in replies and sends the next handoff."""
