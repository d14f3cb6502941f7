"""A project's folder: its layout, transactions, versions of the work, and the user's own files."""
