"""Writing edits of a docx's text back into it, as tracked changes and comments."""
