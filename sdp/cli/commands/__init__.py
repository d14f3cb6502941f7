"""One file for each command. Each has a `command`."""
