"""Arranges a review's lines as a tree of sections and entries."""
