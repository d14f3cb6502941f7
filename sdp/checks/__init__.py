"""Checks that code makes on the work before a model sees it."""
