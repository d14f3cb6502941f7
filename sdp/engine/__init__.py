"""`step(state, event, flow, now)` gives a new state and effects. No files, clock or network."""
