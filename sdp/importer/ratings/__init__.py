"""The words with which a review rates a finding: its severity, and whether it is still open."""
