"""What the library returns. Each is plain data, and exactly what `--json` prints."""
