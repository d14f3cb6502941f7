"""The library: `Project`, starting a project, and the calls that need none."""
