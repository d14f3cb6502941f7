"""What a debate does with files: its start options, its search and its jobs."""
