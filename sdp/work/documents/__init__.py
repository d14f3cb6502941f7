"""PDF, Word, PowerPoint and Excel files as a reader sees them: their text and their pictures."""
