"""Members' memory across debates, and search of it and of a project's documents."""
