"""The commands that reach models with no pasting."""
