"""What a delivery does with files: its start options, documents, jobs and library calls."""
