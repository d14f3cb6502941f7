"""The records that every other part shares. No files, clock or network."""
