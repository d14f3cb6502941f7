"""The texts that a commit writes: handoffs, repair notes and the flow's documents."""
