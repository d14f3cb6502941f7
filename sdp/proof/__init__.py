"""Evidence by running: the user's tests on each version, and a finding's reproducers."""
