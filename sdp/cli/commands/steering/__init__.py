"""The commands that change how a project goes on."""
