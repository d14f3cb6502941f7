"""The commands that show a project, and mend it."""
