"""Writing the work back to the user's files: merging, and planning the bytes."""
