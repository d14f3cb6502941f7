"""The commands that bring replies, answers, files and test results in."""
