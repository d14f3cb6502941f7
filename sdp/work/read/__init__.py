"""Reading the user's files: which ones belong to the work, and the text of each."""
