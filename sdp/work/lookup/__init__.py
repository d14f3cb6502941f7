"""Looking up what a model asks to see: files, ranges of lines, definitions and uses."""
