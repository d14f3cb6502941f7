"""Asking git. Nothing here changes a repository, or runs its hooks or its diff programs."""
