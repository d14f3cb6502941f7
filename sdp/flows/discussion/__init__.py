"""What the agenda and the debate share: the team, the taking of turns, and the log."""
