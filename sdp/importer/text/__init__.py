"""A review's text as lines, each with its Markdown role and its label."""
