"""From the bytes that a person saved to a checked reply. `judge.judge` is the way in."""
