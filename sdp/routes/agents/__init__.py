"""The `cli:` routes: one file for each agent that needs more than a command line."""
