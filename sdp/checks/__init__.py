"""Checks that code makes on the work, before a model or a client sees it."""
