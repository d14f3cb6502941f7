"""What members remember across debates, and search over it and over documents."""
