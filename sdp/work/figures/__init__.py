"""The pictures of a work, found and made into one PDF that goes with a handoff."""
