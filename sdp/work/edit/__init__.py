"""Making the next version of the work from a reply's edits and the user's own changes."""
