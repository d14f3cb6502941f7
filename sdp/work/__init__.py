"""The work under review: gathering it, changing it, finding passages in it. Nothing here writes to disk."""
