"""Turns the bytes that a person saved into a checked reply: `read_submission`, then `judge`."""
