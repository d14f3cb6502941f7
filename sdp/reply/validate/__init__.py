"""Whether a reply holds what its handoff asked for."""
