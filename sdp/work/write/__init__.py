"""Writing the work back to the user's files: which files, and with which bytes."""
