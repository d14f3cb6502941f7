"""The commands that seat more reviewers, or fewer."""
